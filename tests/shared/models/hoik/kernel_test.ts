import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CAPTURE } from "../../../../shared/engine/events.ts";
import { Tally } from "../../../../shared/engine/tally.ts";
import { scaledStudy } from "../../../../shared/models/hoik/params.ts";
import { assertNear, ENGINES, FULL, inOrder, stage } from "./staging.ts";

function captures({ events }) {
  return Array.from({ length: events.count }, (_, i) => i)
    .filter((i) => events.kind[i] === CAPTURE)
    .map((i) => `${events.actor[i]}>${events.subject[i]}`).sort();
}

function flockMetrics(simulation) {
  const tally = new Tally(["polarization", "spacing"]);
  simulation.measure(tally);
  return tally.means();
}

/** Steps both from the same state. Returns the number of captures. */
function assertSameStep(kernel, plain, tolerance) {
  kernel.step();
  plain.step();
  assert.deepEqual(captures(kernel), captures(plain));
  for (const layer of ["prey", "predators"]) {
    const expected = inOrder(plain[layer]);
    assert.equal(kernel[layer].count, expected.length);
    inOrder(kernel[layer]).forEach((agent, i) =>
      assertNear(agent, expected[i], tolerance, `${layer} ${i}`)
    );
  }
  const [ours, theirs] = [flockMetrics(kernel), flockMetrics(plain)];
  for (const name in theirs) {
    if (theirs[name] === null) assert.equal(ours[name], null);
    else assertNear(ours, { [name]: theirs[name] }, tolerance);
  }
  return captures(plain).length;
}

// Eighths are exact in single precision, so both versions start from the very same numbers.
const eighths = (low, high) => fc.integer({ min: 8 * low, max: 8 * high }).map((n) => n / 8);
const lattice = fc.integer({ min: 0, max: 2 }).map((n) => 500 + 9 * n);
const PLACES = {
  ordinary: eighths(0, 1000),
  crowded: eighths(480, 540),
  coincident: lattice,
  "out-of-bounds": fc.oneof(eighths(-3000, 5000), eighths(-150, 50), eighths(1350, 1600)),
};

for (const [name, place] of Object.entries(PLACES)) {
  Deno.test(`the kernel matches its plain definition on ${name} worlds`, () => {
    const speed = eighths(-5, 5);
    const world = fc.record({
      prey: fc.array(fc.tuple(place, place, speed, speed), { maxLength: 150, size: "max" }),
      hoiks: fc.array(fc.tuple(place, place, speed, speed, eighths(5, 20)), {
        maxLength: 20,
        size: "max",
      }),
      obstacles: fc.array(fc.tuple(place, place), { maxLength: 20, size: "max" }),
      seed: fc.nat(),
      params: fc.record({
        preyVision: fc.constantFrom(100, 0, 9, 30, 400),
        separationRange: fc.constantFrom(9, 0, 50),
        predatorVision: fc.constantFrom(100, 0, 300),
        obstacleRadius: fc.constantFrom(10, 0, 120),
        predation: fc.constantFrom("respawn", "atomic"),
        width: fc.constantFrom(1400, 210, 9000),
        // Breeding draws go by row, and the two keep their rows in different orders.
        preyBirthChance: fc.constant(0),
        // With a step of an eighth, a rounding error cannot carry a prey over a margin unnoticed.
        margin: fc.constant(100.0625),
      }),
    });
    fc.assert(
      fc.property(world, (staged) => {
        assertSameStep(stage("kernel", staged), stage("plain", staged), 0.01);
      }),
      { seed: 3, numRuns: FULL ? 600 : 100, endOnFailure: true },
    );
  });
}

Deno.test("the kernel matches its plain definition on an empty world", () => {
  assertSameStep(stage("kernel", {}), stage("plain", {}), 0);
});

Deno.test("the kernel matches its plain definition along a run of 3,000 prey", () => {
  const kernel = ENGINES.kernel(scaledStudy(3000));
  const plain = ENGINES.plain(scaledStudy(3000));
  let caught = 0;
  for (let round = 0; round < 20; round++) {
    for (let i = 0; i < 30; i++) kernel.step();
    const prey = inOrder(kernel.prey);
    const columns = ["id", "x", "y", "vx", "vy"].map((
      f,
    ) => [`prey.${f}`, prey.map((one) => one[f])]);
    plain.restore({ ...kernel.snapshot(), ...Object.fromEntries(columns) });
    caught += assertSameStep(kernel, plain, 0.01);
  }
  assert.ok(caught > 0);
});
