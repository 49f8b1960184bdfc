import { grown } from "../agents.ts";
import type { Box, PointCloud } from "../cell_grid.ts";
import { clamp, wrapped } from "../math.ts";
import { clampCell } from "../point_index.ts";
import type { Vector } from "../vector.ts";

/** Fewer pieces than this are as quickly tested one by one. */
const FEWEST_FILED = 12;
const CELLS_PER_PIECE = 4;
/** Covers the rounding of a position, as a share of the world's size. */
const SLACK = 1e-9;

/**
 * Lists the pieces that may reach a point, in the order of their rows. A sum over them therefore has
 * the same bits as one over all pieces. Each is filed in every cell that it reaches, seen from above.
 */
export class ReachGrid {
  /** The pieces that `aim` has found are `rowAt` each place from `start` to before `end`. */
  start = 0;
  end = 0;
  readonly #pieces: PointCloud;
  readonly #box: Box;
  #filed = false;
  #columns = 1;
  #lines = 1;
  #starts = new Int32Array(0);
  #rows = new Int32Array(0);

  constructor(pieces: PointCloud, box: Box) {
    this.#pieces = pieces;
    this.#box = box;
  }

  /** Files the pieces, which must then stay as they are until `clear`. */
  file(reach: number): void {
    const { count } = this.#pieces;
    const { width, height } = this.#box;
    this.#filed = count >= FEWEST_FILED;
    if (!this.#filed) return;
    reach += SLACK * Math.max(width, height, reach);
    const most = CELLS_PER_PIECE * count;
    const side = Math.max(reach, Math.sqrt((width * height) / most));
    this.#columns = clamp(Math.floor(width / side), 1, most);
    this.#lines = clamp(Math.floor(height / side), 1, most);
    const size = this.#columns * this.#lines + 2;
    if (size > this.#starts.length) this.#starts = new Int32Array(2 * size);
    const starts = this.#starts.fill(0, 0, size);
    this.#cover(reach, false);
    for (let cell = 2; cell < size; cell++) starts[cell] += starts[cell - 1];
    if (starts[size - 1] > this.#rows.length) this.#rows = grown(this.#rows, 2 * starts[size - 1]);
    this.#cover(reach, true);
  }

  /** From now on every piece is listed for every point. */
  clear(): void {
    this.#filed = false;
  }

  aim({ x, y }: Vector): this {
    if (this.#filed) {
      const { width, height } = this.#box;
      const line = this.#inside(Math.floor((y / height) * this.#lines), this.#lines);
      const column = this.#inside(Math.floor((x / width) * this.#columns), this.#columns);
      this.start = this.#starts[line * this.#columns + column];
      this.end = this.#starts[line * this.#columns + column + 1];
    } else {
      this.start = 0;
      this.end = this.#pieces.count;
    }
    return this;
  }

  rowAt(place: number): number {
    return this.#filed ? this.#rows[place] : place;
  }

  /** One pass of a counting sort: it counts each cell's pieces, or else enters them. */
  #cover(reach: number, enter: boolean): void {
    const { count, x, y } = this.#pieces;
    const { width, height } = this.#box;
    const columns = this.#columns, lines = this.#lines, starts = this.#starts, rows = this.#rows;
    for (let row = 0; row < count; row++) {
      const left = Math.floor(((x[row] - reach) / width) * columns);
      const top = Math.floor(((y[row] - reach) / height) * lines);
      const across = this.#span(left, Math.floor(((x[row] + reach) / width) * columns), columns);
      const down = this.#span(top, Math.floor(((y[row] + reach) / height) * lines), lines);
      const firstColumn = this.#inside(left, columns);
      for (let j = 0, line = this.#inside(top, lines); j < down; j++) {
        for (let i = 0, column = firstColumn; i < across; i++) {
          const cell = line * columns + column;
          if (enter) rows[starts[cell + 1]++] = row;
          else starts[cell + 2]++;
          if (++column === columns) column = 0;
        }
        if (++line === lines) line = 0;
      }
    }
  }

  /** How many different cells of an axis lie from one index to another. */
  #span(first: number, last: number, cells: number): number {
    if (this.#box.periodic) return Math.min(cells, last - first + 1);
    return this.#inside(last, cells) - this.#inside(first, cells) + 1;
  }

  /** An index beyond the box wraps, or else belongs to the cell at its edge. */
  #inside(index: number, cells: number): number {
    return this.#box.periodic ? wrapped(index, cells) : clampCell(index, cells);
  }
}
