import type { Floats } from "./agents.ts";
import type { Space } from "./model.ts";
import { clampCell } from "./point_index.ts";

/** Points in two dimensions or, with `z`, in three. */
export interface Cloud {
  readonly count: number;
  readonly x: Floats;
  readonly y: Floats;
  readonly z?: Floats;
}

export type Box = Pick<Space, "width" | "height" | "depth" | "periodic">;

/** Cells grow until there are no more than this many per point, which bounds memory. */
const CELLS_PER_POINT = 4;

/** One dimension of a grid. */
class Axis {
  cells = 1;
  /** Cells per unit of length. */
  scale = 0;
  /** The length after which it repeats, or 0. */
  period = 0;
  /** The cells that the last `cover` chose: `span` of them from `first`, wrapping if periodic. */
  first = 0;
  span = 1;

  divide(length: number, side: number, periodic: boolean): void {
    this.cells = Math.max(1, Math.floor(length / side));
    this.scale = length > 0 ? this.cells / length : 0;
    this.period = periodic ? length : 0;
  }

  cellOf(position: number): number {
    if (this.period === 0) return clampCell(position * this.scale, this.cells);
    return this.#wrap(Math.floor(position * this.scale));
  }

  /** Chooses the cells that reach from `position` to `radius` on both sides, each only once. */
  cover(position: number, radius: number): void {
    if (this.period === 0) {
      this.first = this.cellOf(position - radius);
      this.span = this.cellOf(position + radius) - this.first + 1;
    } else {
      const low = Math.floor((position - radius) * this.scale);
      this.span = Math.min(this.cells, Math.floor((position + radius) * this.scale) - low + 1);
      this.first = this.span === this.cells ? 0 : this.#wrap(low);
    }
  }

  /** The shortest image of a difference. */
  shorten(difference: number): number {
    return this.period === 0
      ? difference
      : difference - this.period * Math.round(difference / this.period);
  }

  #wrap(cell: number): number {
    return ((cell % this.cells) + this.cells) % this.cells;
  }
}

/**
 * Radius and k-nearest search over points that stand still, in 2-D or 3-D, bounded or periodic.
 * Points are counting-sorted by cell, so a row of cells is one contiguous run. Points outside a
 * bounded box are filed at its edge and are found like any other.
 *
 * @example
 * const grid = new CellGrid();
 * grid.rebuild(points, { width: 100, height: 100, depth: 0, periodic: true }, 5);
 * const count = grid.nearest(points.x[0], points.y[0], 0, 7, 0); // rows are in grid.found
 */
export class CellGrid {
  /** The rows that the last search found. */
  found: Int32Array = new Int32Array(0);
  /** Their squared distances. */
  squares: Float64Array = new Float64Array(0);
  /** All rows, cell by cell. Searching around them in this order is kind to the cache. */
  order: Int32Array = new Int32Array(0);
  #count = 0;
  #side = 1;
  #start = new Int32Array(0);
  #x = new Float64Array(0);
  #y = new Float64Array(0);
  #z = new Float64Array(0);
  readonly #across = new Axis();
  readonly #down = new Axis();
  readonly #up = new Axis();

  /** @param side The cell size to aim for: the usual search radius, or 0 to go by density. */
  rebuild(points: Cloud, box: Box, side: number): void {
    const { count, x, y, z } = points;
    const depth = z === undefined ? 0 : box.depth;
    const volume = box.width * box.height * (depth || 1);
    const dense = side > 0 ? CELLS_PER_POINT * count + 1 : count / 2 + 1;
    side ||= Math.min(box.width, box.height) / dense;
    // Growing by steps needs no cube root, whose last bits differ between runtimes.
    while (side * side * (depth > 0 ? side : 1) * dense < volume) side *= 1.25;
    this.#side = side;
    this.#count = count;
    this.#across.divide(box.width, side, box.periodic);
    this.#down.divide(box.height, side, box.periodic);
    this.#up.divide(depth, side, box.periodic);
    const cells = this.#across.cells * this.#down.cells * this.#up.cells;
    this.#reserve(count, cells);

    const start = this.#start.fill(0, 0, cells + 2);
    const cellOf = this.found;
    for (let row = 0; row < count; row++) {
      const sheet = z === undefined ? 0 : this.#up.cellOf(z[row]);
      const line = sheet * this.#down.cells + this.#down.cellOf(y[row]);
      cellOf[row] = line * this.#across.cells + this.#across.cellOf(x[row]);
      start[cellOf[row] + 2]++;
    }
    for (let cell = 2; cell < cells + 2; cell++) start[cell] += start[cell - 1];
    for (let row = 0; row < count; row++) {
      const at = start[cellOf[row] + 1]++;
      this.order[at] = row;
      this.#x[at] = x[row];
      this.#y[at] = y[row];
      this.#z[at] = z === undefined ? 0 : z[row];
    }
  }

  /**
   * Finds the points strictly nearer than `radius`, each once, cell by cell, and returns their
   * number. In a periodic box distances are to the nearest image. Pass 0 for `z` in 2-D.
   */
  within(x: number, y: number, z: number, radius: number): number {
    const across = this.#across;
    const down = this.#down;
    const up = this.#up;
    across.cover(x, radius);
    down.cover(y, radius);
    up.cover(z, radius);
    const beyond = across.first + across.span - across.cells;
    const end = Math.min(across.first + across.span, across.cells);
    const limit = radius * radius;
    let count = 0;
    for (let k = 0; k < up.span; k++) {
      const sheet = (up.first + k) % up.cells;
      for (let j = 0; j < down.span; j++) {
        const line = (sheet * down.cells + (down.first + j) % down.cells) * across.cells;
        count = this.#scan(line + across.first, line + end, x, y, z, limit, count);
        if (beyond > 0) count = this.#scan(line, line + beyond, x, y, z, limit, count);
      }
    }
    return count;
  }

  /**
   * Finds the `k` nearest points at any distance, nearest first and the lower row first on a tie,
   * and returns their number: fewer only if there are no more.
   *
   * @param skip A row to leave out, such as the searcher's own, or -1.
   */
  nearest(x: number, y: number, z: number, k: number, skip = -1): number {
    const wanted = Math.min(this.#count, skip < 0 ? k : k + 1);
    let count = 0;
    for (let radius = this.#side; count < wanted && radius < Infinity; radius *= 2) {
      count = this.within(x, y, z, radius);
    }
    const { found, squares } = this;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const row = found[i];
      const square = squares[i];
      if (row === skip) continue;
      let at = kept;
      while (
        at > 0 && (squares[at - 1] > square || (squares[at - 1] === square && found[at - 1] > row))
      ) {
        if (at < k) {
          found[at] = found[at - 1];
          squares[at] = squares[at - 1];
        }
        at--;
      }
      if (at >= k) continue;
      found[at] = row;
      squares[at] = square;
      if (kept < k) kept++;
    }
    return kept;
  }

  #scan(
    fromCell: number,
    toCell: number,
    x: number,
    y: number,
    z: number,
    limit: number,
    count: number,
  ): number {
    const { found, squares, order } = this;
    for (let at = this.#start[fromCell], end = this.#start[toCell]; at < end; at++) {
      const dx = this.#across.shorten(this.#x[at] - x);
      const dy = this.#down.shorten(this.#y[at] - y);
      const dz = this.#up.shorten(this.#z[at] - z);
      const square = dx * dx + dy * dy + dz * dz;
      found[count] = order[at];
      squares[count] = square;
      count += +(square < limit);
    }
    return count;
  }

  #reserve(count: number, cells: number): void {
    if (cells + 2 > this.#start.length) this.#start = new Int32Array(cells + (cells >> 2) + 2);
    if (count < this.found.length) return;
    const length = count + (count >> 2) + 1;
    this.found = new Int32Array(length);
    this.order = new Int32Array(length);
    this.squares = new Float64Array(length);
    this.#x = new Float64Array(length);
    this.#y = new Float64Array(length);
    this.#z = new Float64Array(length);
  }
}
