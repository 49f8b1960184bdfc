import type { Floats } from "./agents.ts";
import { GridAxis } from "./grid_axis.ts";
import type { Space } from "./model.ts";
import type { Vector } from "./vector.ts";

/** Points in two dimensions or, with `z`, in three. */
export interface PointCloud {
  readonly count: number;
  readonly x: Floats;
  readonly y: Floats;
  readonly z?: Floats;
}

export type Box = Pick<Space, "width" | "height" | "depth" | "periodic">;

/** Cells grow until there are no more than this many per point, which bounds memory. */
const CELLS_PER_POINT = 4;
/** The least cell size, for points that all but coincide. */
const LEAST_SIDE = 1e-6;

/**
 * Radius and k-nearest search over points that stand still, in 2-D or 3-D, bounded or periodic.
 * Points are counting-sorted by cell, so a row of cells is one contiguous run. The cells cover only
 * the part of the box that holds points, so a small flock in a large world gets small cells. Points
 * outside a bounded box are filed at its edge and are found like any other.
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
  /** The offsets to them, after a search by radius. */
  dx: Float64Array = new Float64Array(0);
  dy: Float64Array = new Float64Array(0);
  dz: Float64Array = new Float64Array(0);
  /** All rows, cell by cell. Searching around them in this order is kind to the cache. */
  order: Int32Array = new Int32Array(0);
  /** How many points are filed. */
  count = 0;
  #side = 1;
  #usualRadius = 0;
  #radius = 0;
  #start = new Int32Array(0);
  #x = new Float64Array(0);
  #y = new Float64Array(0);
  #z = new Float64Array(0);
  readonly #across = new GridAxis();
  readonly #down = new GridAxis();
  readonly #up = new GridAxis();

  /**
   * Files every `stride`th row from `first`: all the points, or one group of those dealt in turn.
   *
   * @param side The cell size to aim for: the usual search radius, or 0 to go by density.
   */
  rebuild(points: PointCloud, box: Box, side: number, first = 0, stride = 1): void {
    const across = this.#across;
    const down = this.#down;
    const up = this.#up;
    const count = this.count = Math.max(0, Math.ceil((points.count - first) / stride));
    across.fit(points.x, first, stride, count, box.width, box.periodic);
    down.fit(points.y, first, stride, count, box.height, box.periodic);
    up.fit(points.z, first, stride, count, box.depth, box.periodic);
    const most = side > 0 ? CELLS_PER_POINT * count + 1 : count / 2 + 1;
    this.#usualRadius = side;
    side = Math.max(side, Math.max(across.extent, down.extent, up.extent) / most, LEAST_SIDE);
    // Growing by steps needs no cube root, whose last bits differ between runtimes.
    while (across.cellsAt(side) * down.cellsAt(side) * up.cellsAt(side) > most) side *= 1.25;
    this.#side = side;
    across.divide(side);
    down.divide(side);
    up.divide(side);
    const cells = across.cells * down.cells * up.cells;
    this.#reserve(count, cells);

    const start = this.#start.fill(0, 0, cells + 2);
    const cellOf = this.found;
    for (let i = 0; i < count; i++) {
      cellOf[i] = (up.cell[i] * down.cells + down.cell[i]) * across.cells + across.cell[i];
      start[cellOf[i] + 2]++;
    }
    for (let cell = 2; cell < cells + 2; cell++) start[cell] += start[cell - 1];
    for (let i = 0; i < count; i++) {
      const at = start[cellOf[i] + 1]++;
      this.order[at] = first + i * stride;
      this.#x[at] = across.values[i];
      this.#y[at] = down.values[i];
      this.#z[at] = up.values[i];
    }
  }

  /**
   * Finds the points strictly nearer than `radius`, each once, cell by cell, and returns their
   * number. In a periodic box distances are to the nearest image. Pass 0 for `z` in 2-D.
   */
  within(x: number, y: number, z: number, radius: number): number {
    this.#aim(x, y, z);
    this.#radius = radius;
    return this.#search();
  }

  /**
   * `within` for a step's inner loop, with the `side` given to `rebuild` as the radius. It takes no
   * fractions, which are put on the heap when passed to a function that was not inlined.
   */
  around(point: Vector): number {
    this.#aim(point.x, point.y, point.z);
    this.#radius = this.#usualRadius;
    return this.#search();
  }

  /**
   * Finds the `k` nearest points at any distance, nearest first and the lower row first on a tie,
   * and returns their number: fewer only if there are no more.
   *
   * @param skip A row to leave out, such as the searcher's own, or -1.
   */
  nearest(x: number, y: number, z: number, k: number, skip = -1): number {
    this.#aim(x, y, z);
    return this.#nearest(k, skip);
  }

  #aim(x: number, y: number, z: number): void {
    this.#across.from = x;
    this.#down.from = y;
    this.#up.from = z;
  }

  #search(): number {
    const across = this.#across;
    const down = this.#down;
    const up = this.#up;
    across.radius = down.radius = up.radius = this.#radius;
    across.cover();
    down.cover();
    up.cover();
    const beyond = across.first + across.span - across.cells;
    const end = Math.min(across.first + across.span, across.cells);
    let count = 0;
    for (let k = 0; k < up.span; k++) {
      const sheet = up.covered(k) * down.cells;
      for (let j = 0; j < down.span; j++) {
        const line = (sheet + down.covered(j)) * across.cells;
        count = this.#scan(line + across.first, line + end, count);
        if (beyond > 0) count = this.#scan(line, line + beyond, count);
      }
    }
    return count;
  }

  #nearest(k: number, skip: number): number {
    const wanted = Math.min(this.count, skip < 0 ? k : k + 1);
    let count = 0;
    for (this.#radius = this.#side; count < wanted && this.#radius < Infinity; this.#radius *= 2) {
      count = this.#search();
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

  /** Appends the points in range from a run of cells. Each is written, and kept by being counted. */
  #scan(fromCell: number, toCell: number, count: number): number {
    const { found, squares, order, dx, dy, dz } = this;
    const xs = this.#x, ys = this.#y, zs = this.#z;
    const across = this.#across, down = this.#down, up = this.#up;
    const x = across.from, y = down.from, z = up.from;
    const seam = across.seam || down.seam || up.seam;
    const limit = this.#radius * this.#radius;
    for (let at = this.#start[fromCell], end = this.#start[toCell]; at < end; at++) {
      let toX = xs[at] - x, toY = ys[at] - y, toZ = zs[at] - z;
      if (seam) {
        toX = across.shorten(toX);
        toY = down.shorten(toY);
        toZ = up.shorten(toZ);
      }
      const square = toX * toX + toY * toY + toZ * toZ;
      found[count] = order[at];
      squares[count] = square;
      dx[count] = toX;
      dy[count] = toY;
      dz[count] = toZ;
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
    this.dx = new Float64Array(length);
    this.dy = new Float64Array(length);
    this.dz = new Float64Array(length);
    this.#x = new Float64Array(length);
    this.#y = new Float64Array(length);
    this.#z = new Float64Array(length);
  }
}
