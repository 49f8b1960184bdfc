/** What the presets promise. The docs have the figures, with their intervals. */
import assert from "node:assert/strict";
import { assertBetween, meanMetrics, testPlacement } from "../../../support/flocks.ts";
import { FULL } from "../../../support/sample.ts";

const measure = (preset, steps, burnIn) =>
  meanMetrics({ model: "confusion", preset, steps, burnIn }, FULL ? 8 : 1);

Deno.test("confusion: a flock is the safer place, and more so when it confuses", () => {
  const [confused, plain] = ["confused", "unconfused"].map((name) => measure(name, 4200, 600));
  assertBetween(plain, "riskRatio", 0, 0.6);
  assertBetween(confused, "flockerRisk", 0, 0.7 * plain.flockerRisk);
});

Deno.test("confusion: flocking costs when a shark takes several", { ignore: !FULL }, () => {
  assertBetween(measure("gulp", 7800, 600), "riskRatio", 1, Infinity);
});

Deno.test("confusion: flocking evolves under confusion, and dwindles under gulps", {
  ignore: !FULL,
}, () => {
  const [spread, lost] = ["evolution", "evolution-gulp"].map((name) =>
    measure(name, 36_000, 32_400).flockers
  );
  assert.ok(spread > 150 && lost < 100, `${spread} and ${lost} flockers of 200`);
});

testPlacement("confusion", { predators: 0 });
