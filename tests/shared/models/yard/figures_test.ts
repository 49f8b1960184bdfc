/** Order against noise, beside an independent implementation and the source's own bounds. */
import {
  assertBetween,
  assertFigures,
  meanMetrics,
  testPlacement,
} from "../../../support/flocks.ts";
import { FULL } from "../../../support/sample.ts";

const RUN = { model: "yard", steps: 1200, burnIn: 900 };
/** A flock sometimes parts around its house, so a mean needs many seeds. */
const single = (params) => meanMetrics({ ...RUN, preset: "single", params }, 24);

/** The change to the preset, the polarization, its tolerance, and whether it is in the sample. */
const FIGURES = [
  [{ noise: 2 }, 0.71, 0.13, false],
  [{ noise: 3.5 }, 0.45, 0.07, true],
  [{ noise: 4.5 }, 0.219, 0.03, false],
  [{ noise: 2 * Math.PI }, 0.115, 0.008, false],
  [{ pressure: 20 }, 0.42, 0.07, false],
  [{ pressure: 20, cv: 2 }, 0.194, 0.02, true],
];

for (const [params, value, tolerance, sampled] of FIGURES) {
  Deno.test(`yard: one flock with ${JSON.stringify(params)}`, { ignore: !FULL && !sampled }, () => {
    assertFigures(single(params), { polarization: [value, tolerance] });
  });
}

Deno.test("yard: one flock is ordered with no pressure", () => {
  const metrics = single({});
  assertFigures(metrics, { polarization: [0.96, 0.07] });
  assertBetween(metrics, "polarization", 0.8, 1);
});

Deno.test("yard: one flock is disordered at a pressure of 40", { ignore: !FULL }, () => {
  assertBetween(single({ pressure: 40 }), "polarization", 0, 0.4);
});

Deno.test("yard: each flock is ordered while the yard is not", () => {
  const metrics = meanMetrics(RUN, FULL ? 16 : 4);
  assertBetween(metrics, "flockPolarization", 0.9, 1);
  assertBetween(metrics, "polarization", 0, 0.6);
});

testPlacement("yard");
