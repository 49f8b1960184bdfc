/** How the effect of one factor depends on another. */
import type { Cell, Row } from "../findings.ts";
import { formatNumber } from "../report/format.ts";
import { mean } from "../stats/summary.ts";
import { groupBy } from "./analysis.ts";

/** The most values that are drawn as they are. A factor with more is cut into `CLASSES` ranges. */
const [MOST_LINES, CLASSES] = [6, 3];
/** Pairs are looked for among this many factors: those with the largest effects of their own. */
const MOST_FACTORS = 8;

export interface Interaction {
  /** The factor along the axis, and the one with a line for each of its values or ranges. */
  readonly x: string;
  readonly series: string;
  /** The runs, with a range in place of a value where a factor has too many. */
  readonly rows: readonly Row[];
  /** The factors that are in ranges. */
  readonly classed: readonly string[];
}

/** For each value of a factor, the range that holds it. The ranges have about as many values each. */
function rangesOf(rows: readonly Row[], factor: string): Map<Cell, readonly number[]> | undefined {
  const values = [...new Set(rows.map((row) => row[factor]))];
  if (values.length <= MOST_LINES || typeof values[0] !== "number") return undefined;
  const sorted = (values as number[]).sort((a, b) => a - b);
  const edge = (at: number) => Math.round((at * sorted.length) / CLASSES);
  const ranges = Array.from({ length: CLASSES }, (_, at) => sorted.slice(edge(at), edge(at + 1)));
  return new Map(ranges.flatMap((range) => range.map((value) => [value, range] as const)));
}

/** The sum of squares of a column that lies between groups. */
function between(values: readonly number[], keys: readonly Cell[]): number {
  const whole = mean(values);
  return groupBy(values.map((_, at) => at), (at) => keys[at]).reduce((sum, group) => {
    const offset = mean(group.map((at) => values[at])) - whole;
    return sum + group.length * offset * offset;
  }, 0);
}

/**
 * The pairs of factors that interact most, the strongest first: by the sum of squares between the
 * cells of a pair that its two main effects leave.
 *
 * @param crossed Whether every combination was run, so that the axis can keep all its values.
 */
export function strongestInteractions(
  runs: readonly Row[],
  factors: readonly string[],
  column: string,
  crossed: boolean,
  most: number,
): Interaction[] {
  const rows = runs.filter((row) => typeof row[column] === "number");
  if (rows.length === 0) return [];
  const values = rows.map((row) => row[column] as number);
  const moving = factors.map((name) => {
    const ranges = rangesOf(rows, name);
    const keys = rows.map((row) => ranges ? ranges.get(row[name])![0] : row[name]);
    const levels = new Set(rows.map((row) => row[name])).size;
    const numeric = typeof keys[0] === "number";
    return { name, ranges, keys, levels, numeric, effect: between(values, keys) };
  }).filter(({ levels }) => levels > 1).sort((a, b) => b.effect - a.effect).slice(0, MOST_FACTORS);
  const pairs = moving.flatMap((a, at) =>
    moving.slice(at + 1).flatMap((b) => {
      const cells = a.keys.map((key, row) => `${key},${b.keys[row]}`);
      // Factors that move together have no more cells than either has alone.
      if (new Set(cells).size <= Math.max(new Set(a.keys).size, new Set(b.keys).size)) return [];
      const [x, series] = [a, b].sort((p, q) => +q.numeric - +p.numeric || q.levels - p.levels);
      return [{ x, series, size: between(values, cells) - a.effect - b.effect }];
    })
  );
  return pairs.sort((a, b) => b.size - a.size).slice(0, most).map(({ x, series }) => {
    const along = crossed ? undefined : x.ranges;
    const middles = new Map([...new Set(along?.values())].map((range) => [range, mean(range)]));
    const classOf = (row: Row): Row => {
      const range = series.ranges?.get(row[series.name]);
      return {
        ...row,
        ...along && { [x.name]: middles.get(along.get(row[x.name])!)! },
        ...range &&
          { [series.name]: `${formatNumber(range[0], 3)} to ${formatNumber(range.at(-1)!, 3)}` },
      };
    };
    const order = (a: Row, b: Row) => Number(a[series.name]) - Number(b[series.name]) || 0;
    return {
      x: x.name,
      series: series.name,
      rows: rows.toSorted(order).map(classOf),
      classed: [...along ? [x.name] : [], ...series.ranges ? [series.name] : []],
    };
  });
}
