import assert from "node:assert/strict";
import { HANG_LOOKS, HangWatch } from "../../../server/arenas/hang_watch.ts";
import { ArenaClosed } from "../../../shared/runtime/running_arena.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import { captureLog } from "../../support/data_folder.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const worker = new URL("../../support/faulty_worker.ts", import.meta.url);
const params = { prey: 10, obstacles: 0 };

Deno.test("an arena that fails", async (t) => {
  using log = captureLog();
  await using server = await localServer({ params, worker, hangMs: 1000 });
  const { arenas } = server;
  const { id } = await arenas.create({ scenario: resolveScenario({ params }) });
  const neighbour = await Peer.join(server, {}, { arena: id });
  let peer = await Peer.play(server);
  const { resume } = peer.welcome.player;
  const piece = await peer.place("obstacle", 100, 100);
  const hostSummary = async () => (await call(server, "GET", "api/arenas/main")).body;
  using folder = tempFolder();
  const lock = `${folder.path}/lock`;
  using file = Deno.createSync(lock);
  const comeBack = async () => {
    assert.equal(await peer.closed(), 1001);
    const { epoch } = peer.arena;
    peer = await Peer.play(server, { resume });
    assert.notEqual(peer.arena.epoch, epoch);
    assert.deepEqual([peer.welcome.player.id, peer.welcome.pieces[0].id], [1, piece.id]);
  };

  await t.step("by throwing is reported and restored, and reads wait for it", async () => {
    const failed = arenas.get("main");
    await assert.rejects(failed.ask({ type: "throw" }), ArenaClosed);
    assert.equal((await failed.ask({ type: "state" })).obstacles[0].id, piece.id);
    await comeBack();
    await peer.watch(2);
    assert.match(log.text, /"main" failed and is restored: Thrown on purpose/);
    assert.equal((await hostSummary()).failure.message, "Thrown on purpose.");
  });

  await t.step("by hanging is restored", async () => {
    await assert.rejects(arenas.get("main").ask({ type: "hang", lock }), ArenaClosed);
    await comeBack();
    assert.match(log.text, /failed and is restored: It hung/);
  });

  await t.step("again and again is paused, and runs once the cause is gone", async () => {
    await server.patch({ paused: true, settings: { roundSeconds: 13 } });
    await server.patch({ paused: false });
    await comeBack();
    const { paused, failure } = await hostSummary();
    assert.deepEqual([paused, failure.paused, failure.message], [true, true, "Unlucky."]);
    await server.patch({ paused: false, settings: { roundSeconds: 14 } });
    await peer.watch(2);
  });

  await t.step("even when paused is kept, and can be reset", async () => {
    while (arenas.get("main")) await assert.rejects(arenas.get("main").ask({ type: "throw" }));
    assert.deepEqual(arenas.broken().map(({ labels }) => labels.id), ["main"]);
    assert.ok((await arenas.archive.history("main")).checkpoints.length > 0);
    const { status, body } = await call(server, "GET", "api/arenas/main");
    assert.deepEqual([status, body.reason], [404, "cannot_run"]);
    assert.equal((await call(server, "POST", "api/arenas/main/reset")).status, 200);
    assert.equal((await hostSummary()).failure, null);
  });

  await t.step("leaves no stuck thread behind", () => until(() => file.tryLockSync(true)));

  await neighbour.watch(2);
  assert.equal(neighbour.code, null);
  assert.equal(arenas.failureOf(id), null);
});

Deno.test("a worker has hung only if it stays in one turn while the process gets CPU time", () => {
  const pulse = new Int32Array(1);
  let cpu = 0;
  const watch = new HangWatch(pulse, 10_000, () => cpu);
  const hangs = (looks, each) =>
    Array.from({ length: looks }, () => (each(), watch.look())).includes(true);
  assert.equal(hangs(100, () => cpu += 1000), false, "idle");
  pulse[0] = 1;
  assert.equal(hangs(100, () => (cpu += 1000, pulse[0] += 2)), false, "overloaded");
  assert.equal(hangs(100, () => cpu += 20), false, "starved");
  pulse[0] += 2;
  assert.equal(hangs(HANG_LOOKS, () => cpu += 60_000), false, "the server itself was stalled");
  assert.equal(hangs(1, () => cpu += 1000), true);
});
