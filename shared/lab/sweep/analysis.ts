/** What is worked out from a sweep's runs. `runs` has a list of rows for each setting. */
import type { Cell, Estimate, Row } from "../findings.ts";
import { type Bounds, envelope, metricBounds, UNBOUNDED } from "../stats/bounds.ts";
import { criticalCorrelation, elasticityEstimate, prcc } from "../stats/mod.ts";
import { finite, mean, meanEstimate, present } from "../stats/summary.ts";
import { metricColumn, type SweepPlan } from "./plan.ts";

export type Runs = readonly (readonly Row[])[];

export function metricColumns(plan: SweepPlan): string[] {
  return plan.info.metrics.map(({ name }) => metricColumn(plan, name));
}

/** The bounds of a metric's column, over the settings of some runs. */
export function columnBounds(plan: SweepPlan, rows: readonly Row[], column: string): Bounds {
  const spec = plan.info.metrics.find(({ name }) => metricColumn(plan, name) === column);
  if (spec === undefined) return UNBOUNDED;
  const named = [spec.least, spec.most].filter((bound) => typeof bound === "string");
  const paramsOf = (row: Row) =>
    Object.fromEntries(named.map((name) => [name, row[name] ?? plan.fixed[name]]));
  return envelope(rows.map((row) => metricBounds(spec, paramsOf(row))));
}

export function isNumeric({ info }: SweepPlan, factor: string): boolean {
  return info.params[factor].kind !== "choice";
}

export function groupBy<One>(rows: readonly One[], keyOf: (row: One) => Cell): One[][] {
  const groups = new Map<Cell, One[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(row);
  }
  return [...groups.values()];
}

const valuesOf = (rows: readonly Row[], column: string) => present(rows.map((row) => row[column]));

function cellsOf(column: string, { value, low, high }: Estimate): Row {
  return { [column]: value, [`${column}_low`]: finite(low), [`${column}_high`]: finite(high) };
}

/** For each setting that has a run, the means over its seeds with their intervals. */
export function settingMeans(plan: SweepPlan, runs: Runs, columns: readonly string[]): Row[] {
  return plan.settings.flatMap(({ params, label, seed }, i) =>
    runs[i].length === 0 ? [] : [Object.assign(
      { setting: i + 1, ...params, runs: runs[i].length },
      label === undefined ? {} : { label },
      seed === undefined ? {} : { seed },
      ...columns.map((column) =>
        cellsOf(
          column,
          meanEstimate(valuesOf(runs[i], column), columnBounds(plan, runs[i], column)),
        )
      ),
    )]
  );
}

/** What the interval of a mean over some rows depends on, besides their values. */
export interface Sampling {
  /** The column, such as `seed`, whose rows of one value are not independent, and count once. */
  readonly unit: string;
  boundsOf(rows: readonly Row[], column: string): Bounds;
}

export function sweepSampling(plan: SweepPlan): Sampling {
  return { unit: "seed", boundsOf: (rows, column) => columnBounds(plan, rows, column) };
}

/** A mean for each combination of some factors, over all the others. */
export function marginalMeans(
  rows: readonly Row[],
  by: readonly string[],
  column: string,
  { unit, boundsOf }: Sampling,
): Row[] {
  return groupBy(rows, (row) => by.map((name) => row[name]).join()).map((group) => {
    const units = groupBy(group, (row) => row[unit]).map((same) => mean(valuesOf(same, column)));
    const factors = Object.fromEntries(by.map((name) => [name, group[0][name]]));
    return { ...factors, ...cellsOf(column, meanEstimate(units, boundsOf(group, column))) };
  });
}

/** One at a time: the indices of the baseline and of the settings that move only this factor. */
export function settingsAlong({ settings, factors }: SweepPlan, factor: string): number[] {
  const base = settings[0].params;
  // A choice may bring other defaults with it, so its settings can differ in those too.
  const moved = (i: number) => {
    const differing = factors.filter((name) => settings[i].params[name] !== base[name]);
    return differing.find((name) => typeof base[name] === "string") ?? differing[0];
  };
  return settings.map((_, i) => i).filter((i) => i === 0 || moved(i) === factor);
}

/** Each numeric factor's elasticity between the values next to the baseline, paired by seed. */
export function elasticities(plan: SweepPlan, runs: Runs, metric: string): Row[] {
  return plan.factors.filter((name) => isNumeric(plan, name)).map((parameter) => {
    const x = (i: number) => plan.settings[i].params[parameter] as number;
    const along = settingsAlong(plan, parameter).filter((i) => i === 0 || x(i) > 0)
      .sort((a, b) => x(a) - x(b));
    const at = along.indexOf(0);
    const [below, above] = [along[at - 1] ?? 0, along[at + 1] ?? 0];
    const higher = new Map(runs[above].map((row) => [row.seed, row[metric]]));
    const pairs = runs[below].map((row) => present([row[metric], higher.get(row.seed)]))
      .filter((pair) => pair.length === 2 && x(below) > 0 && below !== above);
    const { value, low, high } = elasticityEstimate(pairs, x(below), x(above));
    const span = { from: x(below), to: x(above), fromSetting: below + 1, toSetting: above + 1 };
    return {
      setting: 1,
      metric,
      parameter,
      ...span,
      elasticity: value,
      low: finite(low),
      high: finite(high),
    };
  });
}

/** Each numeric factor's partial rank correlation with the points' means, and its 1% threshold. */
export function rankCorrelations(plan: SweepPlan, runs: Runs, metric: string): Row[] {
  const factors = plan.factors.filter((name) => isNumeric(plan, name));
  const known = settingMeans(plan, runs, [metric]).filter((row) => row[metric] !== null);
  // With few whole numbers to draw from, points coincide. Those are the same runs, and count once.
  const means = groupBy(known, (row) => plan.factors.map((name) => row[name]).join())
    .map(([first]) => first);
  const points = means.length;
  const values = prcc(factors.map((name) => valuesOf(means, name)), valuesOf(means, metric));
  const enough = points > factors.length + 1;
  const critical = enough ? finite(criticalCorrelation(points, factors.length)) : null;
  return factors.map((parameter, i) => (
    { metric, parameter, prcc: finite(values[i]), critical, points }
  ));
}
