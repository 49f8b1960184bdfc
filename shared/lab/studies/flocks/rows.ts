/** Picks from and sums up a tidy table of runs. */
import type { Estimate, Row } from "../../findings.ts";
import {
  bootstrapBySeed,
  type Bounds,
  mean,
  meanEstimate,
  NOT_NEGATIVE,
  present,
  RESAMPLES,
  SHARE,
  UNBOUNDED,
} from "../../stats/mod.ts";
import type { Points } from "./measures.ts";

export type Rows = readonly Row[];

/** The bounds of the measured columns that have any. */
const BOUNDS: Readonly<Record<string, Bounds>> = {
  polarization: SHARE,
  flockPolarization: SHARE,
  angularMomentum: SHARE,
  binder: [-Infinity, 2 / 3],
  spread: NOT_NEGATIVE,
  susceptibility: NOT_NEGATIVE,
  sdCount: NOT_NEGATIVE,
};

export function where(rows: Rows, wanted: Row): Row[] {
  const cells = Object.entries(wanted);
  return rows.filter((row) => cells.every(([column, value]) => row[column] === value));
}

export function valuesOf(rows: Rows, column: string): number[] {
  return present(rows.map((row) => row[column]));
}

/** The rows that agree in some columns, in the order in which they first appear. */
export function groupsOf(rows: Rows, ...columns: string[]): Row[][] {
  const keyOf = (row: Row) => JSON.stringify(columns.map((column) => row[column]));
  return [...Map.groupBy(rows, keyOf).values()];
}

/** A column's mean over the rows that match, with its interval. */
export function estimateOf(rows: Rows, column: string, wanted: Row = {}): Estimate {
  return meanEstimate(valuesOf(where(rows, wanted), column), BOUNDS[column]);
}

/** A row for each setting: a column's mean over the seeds, and the ends of its interval. */
export function overSeeds(rows: Rows, by: string[], column: string): Row[] {
  return groupsOf(rows, ...by).map((group) => {
    const { value, low = null, high = null } = estimateOf(group, column);
    const setting = Object.fromEntries(by.map((name) => [name, group[0][name]]));
    return { ...setting, runs: group.length, [column]: value, low, high };
  });
}

/** The mean of one column at each value of another. */
export function pointsOf(rows: Rows, x: string, y: string): Points {
  return [...Map.groupBy(rows, (row) => row[x] as number)]
    .map(([at, group]) => [at, mean(valuesOf(group, y))] as const)
    .sort(([a], [b]) => a - b);
}

/** Statistics of some mean curves. Their intervals come from resampling whole seeds. */
export function ofCurves<Name extends string>(
  curves: readonly Rows[],
  [x, y]: readonly [string, string],
  statistics: (...curves: Points[]) => Record<Name, number>,
  bounds: Partial<Record<NoInfer<Name>, Bounds>> = {},
): Record<Name, Estimate> {
  return bootstrapBySeed(
    [curves],
    (drawn) => statistics(...drawn.map((rows) => pointsOf(rows, x, y))),
    RESAMPLES,
    (name) => bounds[name] ?? UNBOUNDED,
  );
}

/** The stages of a loop by their `direction`. The one at the turn is on both ways. */
export function bothWays(rows: Rows): Row[] {
  const turn = Math.max(...valuesOf(rows, "stage")) / 2;
  return rows.flatMap((row) => [
    ...(Number(row.stage) <= turn ? [{ ...row, direction: "rising" }] : []),
    ...(Number(row.stage) >= turn ? [{ ...row, direction: "falling" }] : []),
  ]);
}
