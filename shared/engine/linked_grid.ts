import type { Agents } from "./agents.ts";
import type { NeighbourSums } from "./neighbour_sums.ts";
import { clampCell, type PlanePoints, type PointIndex, sortRows } from "./point_index.ts";

/** Cells grow until there are no more than this many per point, which bounds memory. */
const CELLS_PER_POINT = 4;

/** The index for many points: a uniform grid with a linked list of points in each cell. */
export class LinkedGrid implements PointIndex {
  found: Int32Array = new Int32Array(0);
  #points: PlanePoints = { count: 0, x: new Float64Array(0), y: new Float64Array(0) };
  #first = new Int32Array(0);
  #next = new Int32Array(0);
  #cell = new Int32Array(0);
  #columns = 1;
  #rows = 1;
  #scale = 0;

  rebuild(points: PlanePoints, width: number, height: number, reach: number): void {
    const side = Math.max(
      reach,
      Math.sqrt((width * height) / (CELLS_PER_POINT * points.count + 1)),
    );
    this.#points = points;
    this.#scale = 1 / side;
    this.#columns = Math.ceil(width / side);
    this.#rows = Math.ceil(height / side);
    const cells = this.#columns * this.#rows;
    if (cells > this.#first.length) this.#first = new Int32Array(cells + (cells >> 2));
    if (points.count >= this.found.length) {
      const length = points.count + (points.count >> 2) + 1;
      this.found = new Int32Array(length);
      this.#next = new Int32Array(length);
      this.#cell = new Int32Array(length);
    }
    this.#first.fill(-1, 0, cells);
    for (let row = points.count - 1; row >= 0; row--) this.#link(row, this.#cellOf(row));
  }

  refile(row: number): void {
    const from = this.#cell[row];
    const to = this.#cellOf(row);
    if (to === from) return;
    let before = this.#first[from];
    if (before === row) this.#first[from] = this.#next[row];
    else {
      while (this.#next[before] !== row) before = this.#next[before];
      this.#next[before] = this.#next[row];
    }
    this.#link(row, to);
  }

  within(points: PlanePoints, from: number, radius: number): number {
    const x = points.x[from];
    const y = points.y[from];
    const skip = points === this.#points ? from : -1;
    const { x: xs, y: ys } = this.#points;
    const first = this.#first;
    const next = this.#next;
    const found = this.found;
    const left = clampCell((x - radius) * this.#scale, this.#columns);
    const right = clampCell((x + radius) * this.#scale, this.#columns);
    const top = clampCell((y - radius) * this.#scale, this.#rows);
    const bottom = clampCell((y + radius) * this.#scale, this.#rows);
    const limit = radius * radius;
    let count = 0;
    for (let line = top; line <= bottom; line++) {
      for (let column = left; column <= right; column++) {
        for (let row = first[line * this.#columns + column]; row >= 0; row = next[row]) {
          const dx = xs[row] - x;
          const dy = ys[row] - y;
          found[count] = row;
          count += +(dx * dx + dy * dy < limit) & +(row !== skip);
        }
      }
    }
    sortRows(found, count);
    return count;
  }

  survey(agents: Agents, from: number, out: NeighbourSums): void {
    out.take(agents, from, this.found, 0, this.within(agents, from, out.radius));
  }

  #cellOf(row: number): number {
    return clampCell(this.#points.y[row] * this.#scale, this.#rows) * this.#columns +
      clampCell(this.#points.x[row] * this.#scale, this.#columns);
  }

  #link(row: number, cell: number): void {
    this.#cell[row] = cell;
    this.#next[row] = this.#first[cell];
    this.#first[cell] = row;
  }
}
