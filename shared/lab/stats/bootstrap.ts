import { Random } from "../../engine/random.ts";
import type { Estimate } from "../findings.ts";
import { bounded, type Bounds, UNBOUNDED } from "./bounds.ts";
import { studentQuantile } from "./student.ts";
import { finite, present, quantile, sd } from "./summary.ts";

export const RESAMPLES = 2000;

type Groups<Run> = readonly (readonly Run[])[];

/**
 * Named statistics with their 95% intervals, all from one resampling. Runs are drawn with
 * replacement within each group, so they must be independent: see `bootstrapBySeed`.
 *
 * Percentiles alone run narrow over few runs. So an interval is Student's, on the resamples'
 * standard deviation times √(n/(n − 1)) for the n runs of the smallest group, which for a mean is
 * the usual interval. Where skew puts the 2.5th or 97.5th percentile further out, it ends there.
 *
 * A resample on which a statistic is undefined is left out. There is no interval if that is most
 * of them, or if a group has only one run.
 */
export function bootstrapMany<Run, Name extends string>(
  groups: Groups<Run>,
  statistics: (groups: Run[][]) => Readonly<Record<Name, number | null>>,
  seed = 1,
  resamples: number = RESAMPLES,
  boundsOf: (name: Name) => Bounds = () => UNBOUNDED,
): Record<Name, Estimate> {
  const random = new Random(seed);
  const redraw = (runs: readonly Run[]) =>
    runs.map(() => runs[Math.floor(random.next() * runs.length)]);
  const whole = statistics(groups.map((runs) => [...runs]));
  const fewest = Math.min(...groups.map(({ length }) => length).filter((length) => length > 0));
  const length = fewest > 1 && fewest < Infinity ? resamples : 0;
  const draws = Array.from({ length }, () => statistics(groups.map(redraw)));
  const factor = length && studentQuantile(0.975, fewest - 1) * Math.sqrt(fewest / (fewest - 1));
  const estimate = (name: Name): Estimate => {
    const value = finite(whole[name]);
    const values = present(draws.map((draw) => draw[name]));
    if (value === null || values.length <= Math.max(1, length / 2)) return { value };
    const error = factor * sd(values);
    const low = Math.min(value - error, quantile(values, 0.025));
    const high = Math.max(value + error, quantile(values, 0.975));
    return bounded({ value, low, high }, boundsOf(name));
  };
  const names = Object.keys(whole) as Name[];
  return Object.fromEntries(names.map((name) => [name, estimate(name)])) as Record<Name, Estimate>;
}

/**
 * One statistic with its 95% interval.
 *
 * @example
 * bootstrap([before, after], ([a, b]) => mean(b) - mean(a), 7);
 */
export function bootstrap<Run>(
  groups: Groups<Run>,
  statistic: (groups: Run[][]) => number | null,
  seed = 1,
  resamples: number = RESAMPLES,
): Estimate {
  return bootstrapMany(groups, (drawn) => ({ only: statistic(drawn) }), seed, resamples).only;
}

/**
 * `bootstrapMany` for experiments whose settings share their seeds. Runs of one seed are not
 * independent, so a seed is drawn with all its runs in an experiment, and counts once.
 *
 * @param experiments For each experiment, the runs of each of its settings.
 * @param statistics Takes the runs of each setting, of one experiment after another.
 */
export function bootstrapBySeed<Run extends { readonly seed?: unknown }, Name extends string>(
  experiments: readonly Groups<Run>[],
  statistics: (settings: Run[][]) => Readonly<Record<Name, number | null>>,
  resamples: number = RESAMPLES,
  boundsOf?: (name: Name) => Bounds,
): Record<Name, Estimate> {
  const seeds = experiments.map((settings) =>
    [...new Set(settings.flat().map(({ seed }) => seed))]
      .map((seed) => settings.map((runs) => runs.filter((run) => run.seed === seed)))
  );
  const settingsOf = (drawn: Run[][][][]) =>
    experiments.flatMap((settings, at) =>
      settings.map((_, setting) => drawn[at].flatMap((seed) => seed[setting]))
    );
  return bootstrapMany(seeds, (drawn) => statistics(settingsOf(drawn)), 1, resamples, boundsOf);
}
