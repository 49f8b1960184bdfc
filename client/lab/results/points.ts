/** What the chart of runs draws, worked out from their rows. */
import type { Cell, Row } from "../../../shared/lab/findings.ts";
import { marginalMeans, type Sampling } from "../../../shared/lab/sweep/analysis.ts";
import type { View } from "../plans/plan.ts";

export type Mean = Readonly<Record<"x" | "series" | "value" | "low" | "high", Cell>>;

/** With more values than this, a column is shown as a range and not value by value. */
export const MAX_SERIES = 10;

function compareCells(a: Cell, b: Cell): number {
  return typeof a === "number" && typeof b === "number" ? a - b : `${a}`.localeCompare(`${b}`);
}

/** A column's distinct values, in rising order. */
export function levelsOf(rows: readonly Row[], column: string): Cell[] {
  return [...new Set(rows.map((row) => row[column]))].sort(compareCells);
}

/**
 * The mean at each x of each series, with the interval that a report gives it. None if no two runs
 * share one, as in a hypercube.
 */
export function meansOf(rows: readonly Row[], { x, y, colour }: View, sampling: Sampling): Mean[] {
  const means = marginalMeans(rows, colour === "" ? [x] : [x, colour], y, sampling);
  if (means.length === rows.length) return [];
  return means.map((mean) => ({
    x: mean[x],
    series: mean[colour] ?? null,
    value: mean[y],
    low: mean[`${y}_low`],
    high: mean[`${y}_high`],
  })).sort((a, b) => compareCells(a.x, b.x));
}

/**
 * The row that an arrow key leads to. Up and down go through the runs in order, and left and right
 * to the nearest in height at the next x.
 */
export function stepFrom(rows: readonly Row[], { x, y }: View, from: Row | null, key: string): Row {
  const height = (row: Row) => row[y] as number;
  const order = [...rows].sort((a, b) => compareCells(a[x], b[x]) || height(a) - height(b));
  const at = from === null ? -1 : order.indexOf(from);
  if (key === "End") return order.at(-1)!;
  if (key === "Home" || at < 0) return order[0];
  if (key === "ArrowUp" || key === "ArrowDown") {
    return order[at + (key === "ArrowUp" ? 1 : -1)] ?? order[at];
  }
  const beyond = key === "ArrowRight" ? order.slice(at) : order.slice(0, at).reverse();
  const next = beyond.find((row) => row[x] !== order[at][x]) ?? order[at];
  if (next === order[at]) return next;
  const gap = (row: Row) => Math.abs(height(row) - height(order[at]));
  return beyond.filter((row) => row[x] === next[x]).reduce((a, b) => gap(b) < gap(a) ? b : a);
}
