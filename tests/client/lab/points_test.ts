import assert from "node:assert/strict";
import { meansOf } from "../../../client/lab/results/points.ts";
import { planOf } from "../../../shared/lab/evolve/mod.ts";
import { evolveSampling } from "../../../shared/lab/evolve/sampling.ts";
import { UNBOUNDED } from "../../../shared/lab/stats/mod.ts";
import { assertClose } from "../../support/near.ts";

Deno.test("the chart's intervals count each seed once, however many settings it pools", () => {
  const rows = [1, 2].flatMap((seed) => [0, 100].map((other) => ({ x: 1, seed, y: seed + other })));
  const [{ value, low, high }, ...rest] = meansOf(rows, { x: "x", y: "y", colour: "" }, {
    unit: "seed",
    boundsOf: () => UNBOUNDED,
  });
  // Student's t with one degree of freedom is Cauchy's distribution.
  const error = 0.5 * Math.tan(0.475 * Math.PI);
  assertClose([value, low, high], [51.5, 51.5 - error, 51.5 + error]);
  assert.deepEqual(rest, []);
});

Deno.test("an evolution's chart counts each trial once, and keeps to the bounds", () => {
  const sampling = evolveSampling(planOf({ model: "escape", params: { prey: 60 } }));
  const rows = [1, 2].flatMap((trial) =>
    [0, 1, 2].map((i) => ({
      generation: 0,
      trial,
      seed: 3 * trial + i,
      fitness: 20 * trial + i,
      repel: trial / 4,
    }))
  );
  const ends = (rows, y) =>
    meansOf(rows, { x: "generation", y, colour: "" }, sampling).map(({ low, high }) => [low, high]);
  assert.deepEqual(ends(rows, "fitness"), [[0, 60]]);
  assert.deepEqual(ends(rows, "repel"), [[0, 1]]);
  assert.deepEqual(ends(rows.slice(0, 3), "fitness"), [[null, null]]);
});
