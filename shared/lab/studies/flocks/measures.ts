/** The statistics that only these studies need. One that is undefined is NaN. */
import type { Box, PointCloud } from "../../../engine/cell_grid.ts";
import { log } from "../../../engine/math.ts";
import { linearFit, mean } from "../../stats/mod.ts";

/** A curve's points, in the order of x. */
export type Points = readonly (readonly [x: number, y: number])[];

/**
 * Binder's cumulant, 1 - <φ⁴>/(3<φ²>²). It is 2/3 for an order that holds steady, and 1/3 for the
 * length of a sum of many random headings in a plane.
 */
export function binder(orders: readonly number[]): number {
  const squares = orders.map((order) => order * order);
  const second = mean(squares);
  return 1 - mean(squares.map((square) => square * square)) / (3 * second * second);
}

/** How many points lie in each square of a tiling. The side must divide the box's. */
export function cellCounts(
  { count, x, y }: PointCloud,
  { width, height }: Box,
  side: number,
): number[] {
  const [columns, rows] = [width / side, height / side];
  const counts = new Array<number>(columns * rows).fill(0);
  for (let i = 0; i < count; i++) {
    counts[(Math.floor(y[i] / side) % rows) * columns + (Math.floor(x[i] / side) % columns)]++;
  }
  return counts;
}

/** The exponent of the power law that fits best, on logarithmic axes. */
export function exponentOf(points: Points): number {
  return linearFit(points.map(([x]) => log(x)), points.map(([, y]) => log(y))).slope;
}

/** The height of a curve at x, on the straight line between its neighbours. */
export function heightAt(points: Points, x: number): number {
  const after = points.findIndex(([at]) => at >= x);
  if (after < 0 || points[0][0] > x) return NaN;
  if (after === 0) return points[0][1];
  const [[x0, y0], [x1, y1]] = [points[after - 1], points[after]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** The x at which a curve falls through a level for the last time. */
export function fallsThrough(points: Points, level: number): number {
  const last = points.findLastIndex(([, y], i) => y >= level && points[i + 1]?.[1] < level);
  if (last < 0) return NaN;
  const [[x0, y0], [x1, y1]] = [points[last], points[last + 1]];
  return x0 + ((x1 - x0) * (y0 - level)) / (y0 - y1);
}

/** The most that a curve falls for each unit of x, between two neighbouring points. */
export function steepestFall(points: Points): number {
  const falls = points.slice(1).map(([x, y], i) => (points[i][1] - y) / (x - points[i][0]));
  return falls.length === 0 ? NaN : Math.max(...falls);
}
