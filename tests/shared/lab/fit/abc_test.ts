import assert from "node:assert/strict";
import { choice, integer, number } from "../../../../shared/engine/params.ts";
import { Random } from "../../../../shared/engine/random.ts";
import { Analysis } from "../../../../shared/lab/fit/analysis.ts";
import { priorsOf } from "../../../../shared/lab/fit/prior.ts";
import { readVary } from "../../../../shared/lab/sweep/mod.ts";

const SCHEMA = {
  a: number(0, -10, 10, "", ""),
  b: number(0, -10, 10, "", ""),
  n: integer(1, 0, 100, "", ""),
  kind: choice(["x", "y", "z"], ""),
};

/** An analysis of a toy model whose summaries are the exponentials of what it returns. */
function analysisOf(vary, model, runs = 2000) {
  const random = new Random(1);
  const priors = priorsOf(vary.map(readVary), SCHEMA, () => ({}));
  const table = Array.from({ length: runs }, () => {
    const shares = priors.map(() => random.next());
    const values = priors.map(({ at }, p) => at(shares[p]));
    return { shares, summaries: model(() => random.normal(), ...values).map(Math.exp) };
  });
  const summaries = table[0].summaries.map((_, j) => ({ name: `s${j}`, isShare: false }));
  const analysis = new Analysis(priors, summaries, table);
  return (...observed) => analysis.fit(observed.map(Math.exp));
}

Deno.test("the interval of a normal mean is the exact one, and an idle parameter has its prior", () => {
  const fit = analysisOf(["a=-2:2", "b=0:1"], (noise, a) => [a + 0.2 * noise()], 4000);
  const { estimates: [a, b], tradeOffs } = fit(0.5).posterior;
  // 0.5 ± 1.645 × 0.2. The standard error of an end, from 400 weighted draws, is about 0.025.
  assert.ok(Math.abs(a.interval.low - 0.171) < 0.075, a.interval.low);
  assert.ok(Math.abs(a.interval.high - 0.829) < 0.075, a.interval.high);
  assert.deepEqual([a.status, b.status, tradeOffs], ["determined", "undetermined", []]);
});

Deno.test("two parameters of which only the sum shows are said to trade off", () => {
  const fit = analysisOf(["a=0:1", "b=0:1"], (noise, a, b) => [a + b + 0.02 * noise()]);
  const { estimates, tradeOffs: [pair] } = fit(1).posterior;
  assert.deepEqual(estimates.map(({ status }) => status), ["undetermined", "undetermined"]);
  assert.deepEqual(pair.names, ["a", "b"]);
  assert.ok(pair.correlation < -0.9);
});

Deno.test("data that no setting gives have no posterior, and the summary at fault is named", () => {
  const fit = analysisOf(["a=0:1"], (noise, a) => [a + 0.02 * noise(), a + 0.02 * noise(), 0]);
  const reaches = (found) => found.checks.map(({ reach }) => reach);
  assert.ok(fit(0.5, 0.5, 0).p > 0.05);
  const apart = fit(0.1, 0.9, 0);
  assert.equal(apart.posterior, undefined);
  assert.deepEqual(reaches(apart), ["not with the others", "not with the others", "matched"]);
  const beyond = fit(0.5, 0.5, 0.3);
  assert.equal(beyond.posterior, undefined);
  assert.equal(reaches(beyond)[2], "out of reach");
});

Deno.test("whole numbers, unsorted lists and choices are estimated as their own values", () => {
  const fit = analysisOf(
    ["n=1:4", "a=3,1,2", "kind"],
    (noise, n, a, kind) => [n, a, +(kind === "y")].map((value) => value + 0.05 * noise()),
  );
  const { estimates } = fit(3, 1, 1).posterior;
  assert.deepEqual(estimates.map(({ value }) => value), [3, 1, "y"]);
  assert.ok(estimates.every(({ status }) => status === "determined"));
});

Deno.test("a posterior against an end of its prior says so", () => {
  const fit = analysisOf(["a=0:1"], (noise, a) => [a + 0.05 * noise()]);
  const presses = (value) => fit(value).posterior.estimates[0].presses;
  assert.deepEqual([0, 0.5, 1].map(presses), ["lower", undefined, "upper"]);
});
