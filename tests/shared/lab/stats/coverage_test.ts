/** How often each kind of 95% interval holds the true value, over seeded samples with a known one. */
import assert from "node:assert/strict";
import { Random } from "../../../../shared/engine/random.ts";
import * as stats from "../../../../shared/lab/stats/mod.ts";
import { fallsThrough } from "../../../../shared/lab/studies/flocks/measures.ts";
import { FULL } from "../../../support/sample.ts";

const { mean } = stats;
const SAMPLES = FULL ? 1000 : 250;
const RESAMPLES = FULL ? 500 : 150;

const some = (length, make) => Array.from({ length }, (_, i) => make(i));
const exponential = (random) => -Math.log(1 - random.next());
const column = (runs, at) => runs.map((run) => run[at]);
const resampled = (runs, statistic) =>
  stats.bootstrap([runs], ([drawn]) => statistic(drawn), 1, RESAMPLES);

/** Runs of some settings. Those of one seed share most of their luck. */
function paired(random, seeds, levels, noise) {
  const luck = some(seeds, () => random.normal());
  return levels.map((level) =>
    luck.map((shared, seed) => ({ seed, y: level + noise * (shared + 0.5 * random.normal()) }))
  );
}

function bySeed(settings, statistic) {
  const means = (drawn) => ({ only: statistic(drawn.map((runs) => mean(column(runs, "y")))) });
  return stats.bootstrapBySeed([settings], means, RESAMPLES).only;
}

/** A case, its numbers of runs, its true value, the least coverage for it, and its interval. */
const CASES = [
  ["a normal mean", [2, 5, 24], 0, 0.95, (r, n) => stats.meanEstimate(some(n, () => r.normal()))],
  [
    "a mean within bounds",
    [2, 5, 24],
    0.5,
    0.92,
    (r, n) => stats.meanEstimate(some(n, () => r.next()), stats.SHARE),
  ],
  // No interval from five runs can know of a tail that they did not meet.
  [
    "an exponential mean",
    [2, 5, 24],
    1,
    0.88,
    (r, n) => stats.meanEstimate(some(n, () => exponential(r)), stats.NOT_NEGATIVE),
  ],
  [
    "a share of runs",
    [8],
    0.2,
    0.95,
    (r, n) => stats.shareEstimate(some(n, () => r.next()).filter((u) => u < 0.2).length, n),
  ],
  ["a sweep's elasticity", [2, 5], 2, 0.94, (r, n) => {
    const [low, high] = paired(r, n, [0.75 ** 2, 1.25 ** 2], 0.08);
    return stats.elasticityEstimate(low.map(({ y }, i) => [y, high[i].y]), 0.75, 1.25);
  }],
  [
    "a bootstrapped mean",
    [3, 6, 24],
    0,
    0.95,
    (r, n) => resampled(some(n, () => r.normal()), mean),
  ],
  ["a bootstrapped ratio", [6, 24], 2, 0.93, (r, n) => {
    const runs = some(n, () => 0.5 + r.next()).map((x) => [x * (2 + 0.5 * r.normal()), x]);
    return resampled(runs, (drawn) => mean(column(drawn, 0)) / mean(column(drawn, 1)));
  }],
  [
    "a bootstrapped median",
    [8],
    0,
    0.93,
    (r, n) => resampled(some(n, () => r.normal()), stats.median),
  ],
  [
    "a bootstrapped elasticity",
    [3, 6],
    2,
    0.94,
    (r, n) =>
      bySeed(paired(r, n, [0.75 ** 2, 1.25 ** 2], 0.08), ([a, b]) => stats.elasticity(a, b)),
  ],
  [
    "a bootstrapped crossing",
    [4, 8],
    1.5,
    0.94,
    (r, n) =>
      bySeed(
        paired(r, n, [0.95, 0.65, 0.35, 0.05], 0.05),
        (ys) => fallsThrough([...ys.entries()], 0.5),
      ),
  ],
  ["a bootstrapped change of spread", [5], 0, 0.93, (r, n) => {
    const spread = (runs, from) => mean(some(6, (gene) => stats.sd(column(runs, from + gene))));
    const trials = some(n, () => some(12, () => r.normal()));
    return resampled(trials, (drawn) => spread(drawn, 6) - spread(drawn, 0));
  }],
  // For normal pairs with a correlation of r, that of their ranks is (6/π)·asin(r/2).
  ["a bootstrapped rank correlation", [48], 6 / Math.PI * Math.asin(0.3), 0.94, (r, n) => {
    const runs = some(n, () => r.normal()).map((x) => [x, 0.6 * x + 0.8 * r.normal()]);
    return resampled(runs, (drawn) => stats.spearman(column(drawn, 0), column(drawn, 1)));
  }],
];

function coverageOf(truth, estimate) {
  const random = new Random(1);
  const intervals = some(SAMPLES, () => estimate(random));
  return mean(intervals.map(({ low, high }) => +(low <= truth && truth <= high)));
}

/** Three standard errors of a coverage that is measured on so many samples. */
const slack = (coverage) => 3 * Math.sqrt(coverage * (1 - coverage) / SAMPLES);

for (const [name, counts, truth, least, estimate] of CASES) {
  Deno.test(`the interval of ${name} has its coverage`, () => {
    for (const runs of counts) {
      const coverage = coverageOf(truth, (random) => estimate(random, runs));
      if (FULL) console.log(`${name}, ${runs} runs: ${(100 * coverage).toFixed(1)}%`);
      assert.ok(coverage >= least - slack(least), `${coverage} with ${runs} runs`);
    }
  });
}

Deno.test("the same check finds that percentiles alone run narrow over few runs", () => {
  const coverage = coverageOf(0, (random) => {
    const runs = some(4, () => random.normal());
    const means = some(RESAMPLES, () => mean(some(4, () => runs[Math.floor(4 * random.next())])));
    return { low: stats.quantile(means, 0.025), high: stats.quantile(means, 0.975) };
  });
  if (FULL) console.log(`percentiles alone, 4 runs: ${(100 * coverage).toFixed(1)}%`);
  assert.ok(coverage < 0.95 - slack(0.95), `${coverage}`);
});
