import assert from "node:assert/strict";
import { ArenaClient } from "../../../client/net/client.ts";
import { contents, labCluster } from "../../support/lab_cluster.ts";
import { AWKWARD, EDITS, SMALL, untilShown } from "../../support/model_files.ts";
import { call, startRelay } from "../../support/relay_cluster.ts";
import { startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

Deno.test("a model file crosses NATS", async (t) => {
  using folder = tempFolder();
  await using cluster = await labCluster();
  const { nats } = cluster;
  const path = (name) => `${folder.path}/${name}`;

  await t.step("a worker gives the folder of a local job, before and after an edit", async () => {
    await cluster.worker();
    const jobs = [
      [AWKWARD, "sweep --vary größe=20,40 --seeds 2"],
      [AWKWARD.replace("0.01 *", "0.05 *"), "sweep --vary größe=20,40 --seeds 2"],
      [AWKWARD, "evolve --gene 速度 --metric ενέργεια --population 4 --generations 1"],
    ];
    for (const [index, [source, line]] of jobs.entries()) {
      Deno.writeTextFileSync(path("a.flock"), source);
      const job = ["lab", ...line.split(" "), "--steps", "30", "--model", path("a.flock")];
      const commands = [
        cluster.hoik(...job, "--out", path(`local${index}`), "--threads", "1"),
        cluster.hoik(...job, "--out", path(`queued${index}`), "--nats", nats.url),
      ];
      for (const command of commands) assert.equal(await command.ended(), 0, command.text);
      assert.deepEqual(contents(path(`queued${index}`)), contents(path(`local${index}`)));
    }
    const runs = (out) => Deno.readTextFileSync(path(`${out}/runs.csv`));
    assert.notEqual(runs("queued0"), runs("queued1"));
  });

  await t.step(
    "a relay takes the host's edits, and shows each to old and new readers",
    async () => {
      await using server = await startServer({ args: ["--nats", nats.url] });
      await using relay = await startRelay(nats);
      using stack = new DisposableStack();
      const host = (method, path, body) => call(relay, method, path, { token: server.token, body });
      const room = "api/arenas/room";
      assert.equal((await host("POST", "api/arenas", { id: "room", source: SMALL })).status, 201);
      await until(async () => (await host("GET", room)).body.file?.title === "Small");
      const watch = () =>
        stack.adopt(new ArenaClient(relay.url, { arena: "room" }), (client) => client.close());
      const state = async () => (await call(server, "GET", `${room}/state`)).body;
      const first = watch();
      await untilShown(first, SMALL, state);
      for (const [index, source] of Object.values(EDITS).entries()) {
        assert.equal((await host("PATCH", room, { source, paused: index % 3 === 2 })).status, 200);
        for (const client of [first, watch()]) await untilShown(client, source, state);
      }
    },
  );
});
