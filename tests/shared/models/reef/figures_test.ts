/** One school of 40, as means of 8 runs, beside those of an independent implementation. */
import {
  assertBetween,
  assertFigures,
  meanMetrics,
  testPlacement,
} from "../../../support/flocks.ts";
import { FULL } from "../../../support/sample.ts";

const RUN = { model: "reef", steps: 7200, burnIn: 3600 };
const SCHOOL = { prey: 40, schools: 1 };
const SEEDS = FULL ? 8 : 3;

for (const load of [3, 40, 100]) {
  Deno.test(`reef: a school aligns and keeps its size at load ${load}`, () => {
    const metrics = meanMetrics({ ...RUN, params: { ...SCHOOL, load } }, SEEDS);
    assertBetween(metrics, "flockPolarization", 0.9, 1);
    assertFigures(metrics, { spread: [3.13, 0.1] });
  });
}

for (const [preset, order] of [["noisy", 0.81], ["local", 0.35]]) {
  Deno.test(`reef: the preset ${preset} leaves a school an order of ${order}`, () => {
    assertFigures(meanMetrics({ ...RUN, preset, params: SCHOOL }, SEEDS), {
      flockPolarization: [order, 0.13],
    });
  });
}

testPlacement("reef");
