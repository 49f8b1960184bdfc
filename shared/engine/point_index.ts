import type { Agents, Floats } from "./agents.ts";
import type { NeighbourSums } from "./neighbour_sums.ts";

/** Points in a plane, by row. */
export interface PlanePoints {
  readonly count: number;
  readonly x: Floats;
  readonly y: Floats;
}

/** Answers "who is near this point?" with the same rows, in the same order, as testing them all. */
export interface RadiusSearch {
  /** The rows that the last `within` found. */
  readonly found: Int32Array;
  /**
   * Finds the rows strictly nearer than `radius` to one of `points`, other than that point itself,
   * in rising order, and returns their number. It takes a row and not coordinates, because a
   * fraction passed to a function that was not inlined is put on the heap.
   */
  within(points: PlanePoints, from: number, radius: number): number;
}

/** A search whose points may move one at a time, as a sequential update needs. */
export interface PointIndex extends RadiusSearch {
  /**
   * Files all the points anew. Points outside the rectangle are filed at its edge.
   *
   * @param reach The largest radius that will be asked for.
   */
  rebuild(points: PlanePoints, width: number, height: number, reach: number): void;
  /** Adds up what one of the agents that it has filed sees of the others, in row order. */
  survey(agents: Agents, from: number, out: NeighbourSums): void;
  /** Files one point again, after it has moved. */
  refile(row: number): void;
}

/** The cell that holds a position measured in cells, among `count`. */
export function clampCell(cells: number, count: number): number {
  return cells >= count ? count - 1 : cells > 0 ? cells | 0 : 0;
}

const INSERTION_SORT_LIMIT = 48;

/** Sorts the first `count` rows in place: by their keys if there are any, else by their numbers. */
export function sortRows(rows: Int32Array, count: number, keys?: Uint32Array): void {
  if (count > INSERTION_SORT_LIMIT) {
    return void rows.subarray(0, count).sort(keys && byKey(keys));
  }
  for (let i = 1; i < count; i++) {
    const row = rows[i];
    let at = i;
    for (; at > 0 && (keys ? keys[rows[at - 1]] > keys[row] : rows[at - 1] > row); at--) {
      rows[at] = rows[at - 1];
    }
    rows[at] = row;
  }
}

function byKey(keys: Uint32Array): (a: number, b: number) => number {
  return (a, b) => keys[a] - keys[b];
}
