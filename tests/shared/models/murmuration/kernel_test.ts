import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createSimulation } from "../../../../shared/lab/run.ts";
import { murmuration } from "../../../../shared/models/murmuration/mod.ts";
import { resolveSetup } from "../../../../shared/models/setup.ts";
import { put, stepped } from "../../../support/flocks.ts";
import { seeded } from "../../../support/sample.ts";
import { assertSameStep, inOrder } from "../../engine/kernel/staging.ts";

const model = "murmuration";
/** Single precision holds a position of some hundreds to 3e-5, and a short wish magnifies that. */
const TOLERANCE = 1e-3;

// Quarters are exact in single precision, so both versions choose the very same neighbours.
const quarters = (low, high) => fc.integer({ min: 4 * low, max: 4 * high }).map((n) => n / 4);
const PLACES = {
  ordinary: (side) => quarters(0, side),
  crowded: () => quarters(100, 106),
  coincident: () => fc.constantFrom(100, 101),
  edge: (side) => fc.oneof(quarters(0, 2), quarters(side - 2, side)),
};

for (const [name, along] of Object.entries(PLACES)) {
  Deno.test(`murmuration: the kernel matches its definition on ${name} worlds`, async () => {
    const place = { x: along(400), y: along(400), z: along(200) };
    const bird = fc.record({
      ...place,
      vx: quarters(-1, 1),
      vy: quarters(-1, 1),
      vz: quarters(-1, 1),
      alarm: fc.constantFrom(0, 0, 0, 0.25, 0.375, 0.5, 1),
      busy: fc.nat(1),
    });
    const world = fc.record({
      prey: fc.array(bird, { maxLength: 150, size: "max" }),
      predators: fc.array(fc.record(place), {
        maxLength: 3,
      }),
      obstacles: fc.array(fc.record(place), { maxLength: 2 }),
      seed: fc.nat(),
      params: fc.record({
        groups: fc.constantFrom(10, 1, 64),
        nearNeighbours: fc.constantFrom(7, 1, 32),
        farNeighbours: fc.constantFrom(21, 1, 32),
        speed: fc.constantFrom(1, 3),
        separationRadius: fc.constantFrom(1.5, 0, 5),
        groupPull: fc.constantFrom(0, 0.01),
        noise: fc.constantFrom(0.02, 0.5),
        fearRadius: fc.constantFrom(14, 0, 2),
        catchRadius: fc.constant(0),
        obstacleRadius: fc.constantFrom(12, 0, 0.9),
      }),
    });
    await fc.assert(
      fc.property(world, (staged) => void assertSameStep({ ...staged, model }, TOLERANCE)),
      { ...seeded(25), endOnFailure: true },
    );
  });
}

Deno.test("murmuration: the kernel matches its definition with no birds, and along a run", () => {
  assert.equal(assertSameStep({ model, predators: [{ x: 1, y: 1, z: 1 }] }), 0);
  const params = { prey: 500, catchRadius: 6, predatorRest: 0 };
  const sky = createSimulation({ model, params });
  put(sky, "predator", 200, 200);
  let catches = 0;
  for (let round = 0; round < 12; round++) {
    const [prey, predators] = [stepped(sky, 3).prey, sky.predators].map(inOrder);
    const obstacles = [{ x: 210, y: 190 }];
    catches += assertSameStep({ model, params, prey, predators, obstacles }, TOLERANCE);
  }
  assert.ok(catches > 0);
});

Deno.test("murmuration: the radius that a search remembers changes nobody's neighbours", () => {
  const params = { prey: 500, falconEvery: 5 };
  const sky = createSimulation({ model, params });
  for (let round = 0; round < 8; round++) {
    const fresh = createSimulation({ model, params });
    fresh.restore(stepped(sky, 7).snapshot());
    assert.deepEqual(stepped(fresh, 1).snapshot(), stepped(sky, 1).snapshot());
  }
});

Deno.test("murmuration: it steps 20,000 birds, more than an arena may ask for", () => {
  const sky = stepped(
    murmuration.create({ ...resolveSetup({ model }).params, prey: 20_000 }, 1),
    2,
  );
  assert.equal(new Set(sky.prey.id).size, 20_000);
  assert.ok(sky.prey.z.every((z) => z >= 0 && z <= 200));
});
