import type { Agents } from "./agents.ts";

/** What one agent sees of the others in a plane, added up: all that the classic boid rules need. */
export class NeighbourSums {
  /** How far it sees, and the distance at which another is too close. */
  sight = 0;
  personalSpace = 0;
  /** The number in sight; the sums of their x, y, vx and vy; the sum of the offsets from those too close. */
  readonly sums: Float64Array = new Float64Array(7);

  /** A whole number no less than either range. */
  get radius(): number {
    return Math.ceil(Math.max(this.sight, this.personalSpace));
  }

  set(n: number, x: number, y: number, vx: number, vy: number, awayX: number, awayY: number): void {
    const { sums } = this;
    sums[0] = n;
    sums[1] = x;
    sums[2] = y;
    sums[3] = vx;
    sums[4] = vy;
    sums[5] = awayX;
    sums[6] = awayY;
  }

  /** Adds up `rows` from `start` to `end`, in that order, as the agent in row `from` sees them. */
  take({ x, y, vx, vy }: Agents, from: number, rows: Int32Array, start: number, end: number): void {
    const seeing = this.sight * this.sight;
    const crowding = this.personalSpace * this.personalSpace;
    const px = x[from];
    const py = y[from];
    let n = 0;
    let sumX = 0, sumY = 0, sumVx = 0, sumVy = 0, awayX = 0, awayY = 0;
    for (let i = start; i < end; i++) {
      const other = rows[i];
      const dx = x[other] - px;
      const dy = y[other] - py;
      // Written without a branch: whether one is in sight is too random to predict.
      const seen = +(dx * dx + dy * dy < seeing);
      n += seen;
      sumX += seen * x[other];
      sumY += seen * y[other];
      sumVx += seen * vx[other];
      sumVy += seen * vy[other];
      if (dx * dx + dy * dy < crowding) {
        awayX -= dx;
        awayY -= dy;
      }
    }
    this.set(n, sumX, sumY, sumVx, sumVy, awayX, awayY);
  }
}
