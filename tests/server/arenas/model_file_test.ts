/** A model file on the built server: the API, the stream, restarts, forks and recordings. */
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { ArenaClient } from "../../../client/net/client.ts";
import { run } from "../../../shared/mod.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { copyOf, sql } from "../../support/data_folder.ts";
import { AWKWARD, edited, EDITS, SMALL, untilShown } from "../../support/model_files.ts";
import { Peer } from "../../support/peer.ts";
import { call } from "../../support/relay_cluster.ts";
import { startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const hostOf = (server) => (method, path, body) =>
  call(server, method, `api/${path}`, { token: server.token, body });

Deno.test("a server runs a model file", async (t) => {
  using folder = tempFolder();
  const [file, data] = ["a.flock", "data"].map((name) => `${folder.path}/${name}`);
  Deno.writeTextFileSync(file, SMALL);
  await using stack = new AsyncDisposableStack();
  const serve = async () => stack.use(await startServer({ data, args: ["--model", file] }));
  let server = await serve();
  const host = (...request) => hostOf(server)(...request);
  const edit = (body) => host("PATCH", "arenas/main", body);
  const get = async (path) => (await host("GET", `arenas/${path}`)).body;
  const player = stack.adopt(await Peer.play(server), ({ socket }) => socket.terminate());

  await t.step("its hash is that of a run, and whoever joins is given the text", async () => {
    await player.watch(5);
    const { hash, steps } = await get("main/state");
    const { seed, model, file: { title } } = await get("main");
    assert.deepEqual([model, title, player.welcome.file.source], ["file", "Small", SMALL]);
    assert.equal(hash, run({ source: SMALL, seed, steps }).hash);
  });

  await t.step("a faulty edit is refused with its place, and only the host edits", async () => {
    const source = edited(SMALL, "near.count", "near.cont");
    for (const reply of [await edit({ source }), await host("POST", "arenas", { source })]) {
      assert.deepEqual([reply.status, reply.body.reason], [400, "invalid_source"]);
      assert.match(reply.body.message, /^Line 6, column 18: /);
    }
    const body = { source: EDITS.rule };
    assert.equal((await call(server, "PATCH", "api/arenas/main", { body })).status, 401);
    assert.equal((await get("main/scenario")).source, SMALL);
  });

  await t.step("a built-in arena takes a file by a reset, and gives it up by one", async () => {
    await host("POST", "arenas", { id: "other", model: "fish" });
    assert.equal(
      (await host("PATCH", "arenas/other", { source: SMALL })).body.reason,
      "not_a_file",
    );
    const reset = async (body) => (await host("POST", "arenas/other/reset", body)).body;
    assert.equal((await reset({ source: AWKWARD })).model, "file");
    assert.equal((await reset({ preset: "빠른" })).params.速度, 3);
    assert.equal((await reset({ model: "hoik" })).file, undefined);
    await host("DELETE", "arenas/other");
  });

  await t.step("readers follow every edit, running or paused, while a player steers", async () => {
    const client = stack.adopt(new ArenaClient(server.url), (client) => client.close());
    const { id } = await player.place("predator", 100, 100);
    for (const [index, source] of [...Object.values(EDITS), AWKWARD, EDITS.depth].entries()) {
      player.send({ type: "steer", id, dx: index - 3, dy: 1, dz: 1 });
      await player.watch(2);
      assert.equal((await edit({ source, paused: index % 3 === 2 })).status, 200);
      await untilShown(client, source, () => get("main/state"));
      await edit({ paused: false });
    }
    await player.watch(5);
    assert.ok(player.arena.space.depth > 0 && player.code === null);
    assert.ok((await get("main/state")).predators.some((one) => one.id === id));
  });

  let state;
  await t.step("the edits survive a kill, and a clean stop", async () => {
    await edit({ paused: true });
    state = await get("main/state");
    for (const signal of ["SIGKILL", "SIGINT"]) {
      await server.stop(signal);
      server = await serve();
      assert.deepEqual(await get("main/state"), state);
      assert.equal((await get("main/scenario")).source, EDITS.depth);
    }
  });

  await t.step("a copy, a fork and a recording have the text of their moment", async () => {
    const saved = await host("POST", "arenas/main/recordings", {});
    const recording = openRecording((await host("GET", `recordings/${saved.body.id}/file`)).body);
    assert.deepEqual(verifyRecording(recording), { result: "equal", hash: state.hash });
    const tick = recording.edits[3];
    for (
      const [path, body, source, hash] of [
        ["arenas/main/copy", {}, EDITS.depth, state.hash],
        ["arenas/main/fork", { tick }, EDITS.kinds, recording.hashAt(tick)],
        [`recordings/${saved.body.id}/fork`, { tick }, EDITS.kinds, recording.hashAt(tick)],
      ]
    ) {
      const { id } = (await host("POST", path, body)).body;
      assert.equal((await get(`${id}/scenario`)).source, source);
      assert.equal((await get(`${id}/state`)).hash, hash);
    }
  });

  await t.step("started with another text, the main arena starts anew", async () => {
    assert.equal(server.output.stderr.match(/error|warn/i), null, server.output.stderr);
    await server.stop();
    Deno.writeTextFileSync(file, EDITS.count);
    server = await serve();
    assert.equal((await get("main/scenario")).source, EDITS.count);
    assert.equal((await get("main/state")).prey.length, 33);
  });
});

Deno.test("a stored arena with a model file and an edit of it still opens", async () => {
  using copy = copyOf(fileURLToPath(new URL("../../fixtures/data_2_model_file", import.meta.url)));
  await using server = await startServer({ data: copy.path });
  const get = async (path) => (await hostOf(server)("GET", `arenas/${path}`)).body;
  await until(async () => (await get("main")).file?.title === "Kinds");
  const { predators, obstacles } = await get("main/state");
  assert.deepEqual([predators.length, obstacles.length], [3, 1]);
});

Deno.test('an arena that was stored under the id "edit" still runs', async () => {
  using copy = copyOf(fileURLToPath(new URL("../../fixtures/data_1", import.meta.url)));
  sql(copy.path, "UPDATE arenas SET id = 'edit' WHERE id = 'main'");
  await using server = await startServer({ data: copy.path });
  const peer = await Peer.join(server, {}, { arena: "edit" });
  peer.socket.terminate();
  assert.equal(peer.arena.id, "edit");
  assert.match(await (await fetch(`${server.url}edit`)).text(), /edit\.js/);
});
