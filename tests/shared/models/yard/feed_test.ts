import assert from "node:assert/strict";
import { arenaFrom, restoreArena } from "../../../../shared/arena/scenarios.ts";
import { hashSnapshot } from "../../../../shared/engine/snapshot.ts";
import { storeSnapshot } from "../../../../shared/engine/stored_snapshot.ts";
import { Tally } from "../../../../shared/engine/tally.ts";
import { resolveScenario, worldOf } from "../../../../shared/scenario/scenario.ts";
import { assertNear } from "../../../support/near.ts";
import { commander, StreamRig } from "../../../support/stream_rig.ts";

function yard(params = {}) {
  const scenario = resolveScenario({ model: "yard", preset: "machine", seed: 3, params });
  const arena = arenaFrom(scenario);
  const feed = (prey, pressure = 0) => arena.apply({ type: "feed", prey, pressure });
  const chickens = () => {
    const { count, id, x, y, vx, vy, fields } = arena.simulation.prey;
    return new Map(Array.from({ length: count }, (_, row) => [id[row], {
      ...{ x: x[row], y: y[row], flock: fields.group[row], speed: Math.hypot(vx[row], vy[row]) },
    }]));
  };
  return { scenario, arena, feed, chickens, ...commander(arena) };
}

Deno.test("fed chickens come, walk on at their own load's speed, change flock and go", () => {
  const { feed, chickens, advance } = yard();
  advance(30);
  assert.equal(chickens().size, 0);
  feed([{ id: 900, flock: 5, load: 25 }, { id: 4 }, [2 ** 31 - 1, 5, 100, 0]]);
  advance(30);
  const before = chickens();
  const speeds = Object.fromEntries([...before].map(([id, { speed }]) => [id, speed]));
  assertNear(speeds, { 4: 0.6, 900: 0.6 + 3.4 / 2, [2 ** 31 - 1]: 0.6 + 3.4 * 0.8 }, 1e-9);
  feed([{ id: 900, flock: 1 }, { id: 5, flock: 7 }]);
  assert.deepEqual([...chickens().keys()], [900, 5]);
  assert.deepEqual(chickens().get(900), { ...before.get(900), flock: 1 });
});

Deno.test("a flock's variation melts its own order, and pressure everyone's", () => {
  const orders = (variation, pressure) => {
    const { arena, feed, advance } = yard({ noise: 2 });
    const flock = (flock, variation) =>
      Array.from({ length: 60 }, (_, n) => ({ id: 100 * flock + n, flock, variation }));
    feed([...flock(0, 0), ...flock(3, variation)], pressure);
    advance(1500);
    const sums = [0, 0];
    const tally = new Tally(["flockPolarization"]);
    for (let sample = 0; sample < 100; sample++, advance(30)) {
      const { vx, vy } = arena.simulation.prey;
      const total = (column, first) => column.subarray(first, first + 60).reduce((a, b) => a + b);
      [0, 60].forEach((first, at) => sums[at] += Math.hypot(total(vx, first), total(vy, first)));
      arena.simulation.measure(tally);
    }
    const [calm, other] = sums.map((sum) => sum / (100 * 60 * 0.6));
    assertNear(tally.means(), { flockPolarization: (calm + other) / 2 }, 1e-9);
    return [calm, other];
  };
  const [calm, varied] = orders(2, 0);
  assert.ok(calm > varied + 0.1, `${calm} and ${varied}`);
  assert.ok(orders(0, 40).every((order) => order < 0.2));
});

Deno.test("a feed that is wrong names the cause and changes nothing", () => {
  const { arena, feed } = yard({ prey: 3 });
  feed([{ id: 1 }]);
  const hash = () => hashSnapshot(arena.simulation.snapshot());
  const before = [hash(), arena.commands];
  for (
    const [prey, message, pressure] of [
      [[{ id: 2 }, { id: 2 }], /Two prey have the id 2/],
      [[{ id: 2, flock: 8 }], /"prey.0.flock" to 8.* 0 to 7/],
      [[{ id: 2 }, { load: 1 }], /"prey.1.id" is missing/],
      [[{ id: 2, name: "sshd" }], /name/],
      [[{ id: 2, load: "much" }], /"prey.0.load"/],
      [[[1, 0, NaN]], /"prey.0.load"/],
      [[null], /"prey.0": expected {id, flock, load, variation}/],
      [[[1], [2], [3], [4]], /4 prey.*is 3/],
      [[], /"pressure"/, 101],
    ]
  ) assert.match(feed(prey, pressure).message, message);
  assert.deepEqual([hash(), arena.commands], before);
  assert.equal(yard({ input: "sliders" }).feed([]).reason, "no_feed");
});

Deno.test("a fed yard goes on from a checkpoint or a saved state, and lets go of lost prey", () => {
  const { scenario, arena, feed, advance, join, place } = yard();
  const prey = Array.from({ length: 50 }, (_, id) => [7 * id, id % 3, id, id / 20]);
  feed(prey, 9);
  const player = join();
  place(player, "predator", 75, 75);
  advance(400);
  const { id } = arena.apply({ type: "adopt", player: player.id, seq: 9 });
  const copy = restoreArena(arena.checkpoint());
  const state = storeSnapshot(arena.simulation.snapshot());
  const saved = worldOf({ ...scenario, state });
  for (let tick = 0; tick < 300; tick++) [arena, copy].forEach((one) => one.advance());
  while (saved.steps < arena.simulation.steps) saved.step();
  const hashes = [arena.simulation, copy.simulation, saved].map((one) =>
    hashSnapshot(one.snapshot())
  );
  assert.equal(new Set(hashes).size, 1);
  assert.throws(() => worldOf({ ...yard({ prey: 49 }).scenario, state }), /more than "prey"/);
  assert.ok(arena.simulation.inspect("prey", id).neighbours.prey.every((other) => other % 7 === 0));
  feed(prey.filter(([other]) => other !== id));
  assert.equal(arena.members.get(player.id).standing.prey, undefined);
});

Deno.test("a paused yard shows a feed at once", () => {
  const rig = new StreamRig({ input: "feed" }, { model: "yard" });
  const reader = rig.attach();
  rig.arena.apply({ type: "configure", paused: true });
  rig.run(6);
  const before = reader.frame;
  rig.arena.apply({ type: "feed", prey: [[1, 0, 0, 0]], pressure: 0 });
  rig.run(3);
  assert.deepEqual([before, reader.frame].map(({ prey }) => prey.length), [0, 1]);
});
