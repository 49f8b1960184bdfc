import { sampleCorrelation } from "simple-statistics";
import { clamp } from "../../engine/math.ts";
import { basisOf, dot, residualOf } from "./basis.ts";
import { studentQuantile } from "./student.ts";
import { mean } from "./summary.ts";

type Sample = readonly number[];

const varies = (values: Sample): boolean => values.some((value) => value !== values[0]);

/** Ranks from 1. Ties share the mean of their ranks. If a value is NaN, so is every rank. */
export function ranks(values: Sample): number[] {
  const result = values.map(() => NaN);
  if (values.some(Number.isNaN)) return result;
  const order = values.map((_, i) => i).sort((a, b) => values[a] - values[b]);
  for (let from = 0, to = 0; from < order.length; from = to) {
    while (to < order.length && values[order[to]] === values[order[from]]) to++;
    for (let i = from; i < to; i++) result[order[i]] = (from + to + 1) / 2;
  }
  return result;
}

export function pearson(x: Sample, y: Sample): number {
  if (x.length < 2 || !varies(x) || !varies(y)) return NaN;
  return clamp(sampleCorrelation(x as number[], y as number[]), -1, 1);
}

export function spearman(x: Sample, y: Sample): number {
  return pearson(ranks(x), ranks(y));
}

/**
 * Each factor's partial rank correlation with the output: that of their ranks, once the other
 * factors' are regressed out of both. It takes at least two more runs than there are factors.
 *
 * @param factors A column for each factor, with a value for each run.
 */
export function prcc(factors: readonly Sample[], output: Sample): number[] {
  if (output.length < factors.length + 2) return factors.map(() => NaN);
  const columns = factors.map(ranks);
  const ranked = ranks(output);
  return columns.map((column, index) => {
    const others = basisOf(columns.filter((_, other) => other !== index), output.length);
    return pearson(residualOf(others, column), residualOf(others, ranked));
  });
}

/** The size above which a PRCC is significant at a two-sided level. With one factor, a plain r. */
export function criticalCorrelation(runs: number, factors = 1, level = 0.01): number {
  const freedom = runs - factors - 1;
  const t = studentQuantile(1 - level / 2, freedom);
  return t / Math.sqrt(t * t + freedom);
}

/**
 * The correlation of x now with y later, at each lag from 0 to `maxLag`: a peak at k means that y
 * trails x by k. Sums are divided by the whole series' own, so long lags shrink towards 0.
 */
export function crossCorrelation(x: Sample, y: Sample, maxLag: number = x.length - 1): number[] {
  const [a, b] = [x, y].map((series) => {
    const centre = mean(series);
    return series.map((value) => value - centre);
  });
  const scale = varies(x) && varies(y) ? Math.sqrt(dot(a, a) * dot(b, b)) : NaN;
  const length = Math.min(maxLag + 1, b.length);
  return Array.from({ length }, (_, lag) => dot(b.slice(lag), a) / scale);
}

/** A series' correlation with itself, at each lag from 0 to `maxLag`. */
export function autocorrelation(series: Sample, maxLag?: number): number[] {
  return crossCorrelation(series, series, maxLag);
}
