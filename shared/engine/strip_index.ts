import type { Agents } from "./agents.ts";
import type { NeighbourSums } from "./neighbour_sums.ts";
import { clampCell, type PlanePoints, type PointIndex } from "./point_index.ts";

/** Strips on each side of a point's own that its reach covers. More strips fit the disc closer. */
const SPAN = 3;
const MOST_STRIPS = 256;

/**
 * The index for up to a few thousand points. The plane is cut into vertical and into horizontal
 * strips, and each strip has one bit per point that is in or near it. The AND of two strips lists
 * a query's candidates, already in row order, at a cost of one word per 32 points.
 */
export class StripIndex implements PointIndex {
  found: Int32Array = new Int32Array(0);
  #points: PlanePoints = { count: 0, x: new Float64Array(0), y: new Float64Array(0) };
  #bits = new Int32Array(0);
  /** Each point's vertical strip, then its horizontal one. */
  #filed = new Int32Array(0);
  #words = 0;
  #columns = 1;
  #rows = 1;
  #scale = 0;

  rebuild(points: PlanePoints, width: number, height: number, reach: number): void {
    // The small excess keeps a point at exactly the reach from rounding into a strip too far.
    const side = Math.max((reach / SPAN) * 1.000001, Math.max(width, height) / MOST_STRIPS);
    this.#points = points;
    this.#scale = 1 / side;
    this.#columns = Math.ceil(width / side);
    this.#rows = Math.ceil(height / side);
    this.#words = (points.count + 31) >> 5;
    const length = (this.#columns + this.#rows + 4 * SPAN) * this.#words;
    if (length > this.#bits.length) this.#bits = new Int32Array(2 * length);
    if (points.count >= this.found.length) {
      this.found = new Int32Array(2 * points.count + 1);
      this.#filed = new Int32Array(2 * this.found.length);
    }
    this.#bits.fill(0, 0, length);
    for (let row = 0; row < points.count; row++) {
      this.#toggle(row, this.#filed[2 * row] = this.#vertical(points, row));
      this.#toggle(row, this.#filed[2 * row + 1] = this.#horizontal(points, row));
    }
  }

  refile(row: number): void {
    this.#shift(row, 2 * row, this.#vertical(this.#points, row));
    this.#shift(row, 2 * row + 1, this.#horizontal(this.#points, row));
  }

  within(points: PlanePoints, from: number, radius: number): number {
    const x = points.x[from];
    const y = points.y[from];
    const skip = points === this.#points ? from : -1;
    const { x: xs, y: ys } = this.#points;
    const bits = this.#bits;
    const found = this.found;
    const words = this.#words;
    const vertical = this.#vertical(points, from) * words;
    const horizontal = this.#horizontal(points, from) * words;
    const limit = radius * radius;
    let count = 0;
    for (let word = 0; word < words; word++) {
      let candidates = bits[vertical + word] & bits[horizontal + word];
      if (word === skip >> 5) candidates &= ~(1 << skip);
      while (candidates !== 0) {
        const lowest = candidates & -candidates;
        candidates ^= lowest;
        const row = (word << 5) + 31 - Math.clz32(lowest);
        const dx = xs[row] - x;
        const dy = ys[row] - y;
        // Written without a branch: whether a candidate is in range is too random to predict.
        found[count] = row;
        count += +(dx * dx + dy * dy < limit);
      }
    }
    return count;
  }

  /** `NeighbourSums.take` over the bits themselves. Listing them first costs a tenth of a small step. */
  survey({ x, y, vx, vy }: Agents, from: number, out: NeighbourSums): void {
    const bits = this.#bits;
    const words = this.#words;
    const vertical = this.#filed[2 * from] * words;
    const horizontal = this.#filed[2 * from + 1] * words;
    const seeing = out.sight * out.sight;
    const crowding = out.personalSpace * out.personalSpace;
    const px = x[from];
    const py = y[from];
    let n = 0, sumX = 0, sumY = 0, sumVx = 0, sumVy = 0, awayX = 0, awayY = 0;
    for (let word = 0; word < words; word++) {
      let candidates = bits[vertical + word] & bits[horizontal + word];
      if (word === from >> 5) candidates &= ~(1 << from);
      while (candidates !== 0) {
        const lowest = candidates & -candidates;
        candidates ^= lowest;
        const other = (word << 5) + 31 - Math.clz32(lowest);
        const ox = x[other];
        const oy = y[other];
        const square = (ox - px) * (ox - px) + (oy - py) * (oy - py);
        const seen = +(square < seeing);
        n += seen;
        sumX += seen * ox;
        sumY += seen * oy;
        sumVx += seen * vx[other];
        sumVy += seen * vy[other];
        if (square < crowding) {
          awayX -= ox - px;
          awayY -= oy - py;
        }
      }
    }
    out.set(n, sumX, sumY, sumVx, sumVy, awayX, awayY);
  }

  #vertical({ x }: PlanePoints, row: number): number {
    return SPAN + clampCell(x[row] * this.#scale, this.#columns);
  }

  #horizontal({ y }: PlanePoints, row: number): number {
    return this.#columns + 3 * SPAN + clampCell(y[row] * this.#scale, this.#rows);
  }

  #shift(row: number, slot: number, strip: number): void {
    if (strip === this.#filed[slot]) return;
    this.#toggle(row, this.#filed[slot]);
    this.#toggle(row, this.#filed[slot] = strip);
  }

  #toggle(row: number, strip: number): void {
    const bit = 1 << (row & 31);
    for (let near = strip - SPAN; near <= strip + SPAN; near++) {
      this.#bits[near * this.#words + (row >> 5)] ^= bit;
    }
  }
}
