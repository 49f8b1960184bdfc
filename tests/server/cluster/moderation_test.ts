import assert from "node:assert/strict";
import { connect } from "../../../client/connect.ts";
import { call, startCluster } from "../../support/relay_cluster.ts";
import { until } from "../../support/until.ts";

const { createRouter } = await import("../../../server/http/routes/mod.ts");

Deno.test("names are screened, and a moderator acts and is revoked, through relays", async () => {
  await using cluster = await startCluster();
  const [near, far] = cluster.relays;
  const MAIN = "api/arenas/main";
  await cluster.host(near, "PATCH", MAIN, { passcode: "sesame" });
  const { id, token } = (await cluster.host(near, "POST", `${MAIN}/moderators`, {})).body;
  const enter = async (relay, options) => cluster.keep(await connect(relay.url, options));
  const rude = await enter(near, { role: "player", name: "a55hole", passcode: "sesame" });
  const moderator = await enter(far, { passcode: token });
  const player = await until(() => moderator.roster.players.get(rude.seat.id));
  assert.deepEqual([player.name, player.withheld], [rude.seat.name, "filtered"]);

  const muted = await call(far, "POST", `${MAIN}/players/${player.id}/mute?limit=1`, { token });
  assert.deepEqual([muted.body.players[0].asked, muted.body.counts.muted], ["a55hole", 1]);
  assert.equal((await call(far, "POST", `${MAIN}/pass`, { token })).status, 401);
  await call(far, "POST", `${MAIN}/players/${player.id}/ban`, { token });
  await until(() => rude.seat === null);

  await cluster.host(near, "POST", "api/arenas", { id: "other", passcode: "sesame" });
  const opened = new Set();
  for (const { path, methods } of createRouter({ recordings: {} })) {
    for (const arena of ["main", "other"]) {
      const address = path.slice(1).replace(":id", arena).replace(/:\w+/g, "999");
      for (const method of methods.filter((method) => method !== "HEAD")) {
        const stranger = await call(far, method, address);
        const { status } = await call(far, method, address, { token });
        if (status !== stranger.status) opened.add(address.replace(`${MAIN}/`, ""));
      }
    }
  }
  const verbs = ["approve", "ban", "kick", "mute", "refuse"].map((verb) => `players/999/${verb}`);
  assert.deepEqual([...opened].sort(), ["approve", "players", ...verbs]);

  await cluster.host(near, "DELETE", `${MAIN}/moderators/${id}`);
  assert.equal((await call(far, "GET", `${MAIN}/players`, { token })).status, 401);
  await until(() => moderator.status === "refused");
});
