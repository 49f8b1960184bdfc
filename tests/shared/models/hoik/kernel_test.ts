import assert from "node:assert/strict";
import * as fc from "fast-check";
import { KernelFlock } from "../../../../shared/models/hoik/kernel/flock.ts";
import { PlainFlock } from "../../../../shared/models/hoik/kernel/plain.ts";
import { scaledStudy } from "../../../../shared/models/hoik/params.ts";
import { World } from "../../../../shared/models/hoik/world.ts";
import { resolveSetup } from "../../../../shared/models/setup.ts";
import { assertNear } from "../../../support/near.ts";
import { seeded } from "../../../support/sample.ts";
import { ENGINES, inOrder } from "./staging.ts";

/** Single precision holds a position of some thousands of pixels to about a thousandth. */
const TOLERANCE = 0.01;

function build(Flock, { prey = [], hoiks = [], obstacles = [], params = {}, seed = 1 }) {
  const all = { ...params, prey: prey.length, update: "synchronous" };
  const world = new World(resolveSetup({ params: all }).params, seed);
  hoiks.forEach(([x, y, , , size], row) => {
    world.addHoik(row, x, y);
    world.hoiks.fields.size[row] = size;
  });
  obstacles.forEach(([x, y], row) => world.addObstacle(hoiks.length + row, x, y));
  const flock = new Flock(world);
  prey.forEach((one, id) => flock.add(id, ...one));
  flock.settle();
  return [flock, world];
}

const rows = (agents) => inOrder(agents).map(({ x, y, vx, vy, size }) => [x, y, vx, vy, size]);

function captures({ events: { count, actor, subject } }) {
  return Array.from({ length: count }, (_, i) => `${actor[i]}>${subject[i]}`).sort();
}

/** Holds every part of the kernel against its definition. Returns the number of captures. */
function assertSame(staged) {
  const [kernel, world] = build(KernelFlock, staged);
  const [plain, plainWorld] = build(PlainFlock, staged);
  kernel.advance();
  plain.advance();
  assert.deepEqual(captures(world), captures(plainWorld));
  const expected = inOrder(plain.prey);
  assert.equal(kernel.prey.count, expected.length);
  inOrder(kernel.prey).forEach((one, i) => assertNear(one, expected[i], TOLERANCE, `prey ${i}`));
  assertNear(kernel, { sumVx: plain.sumVx, sumVy: plain.sumVy }, TOLERANCE);

  // Searches are compared on the very same positions, since rounding may decide a near tie.
  const [same] = build(PlainFlock, { ...staged, prey: rows(kernel.prey) });
  const { count, x, y } = world.hoiks;
  for (let hoik = 0; hoik < count; hoik++) {
    const [ours, theirs] = [kernel, same].map((flock) => {
      const { prey, found } = flock;
      const row = flock.nearestTo(hoik);
      const near = found.subarray(0, flock.within(world.hoiks, hoik, 60));
      const distance = row < 0 ? -1 : Math.hypot(prey.x[row] - x[hoik], prey.y[row] - y[hoik]);
      return { distance, near: Array.from(near, (other) => prey.id[other]) };
    });
    assert.deepEqual(ours.near, theirs.near);
    assertNear(ours, { distance: theirs.distance }, TOLERANCE);
  }
  if (expected.length > 1) {
    const measure = (flock) => ({ spacing: flock.spacing(), order: 1000 * flock.polarization() });
    assertNear(measure(kernel), measure(same), TOLERANCE);
  }
  return captures(world).length;
}

// Eighths are exact in single precision, so both versions start from the very same numbers.
const eighths = (low, high) => fc.integer({ min: 8 * low, max: 8 * high }).map((n) => n / 8);
const lattice = fc.integer({ min: 0, max: 2 }).map((n) => 500 + 9 * n);
const PLACES = {
  ordinary: eighths(0, 1000),
  crowded: eighths(480, 540),
  coincident: lattice,
  "out-of-bounds": fc.oneof(
    eighths(-3000, 5000),
    eighths(-150, 50),
    eighths(1350, 1600),
  ),
};

for (const [name, place] of Object.entries(PLACES)) {
  Deno.test(`the kernel matches its plain definition on ${name} worlds`, async () => {
    const speed = eighths(-5, 5);
    const world = fc.record({
      prey: fc.array(fc.tuple(place, place, speed, speed), {
        maxLength: 150,
        size: "max",
      }),
      hoiks: fc.array(fc.tuple(place, place, speed, speed, eighths(5, 20)), {
        maxLength: 20,
        size: "max",
      }),
      obstacles: fc.array(fc.tuple(place, place), {
        maxLength: 20,
        size: "max",
      }),
      seed: fc.nat(),
      params: fc.record({
        preyVision: fc.constantFrom(100, 0, 9, 30, 400),
        separationRange: fc.constantFrom(9, 0, 50),
        predatorVision: fc.constantFrom(100, 0, 300),
        obstacleRadius: fc.constantFrom(10, 0, 120),
        predation: fc.constantFrom("respawn", "atomic"),
        width: fc.constantFrom(1400, 210, 9000),
        // Off the lattice, so that no prey lands exactly on it, where rounding would decide.
        margin: fc.constant(100.0625),
      }),
    });
    await fc.assert(fc.property(world, (staged) => void assertSame(staged)), {
      ...seeded(100),
      endOnFailure: true,
    });
  });
}

Deno.test("the kernel matches its plain definition on an empty world", () => {
  assert.equal(assertSame({}), 0);
  assert.equal(assertSame({ hoiks: [[500, 500, 0, 0, 5]] }), 0);
});

Deno.test("the kernel matches its plain definition along a run of 3,000 prey", () => {
  const params = scaledStudy(3000);
  const simulation = ENGINES.kernel(params);
  let caught = 0;
  for (let round = 0; round < 20; round++) {
    for (let i = 0; i < 30; i++) simulation.step();
    const { prey, predators, obstacles } = simulation;
    caught += assertSame({
      params,
      prey: rows(prey),
      hoiks: rows(predators),
      obstacles: rows(obstacles),
    });
  }
  assert.ok(caught > 0);
});
