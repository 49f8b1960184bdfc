import assert from "node:assert/strict";
import { replay } from "../../../shared/arena/history.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { run } from "../../../shared/lab/run.ts";
import { findModel } from "../../../shared/models/registry.ts";
import { pack } from "../../../shared/protocol/pack.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import { host } from "../../support/local_host.ts";

const PLACE = { type: "place", seq: 1, kind: "obstacle", x: 30, y: 30 };

Deno.test("a watched arena ticks 60 times a second, to the hash of a headless run", async () => {
  const { arena, pass, connect, state } = host();
  const client = await connect({ role: "spectator" });
  const from = arena.running.mirror.tick;
  await pass(10_000);
  assert.deepEqual([arena.running.mirror.tick - from, client.frame.tick - from], [600, 600]);
  const { steps, hash } = await state();
  assert.equal(hash, run({ seed: 7, steps }).hash);
});

Deno.test("an arena sleeps 5 s after its last client leaves, and answers without waking", async () => {
  const { arena, pass, connect, state } = host();
  (await connect()).session.end();
  await pass(4900);
  assert.equal(arena.running.asleep, false);
  await pass(200);
  const { tick } = await state();
  await pass(60_000);
  assert.deepEqual([arena.running.asleep, (await state()).tick], [true, tick]);
  await connect();
  await pass(1000);
  assert.ok((await state()).tick >= tick + 60);
});

Deno.test("a placement is answered only once the journal has it, and replays to the same hash", async () => {
  const { arena, pass, connect, state } = host();
  const [player, watcher] = [await connect(), await connect({ role: "spectator" })];
  const { journal } = arena;
  const waiting = [];
  journal.append = (batch) => waiting.push(batch);
  player.send(PLACE);
  await pass(500);
  assert.ok(watcher.all("update").some(({ pieces }) => pieces?.length === 1));
  assert.deepEqual(player.all("accepted"), []);
  delete journal.append;
  for (const batch of waiting) journal.append(batch);
  assert.equal(player.all("accepted").length, 1);

  await pass(25_000);
  const { tick, hash } = await state();
  const history = journal.history(tick);
  assert.equal(history.checkpoints.length, 3);
  const again = replay({ ...history, checkpoints: history.checkpoints.slice(0, 1) });
  assert.deepEqual([hashSnapshot(again.simulation.snapshot()), again.pieces.size], [hash, 1]);
});

Deno.test("a reset sends clients to the new world, where they are the same players", async () => {
  const { arena, answered, connect } = host();
  const first = await connect({ name: "Ada" });
  await answered(arena.reset(resolveScenario({ model: "fish" })));
  assert.equal(first.closed[0], 1001);
  const again = await connect({ resume: first.seat.resume });
  assert.deepEqual([again.arena.model, again.seat.id, again.seat.name], ["fish", 1, "Ada"]);
  assert.notEqual(again.arena.epoch, first.arena.epoch);
  const { players } = await answered(arena.results());
  assert.deepEqual(players.map(({ name }) => name), ["Ada"]);
});

Deno.test("a session takes a hello first, and a second connection takes a player's seat", async () => {
  const { arena, connect } = host();
  const closed = [];
  const rude = arena.connect({ backlog: 0, write() {}, close: (_, why) => closed.push(why) });
  rude.receive(pack(PLACE));
  assert.deepEqual(closed, ["malformed"]);
  const first = await connect();
  const second = await connect({ resume: first.seat.resume });
  assert.deepEqual([first.closed[1], second.seat.id, second.closed], ["replaced", 1, null]);
});

Deno.test("the arena runs the model that its host's library gives it, and a fault stops it", async () => {
  const hoik = findModel("hoik");
  let broken = false;
  const create = (...order) => {
    const world = hoik.create(...order);
    const step = world.step.bind(world);
    return Object.assign(world, { step: () => broken ? assert.fail("Out of order.") : step() });
  };
  const failures = [];
  const { arena, pass, connect, answered } = host({
    models: { find: () => ({ ...hoik, create }) },
    onFailure: (message) => failures.push(message),
  });
  await connect();
  broken = true;
  await pass(1000);
  assert.deepEqual([failures, arena.running.failed], [["Out of order."], true]);
  broken = false;
  await answered(arena.reset(resolveScenario({})));
  await pass(1000);
  assert.ok(arena.running.mirror.tick >= 60);
});
