import type { Floats } from "./agents.ts";
import { clamp, wrapped } from "./math.ts";
import { clampCell } from "./point_index.ts";

/** One dimension of a `CellGrid`. Its cells cover the stretch that holds points. */
export class GridAxis {
  /** The coordinate of each point, within the period if there is one, and its cell. */
  values: Float64Array = new Float64Array(0);
  cell: Int32Array = new Int32Array(0);
  /** The length of the stretch, and the number of cells in it. */
  extent = 0;
  cells = 1;
  /** The search that `cover` is to serve. */
  from = 0;
  radius = 0;
  /** The cells that it chose: `span` of them from `first`, wrapping if periodic. */
  first = 0;
  span = 1;
  /** Whether that search reaches over the end of the period. */
  seam = false;
  #count = 0;
  #low = 0;
  /** Cells per unit of length. */
  #scale = 0;
  /** The length after which it repeats, or 0. */
  #period = 0;

  /** Takes `count` coordinates, every `stride`th from `first`. With no column they are all 0. */
  fit(
    column: Floats | undefined,
    first: number,
    stride: number,
    count: number,
    length: number,
    periodic: boolean,
  ): void {
    if (count > this.values.length) {
      this.values = new Float64Array(count + (count >> 2));
      this.cell = new Int32Array(this.values.length);
    }
    const period = this.#period = periodic && column ? length : 0;
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < count; i++) {
      const value = this.values[i] = column ? wrapped(column[first + i * stride], period) : 0;
      if (value < low) low = value;
      if (value > high) high = value;
    }
    this.#count = count;
    this.#low = clamp(low, 0, length);
    this.extent = clamp(high, this.#low, length) - this.#low;
  }

  /** How many cells no smaller than `side` there is room for, and at least one. */
  cellsAt(side: number): number {
    return Math.max(1, Math.floor(this.extent / side));
  }

  /** Cuts the stretch into cells, and finds the cell of each point. */
  divide(side: number): void {
    this.cells = this.cellsAt(side) | 0;
    this.#scale = this.cells > 1 ? this.cells / this.extent : 0;
    for (let i = 0; i < this.#count; i++) this.cell[i] = this.#cellOf(this.values[i]);
  }

  /** Chooses the cells that reach `radius` on both sides of `from`, each only once. */
  cover(): void {
    const period = this.#period;
    const from = this.from = wrapped(this.from, period);
    let low = from - this.radius;
    let high = from + this.radius;
    this.seam = period > 0 && (low < 0 || high >= period);
    if (this.seam) {
      if (low < 0) low += period;
      else high -= period;
    }
    this.first = this.#cellOf(low);
    this.span = this.#cellOf(high) - this.first + 1 + (this.seam ? this.cells : 0);
    if (this.span < this.cells) return;
    this.first = 0;
    this.span = this.cells;
  }

  /** One of the cells that `cover` chose, counting from 0. */
  covered(index: number): number {
    const cell = this.first + index;
    return cell < this.cells ? cell : cell - this.cells;
  }

  /** The shortest image of the difference of two coordinates that are within the period. */
  shorten(difference: number): number {
    const period = this.#period;
    if (2 * difference >= period) return difference - period;
    return 2 * difference < -period ? difference + period : difference;
  }

  #cellOf(position: number): number {
    return clampCell((position - this.#low) * this.#scale, this.cells);
  }
}
