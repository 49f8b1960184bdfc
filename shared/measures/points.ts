import { wrapped } from "../engine/math.ts";
import type { Frame } from "./frame.ts";

/** The shortest way to cover `offset` along an axis of this period, which is 0 if it does not wrap. */
export function shortest(offset: number, period: number): number {
  if (period === 0) return offset;
  return offset > period / 2 ? offset - period : offset < -period / 2 ? offset + period : offset;
}

/** A frame's points that are not missing, always in three dimensions and inside its box. */
export class Points {
  count = 0;
  id = new Uint32Array(0);
  /** x, y and z of each point in turn. */
  position = new Float64Array(0);
  /** All three are NaN where a velocity is unknown. */
  vx = new Float64Array(0);
  vy = new Float64Array(0);
  vz = new Float64Array(0);
  /** The period of each axis, or 0. */
  readonly period = new Float64Array(3);

  load({ count, id, x, y, z, vx, vy, vz, box }: Frame): void {
    if (count > this.id.length) {
      const capacity = count + (count >> 3);
      this.id = new Uint32Array(capacity);
      this.position = new Float64Array(3 * capacity);
      this.vx = new Float64Array(capacity);
      this.vy = new Float64Array(capacity);
      this.vz = new Float64Array(capacity);
    }
    const { position, period } = this;
    period[0] = box?.width ?? 0;
    period[1] = box?.height ?? 0;
    period[2] = z === undefined ? 0 : box?.depth ?? 0;
    let kept = 0;
    for (let row = 0; row < count; row++) {
      const at = 3 * kept;
      position[at] = x[row];
      position[at + 1] = y[row];
      position[at + 2] = z === undefined ? 0 : z[row];
      if (!Number.isFinite(position[at] + position[at + 1] + position[at + 2])) continue;
      for (let axis = 0; axis < 3; axis++) {
        const value = position[at + axis];
        if (period[axis] > 0 && (value < 0 || value >= period[axis])) {
          position[at + axis] = wrapped(value, period[axis]);
        }
      }
      const up = vz === undefined ? 0 : vz[row];
      const known = Number.isFinite(vx[row] + vy[row] + up);
      this.vx[kept] = known ? vx[row] : NaN;
      this.vy[kept] = known ? vy[row] : NaN;
      this.vz[kept] = known ? up : NaN;
      this.id[kept++] = id === undefined ? row : id[row];
    }
    this.count = kept;
  }

  /** A point's speed, or NaN. */
  speed(point: number): number {
    const x = this.vx[point], y = this.vy[point], z = this.vz[point];
    return Math.sqrt(x * x + y * y + z * z);
  }

  /** The squared distance between two points. */
  square(a: number, b: number): number {
    const { position, period } = this;
    const x = shortest(position[3 * a] - position[3 * b], period[0]);
    const y = shortest(position[3 * a + 1] - position[3 * b + 1], period[1]);
    const z = shortest(position[3 * a + 2] - position[3 * b + 2], period[2]);
    return x * x + y * y + z * z;
  }
}
