import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { JobPool } from "../../../server/recordings/job_pool.ts";
import { call, localServer } from "../../support/local_server.ts";
import { SMALL } from "../../support/many_arenas.ts";
import { Peer } from "../../support/peer.ts";
import { until } from "../../support/until.ts";

const MAIN = "api/arenas/main";

Deno.test("a save or a fork that waits through a reset is not made of the new world", async () => {
  await using server = await localServer({ params: SMALL });
  const ticked = () => until(async () => (await server.summary()).tick > 10);
  await ticked();
  // The next two jobs wait, as when other work has every worker.
  const gate = Promise.withResolvers();
  const { run } = JobPool.prototype;
  let waiting = 0;
  JobPool.prototype.run = function (prepare) {
    if (++waiting === 2) JobPool.prototype.run = run;
    return gate.promise.then(() => run.call(this, prepare));
  };
  const asked = [
    call(server, "POST", `${MAIN}/recordings`, { to: 10 }),
    call(server, "POST", `${MAIN}/fork`, { tick: 10 }),
  ];
  await until(() => waiting === 2);
  await call(server, "POST", `${MAIN}/reset`, { seed: 99 });
  await ticked();
  gate.resolve();
  for (const { status, body } of await Promise.all(asked)) {
    assert.deepEqual([status, body.reason], [409, "was_reset"]);
  }
});

Deno.test("results and the history's span can be read all through a reset", async () => {
  await using server = await localServer({ params: SMALL });
  const { arenas } = server;
  await server.patch({ settings: { mode: "hunt", roundSeconds: 5, speed: 4, bots: 2 } });
  await using _ = await Peer.play(server).then(({ socket }) => ({
    [Symbol.dispose]: () => socket.terminate(),
  }));
  const rounds = async () =>
    (await arenas.archive.results("main", Number.MAX_SAFE_INTEGER)).rounds.length;
  await until(rounds);
  for (let resets = 0; resets < 5; resets++) {
    let done = false;
    const reset = call(server, "POST", `${MAIN}/reset`, {}).finally(() => done = true);
    const reads = [];
    while (!done) {
      reads.push(rounds(), arenas.archive.span("main").then(() => 1, () => 0));
      await delay(1);
    }
    await reset;
    assert.ok((await Promise.all(reads)).every((count) => count > 0));
  }
});
