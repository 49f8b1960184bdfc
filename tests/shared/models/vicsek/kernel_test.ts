import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Random } from "../../../../shared/engine/random.ts";
import { createSimulation } from "../../../../shared/lab/run.ts";
import { put, stepped } from "../../../support/flocks.ts";
import { seeded } from "../../../support/sample.ts";
import { assertSameStep, inOrder } from "../../engine/kernel/staging.ts";

const model = "vicsek";
/** A short sum of headings magnifies the rounding of its terms. */
const TOLERANCE = 1e-3;

// Sixty-fourths are exact in single precision, so both versions choose the very same neighbours.
const parts = (count) => fc.nat(count - 1).map((n) => n / 64);
const PLACES = {
  ordinary: (side) => parts(64 * side),
  crowded: () => parts(40),
  coincident: () => fc.constantFrom(0.25, 0.5),
  edge: (side) => fc.oneof(parts(8), parts(8).map((gap) => side - gap - 1 / 64)),
};

function withHeadings(places, seed) {
  const random = new Random(seed);
  return places.map((place) => {
    const angle = random.between(0, 2 * Math.PI);
    return { ...place, vx: Math.fround(Math.cos(angle)), vy: Math.fround(Math.sin(angle)) };
  });
}

for (const noiseKind of ["angular", "vectorial"]) {
  for (const neighbours of ["metric", "topological"]) {
    const variant = `${noiseKind}, ${neighbours}`;

    for (const [name, along] of Object.entries(PLACES)) {
      Deno.test(`vicsek: the kernel matches its definition on ${name} worlds (${variant})`, async () => {
        const side = fc.constantFrom(6.5, 1, 2.5, 3, 40);
        const world = fc.tuple(side, side).chain(([width, height]) => {
          const place = fc.record({ x: along(width), y: along(height) });
          return fc.record({
            prey: fc.array(place, { maxLength: 150, size: "max" }),
            predators: fc.array(place, {
              maxLength: 3,
            }),
            obstacles: fc.array(place, { maxLength: 2 }),
            seed: fc.nat(),
            params: fc.record({
              width: fc.constant(width),
              height: fc.constant(height),
              radius: fc.constantFrom(1, 0.125, 0.5, 5),
              k: fc.constantFrom(7, 1, 32),
              speed: fc.constantFrom(0.03, 0.97),
              noise: fc.constantFrom(2, 0.1, 2 * Math.PI),
              fearRadius: fc.constantFrom(1, 0, 4),
              obstacleRadius: fc.constantFrom(0.4, 0),
            }),
          });
        });
        await fc.assert(
          fc.property(world, (staged) => {
            const prey = withHeadings(staged.prey, staged.seed);
            const params = { ...staged.params, noiseKind, neighbours, catchRadius: 0 };
            assertSameStep({ ...staged, model, prey, params }, TOLERANCE);
          }),
          { ...seeded(15), endOnFailure: true },
        );
      });
    }

    Deno.test(`vicsek: the kernel matches its definition along a run (${variant})`, () => {
      const params = { noiseKind, neighbours, catchRadius: 0.3, predatorRest: 0 };
      assert.equal(assertSameStep({ model, params, predators: [{ x: 1, y: 1 }] }), 0);
      const box = createSimulation({ model, params });
      put(box, "predator", 3, 3);
      let catches = 0;
      for (let round = 0; round < 20; round++) {
        const [prey, predators] = [stepped(box, 5).prey, box.predators].map(inOrder);
        const obstacles = [{ x: 6.3, y: 0.1 }];
        catches += assertSameStep({ model, params, prey, predators, obstacles }, TOLERANCE);
      }
      assert.ok(catches > 0);
    });
  }
}
