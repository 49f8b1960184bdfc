import assert from "node:assert/strict";
import { replay } from "../../../shared/arena/history.ts";
import { captureLog, sql } from "../../support/data_folder.ts";
import { call, localServer } from "../../support/local_server.ts";
import { addArenas, assertReplays, SMALL } from "../../support/many_arenas.ts";
import { Peer } from "../../support/peer.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

Deno.test("a sleeping arena", async (t) => {
  using folder = tempFolder();
  using log = captureLog();
  await using server = await localServer({ params: SMALL, data: folder.path, graceMs: 50 });
  const { arenas } = server;
  const run = arenas.get("main");
  const unloaded = async () => {
    await until(() => run.asleep && arenas.pool.size === 0);
    // The store answers in order, so by now the loop has let go of its checkpoint.
    await arenas.archive.span("main");
  };
  const player = await Peer.play(server, { name: "Ada" });
  const piece = await player.place("obstacle", 100, 100);
  const idler = await Peer.join(server);
  idler.send({ type: "stream", on: false });
  player.socket.close();
  await until(() => run.asleep);
  const [state, results] = [await server.state(), await server.get("api/arenas/main/results")];
  const thumbnail = await server.get("api/arenas/main/thumbnail");

  await t.step("has no thread, and needs none to be listed and sketched", async () => {
    await unloaded();
    const [{ id, asleep, tick }] = await server.get("api/arenas");
    assert.deepEqual([id, asleep, tick], ["main", true, state.tick]);
    assert.deepEqual(await server.get("api/arenas/main/thumbnail"), thumbnail);
    assert.equal(arenas.pool.size, 0);
  });

  await t.step("answers reads as it did, and adds nothing to its history", async () => {
    const commands = sql(folder.path, "SELECT * FROM commands");
    assert.deepEqual(await server.state(), state);
    assert.deepEqual(await server.get("api/arenas/main/results"), results);
    await unloaded();
    assert.deepEqual(sql(folder.path, "SELECT * FROM commands"), commands);
  });

  await t.step("takes commands, at any moment of being unloaded", async () => {
    for (let round = 0; round < 6; round++) {
      await call(server, "POST", "api/arenas/main/step");
      // The next comes while it is being suspended, or once it is in the store.
      if (round % 2) await unloaded();
      else arenas.threadOf("main")?.users.forEach((loop) => loop.move());
    }
    await server.patch({ paused: false, params: { cohesion: 0.3 } });
    await unloaded();
    const { tick, params } = await server.summary();
    assert.deepEqual([tick, params.cohesion], [state.tick + 6, 0.3]);
  });

  await t.step("wakes as the same run, for those who stayed and those who return", async () => {
    idler.send({ type: "stream", on: true });
    await until(() => idler.frame?.tick > state.tick + 10);
    const { welcome } = await Peer.play(server, { resume: player.welcome.player.resume });
    assert.deepEqual(
      [welcome.arena.epoch, welcome.player.id, welcome.pieces[0].id, idler.code],
      [player.arena.epoch, player.welcome.player.id, piece.id, null],
    );
    await assertReplays(server, "main");
    assert.equal(log.text, "");
  });

  await t.step("whose checkpoint is damaged meanwhile comes back from the one before", async () => {
    const [side] = await addArenas(server, ["side"]);
    await until(() => side.asleep);
    const { hash } = await side.ask({ type: "state" });
    await until(() => arenas.threadOf("side") === null);
    await arenas.archive.span("side");
    const latest =
      `(SELECT max(serial) FROM checkpoints JOIN arenas ON key = arena WHERE id = 'side')`;
    sql(folder.path, `UPDATE checkpoints SET crc = crc + 1 WHERE serial = ${latest}`);
    const paused = side.command({ type: "configure", paused: true }).catch(() => {});
    await until(() => arenas.get("side") !== side);
    await paused;
    assert.match(log.text, /"side" has a damaged checkpoint/);
    const { checkpoints, commands } = await arenas.archive.history("side");
    assert.equal(replay({ checkpoints, commands, end: side.mirror.tick }).checkpoint().hash, hash);
  });
});
