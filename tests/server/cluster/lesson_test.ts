import assert from "node:assert/strict";
import { connect } from "../../../client/connect.ts";
import { SHORT_LESSON } from "../../support/lessons.ts";
import { startCluster } from "../../support/relay_cluster.ts";
import { until } from "../../support/until.ts";

Deno.test("a lesson is given and answered through relays", async () => {
  await using cluster = await startCluster();
  const [near, far] = cluster.relays;
  const pupil = cluster.keep(await connect(far.url, { role: "player" }));
  assert.equal((await cluster.host(near, "GET", "api/lessons")).body.length, 3);
  await cluster.host(near, "PUT", "api/arenas/main/lesson", SHORT_LESSON);
  await cluster.host(near, "PATCH", "api/arenas/main/lesson", { step: 1, reveal: true });
  const view = await until(() =>
    pupil.status === "live" && pupil.roster.lesson?.votes && pupil.roster.lesson
  );
  assert.equal((await pupil.answer(view, 1)).answers[0].said, "That");
  const latecomer = cluster.keep(await connect(near.url));
  await until(() => `${latecomer.roster.lesson.votes}` === "0,1");
});
