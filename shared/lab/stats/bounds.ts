/** The values that a quantity can take, and intervals kept within them. */
import type { MetricSpec } from "../../engine/model.ts";
import type { Params } from "../../engine/params.ts";
import type { Estimate } from "../findings.ts";

export type Bounds = readonly [least: number, most: number];

export const UNBOUNDED: Bounds = [-Infinity, Infinity];
export const NOT_NEGATIVE: Bounds = [0, Infinity];
export const SHARE: Bounds = [0, 1];
export const CORRELATION: Bounds = [-1, 1];

/** The narrowest bounds that hold all of these. */
export function envelope(all: readonly Bounds[]): Bounds {
  return all.reduce(
    (a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])],
    all[0] ?? UNBOUNDED,
  );
}

/** The bounds of one quantity minus another. */
export function differenceBounds(a: Bounds, b: Bounds): Bounds {
  return [a[0] - b[1], a[1] - b[0]];
}

/** A metric's bounds in a world with these parameters. */
export function metricBounds({ least, most, range }: MetricSpec, params: Params): Bounds {
  const read = (bound?: number | string) => typeof bound === "string" ? params[bound] : bound;
  return [Number(read(least) ?? 0), Number(read(most) ?? range?.[1] ?? Infinity)];
}

/**
 * Cuts an interval off at the bounds. The true value lies within them, so coverage is unchanged.
 * A bound that an observed value passes by more than rounding does not hold, and cuts nothing: a
 * saved state may have more agents than its parameters say.
 */
export function bounded(
  estimate: Estimate,
  [least, most]: Bounds,
  observed: readonly number[] = [],
): Estimate {
  const { value, low, high } = estimate;
  if (value === null || low === undefined || high === undefined) return estimate;
  const holds = (bound: number, side: number) =>
    [value, ...observed].every((one) => side * (one - bound) <= 1e-6 * (1 + Math.abs(bound)));
  // What has a floor above zero is never negative, even where it starts below that floor.
  const floor = [least, Math.min(least, 0)].find((bound) => holds(bound, -1)) ?? -Infinity;
  return {
    value,
    low: Math.max(low, Math.min(floor, value)),
    high: holds(most, 1) ? Math.min(high, Math.max(most, value)) : high,
  };
}
