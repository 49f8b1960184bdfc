import assert from "node:assert/strict";
import { Random } from "../../../../shared/engine/random.ts";
import * as stats from "../../../../shared/lab/stats/mod.ts";
import { assertClose } from "../../../support/near.ts";

const upTo = (length) => Array.from({ length }, (_, i) => i + 1);

Deno.test("summaries of 1 to n equal their closed forms", () => {
  assert.equal(stats.mean(upTo(10)), 5.5);
  assertClose(stats.sd(upTo(10)), Math.sqrt(10 * 11 / 12));
  assertClose([0, 0.25, 1].map((p) => stats.quantile(upTo(10).reverse(), p)), [1, 3.25, 10]);
  assert.equal(stats.median([9, 1, 4]), 4);
});

Deno.test("an undefined statistic is NaN, and null in an estimate", () => {
  const undefinedOnes = [
    stats.mean([]),
    stats.sd([1]),
    stats.median([]),
    stats.pearson([0.1, 0.1, 0.1], [1, 2, 3]),
    stats.spearman([1, NaN, 3], [1, 2, 3]),
    stats.linearFit([2, 2], [1, 3]).slope,
    stats.elasticity(0, 2),
    stats.regress([[1, 2, 3], [2, 4, 6]], [1, 2, 4]).slopes[0],
    stats.leaveOneOutR2([[1, 2]], [1, 3]),
    stats.prcc([[1, 2, 3], [2, 1, 3]], [1, 3, 2])[0],
    stats.prcc([upTo(5), [2, 1, 4, 5, 3]], [7, 7, 7, 7, 7])[0],
    stats.criticalCorrelation(5, 11),
    stats.autocorrelation([3, 3, 3])[1],
  ];
  assert.deepEqual(undefinedOnes, undefinedOnes.map(() => NaN));
  assert.deepEqual(stats.meanEstimate([null, NaN]), { value: null });
  assert.deepEqual(stats.meanEstimate([null, 4]), { value: 4 });
  assert.deepEqual(stats.bootstrap([[]], ([runs]) => stats.mean(runs)), { value: null });
  assert.deepEqual(stats.bootstrap([[4]], ([runs]) => stats.mean(runs)), { value: 4 });
});

Deno.test("studentQuantile equals its closed forms and the tables", () => {
  assertClose(stats.studentQuantile(0.975, 1), Math.tan(Math.PI * 0.475));
  assertClose(stats.studentQuantile(0.1, 2), -0.8 / Math.sqrt(2 * 0.1 * 0.9));
  const quantiles = [4, 9, 23, 10_000].map((freedom) => stats.studentQuantile(0.975, freedom));
  assertClose(quantiles, [2.7764, 2.2622, 2.0687, 1.9602], 1e-4);
  const { low, high } = stats.meanEstimate(upTo(5));
  assertClose([low, high], [3 - 2.7764 * Math.SQRT1_2, 3 + 2.7764 * Math.SQRT1_2], 1e-4);
});

Deno.test("bootstrap brackets the mean of 1 to 10, alike for the same seed", () => {
  const estimate = (seed) => stats.bootstrap([upTo(10)], ([runs]) => stats.mean(runs), seed);
  const { value, low, high } = estimate(1);
  assert.equal(value, 5.5);
  const student = stats.meanEstimate(upTo(10));
  assertClose([low, high], [student.low, student.high], 0.1);
  assert.deepEqual(estimate(1), estimate(1));
  assert.notDeepEqual(estimate(1), estimate(2));
});

Deno.test("bootstrapMany resamples within groups, once for all statistics", () => {
  const { gap, plain, doubled } = stats.bootstrapMany(
    [[1, 1], [5, 5, 5], upTo(6)],
    ([a, b, c]) => ({
      gap: stats.mean(b) - stats.mean(a),
      plain: stats.mean(c),
      doubled: 2 * stats.mean(c),
    }),
  );
  assert.deepEqual(gap, { value: 4, low: 4, high: 4 });
  assertClose([doubled.low, doubled.high], [2 * plain.low, 2 * plain.high]);
});

Deno.test("correlations equal their closed forms", () => {
  assert.deepEqual(stats.ranks([30, 10, 30, 20, 30]), [4, 1, 4, 2, 4]);
  assertClose(stats.pearson([1, 2, 3], [1, 3, 2]), 0.5);
  // 1 - 6·Σd²/(n³ - n), with Σd² = 4.
  assertClose(stats.spearman(upTo(5), [8, 1, 64, 27, 125]), 0.8);
});

Deno.test("prcc and its critical value equal the check values", () => {
  const factors = [upTo(8), [3, 7, 1, 8, 2, 6, 4, 5]];
  assertClose(stats.prcc(factors, [2, 3, 5, 1, 7, 4, 6, 8]), [0.8678, -0.7812], 5e-5);
  assertClose(stats.criticalCorrelation(120, 11), 0.245, 5e-4);
  assertClose(stats.elasticity(3, 2), -0.7937, 5e-5);
});

Deno.test("fits recover a line and a plane", () => {
  assertClose(Object.values(stats.linearFit([1, 2, 3], [1, 3, 2])), [0.5, 1, 0.25]);
  const [a, b] = [upTo(6), [2, 7, 1, 8, 2, 8]];
  const plane = stats.regress([a, b], a.map((x, i) => 3 + 2 * x - 0.5 * b[i]));
  assertClose([plane.intercept, ...plane.slopes, plane.r2, plane.leaveOneOutR2], [
    3,
    2,
    -0.5,
    1,
    1,
  ]);
});

Deno.test("leaveOneOutR2 equals fitting again without each row", () => {
  const random = new Random(3);
  const [a, b, y] = upTo(3).map(() => upTo(12).map(() => random.normal()));
  const errors = y.map((value, i) => {
    const [restA, restB, restY] = [a, b, y].map((column) => column.toSpliced(i, 1));
    const { intercept, slopes } = stats.regress([restA, restB], restY);
    return (value - intercept - slopes[0] * a[i] - slopes[1] * b[i]) ** 2;
  });
  assertClose(stats.leaveOneOutR2([a, b], y), 1 - 12 * stats.mean(errors) / 11 / stats.variance(y));
  assertClose(stats.leaveOneOutR2([], y), 1 - (12 / 11) ** 2);
});

Deno.test("lagged correlations find a wave's period and delay", () => {
  assertClose(stats.autocorrelation([1, -1, 1, -1]), [1, -0.75, 0.5, -0.25]);
  const wave = (delay) => upTo(400).map((t) => Math.sin((t - delay) * Math.PI / 20));
  assertClose(stats.autocorrelation(wave(0), 40)[40], 0.9);
  const cross = stats.crossCorrelation(wave(0), wave(7), 30);
  assert.equal(cross.indexOf(Math.max(...cross)), 7);
});

Deno.test("bootstrapBySeed counts a seed once, however many settings it was run in", () => {
  const runs = upTo(5).map((seed) => ({ seed, y: seed }));
  const overall = (settings) => ({ y: stats.mean(settings.flat().map(({ y }) => y)) });
  const [once, tenTimes] = [1, 10].map((n) =>
    stats.bootstrapBySeed([upTo(n).map(() => runs)], overall)
  );
  assert.deepEqual(tenTimes, once);
  assert.deepEqual(stats.bootstrapBySeed([[runs], [runs.slice(0, 1)]], overall).y.low, undefined);
});

Deno.test("shareEstimate equals its closed form and the tables", () => {
  assertClose(Object.values(stats.shareEstimate(0, 8)), [0, 0, 1 - 0.025 ** (1 / 8)]);
  assertClose(Object.values(stats.shareEstimate(3, 10)), [0.3, 0.0667, 0.6525], 1e-4);
});

Deno.test("an interval ends at a bound, unless the data show that it is none", () => {
  assert.deepEqual(stats.meanEstimate([0.5, 0.75], stats.SHARE), { value: 0.625, low: 0, high: 1 });
  const { low, high } = stats.meanEstimate([1, 12], [2, 10]);
  assert.deepEqual([low, high], [0, stats.meanEstimate([1, 12]).high]);
  const share = ([runs]) => ({ share: stats.mean(runs) });
  assert.deepEqual(stats.bootstrapMany([[0.5, 0.75]], share, 1, 100, () => stats.SHARE).share, {
    value: 0.625,
    low: 0,
    high: 1,
  });
});

Deno.test("a verdict follows from our whole interval and the criterion", () => {
  const near = { near: 0.7, within: 0.1 };
  const over = (low, high) => ({ value: (low + high) / 2, low, high });
  const claim = (ours, criterion = near, more = {}) => ({ ours, criterion, ...more });
  const effect = (ours) => ({ effect: { ours, criterion: stats.POSITIVE } });
  const cases = [
    [claim(over(0.6, 0.8)), "reproduced"],
    [claim(over(0.5, 0.59)), "not reproduced"],
    [claim(over(0.65, 0.81)), "inconclusive"],
    [claim(over(0.75, 2)), "inconclusive"],
    [claim(over(0, 1.4)), "inconclusive"],
    [claim({ value: 0.7 }), "inconclusive"],
    [claim({ value: 7 }), "inconclusive"],
    [claim(over(0, 0), stats.POSITIVE), "not reproduced"],
    [claim(over(-2, 0), stats.NEGATIVE), "inconclusive"],
    [claim({ value: null }), "no data"],
    [claim({ value: NaN }, { above: 0 }), "no data"],
    [claim(over(1, 3), { above: 1, below: 3 }, { open: true }), "supported"],
    [claim(over(-2, -1), { above: 0 }, { open: true }), "not supported"],
    [claim(over(0.6, 0.8), near, effect(over(1, 2))), "reproduced"],
    [claim(over(0.6, 0.8), near, effect(over(-1, 2))), "inconclusive"],
    [claim(over(0.6, 0.8), near, effect({ value: 2 })), "inconclusive"],
    [claim(over(0.6, 0.8), near, effect(over(-2, -1))), "not reproduced"],
    [claim(over(0.1, 0.2), near, effect(over(1, 2))), "not reproduced"],
  ];
  for (const [one, verdict] of cases) {
    assert.equal(stats.verdictOf(one), verdict, JSON.stringify(one));
    assert.equal(stats.doubtOf(one) !== "", verdict === "inconclusive");
  }
  assert.deepEqual(stats.verdictCounts([0, 0, 2, 9].map((at) => cases[at][0])), [
    ["reproduced", 2],
    ["inconclusive", 1],
    ["no data", 1],
  ]);
  const intervals = [[0.65, 0.75], [0.75, 0.9], [0, 1], [0.85, 0.9], []];
  const straddles = (ends) => stats.straddles(claim(over(...ends)));
  assert.deepEqual(intervals.map(straddles), [false, true, true, false, false]);
});
