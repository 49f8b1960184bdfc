import { toCircle } from "./math.ts";

/** Below this length a vector has no direction. */
const TINY = 1e-9;

/**
 * A vector that is changed in place, so that a step can keep a few and allocate none. In 2-D, z is 0.
 * The busiest methods spell out their sums, since a fraction that crosses a call may go on the heap.
 */
export class Vector {
  x = 0;
  y = 0;
  z = 0;

  get length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  set(x: number, y: number, z = 0): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  /** Makes it the level unit vector at an angle from +x. */
  setAngle(angle: number): this {
    this.x = angle;
    this.z = 0;
    toCircle(this);
    return this;
  }

  copy(other: Vector): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    return this;
  }

  /** Adds `weight` times another vector. */
  add(other: Vector, weight = 1): this {
    this.x += weight * other.x;
    this.y += weight * other.y;
    this.z += weight * other.z;
    return this;
  }

  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  /** Scales it to length 1, or to zero if it has no direction. Returns whether it has one. */
  normalise(): boolean {
    const { x, y, z } = this;
    const length = Math.sqrt(x * x + y * y + z * z);
    const factor = length < TINY ? 0 : 1 / length;
    this.x = factor * x;
    this.y = factor * y;
    this.z = factor * z;
    return length >= TINY;
  }

  /** Shortens it to `limit` if it is longer. */
  cap(limit: number): this {
    const { x, y, z } = this;
    const length = Math.sqrt(x * x + y * y + z * z);
    return length > limit ? this.scale(limit / length) : this;
  }

  /** Turns this unit vector towards another, or towards nothing if that is zero, by at most `angle`. */
  turnTowards(wish: Vector, angle: number): this {
    return this.turnWithin(wish, arc.setAngle(Math.min(angle, Math.PI)));
  }

  /** `turnTowards` for many vectors: `limit` is the unit vector at the angle, from 0 to π. */
  turnWithin(wish: Vector, limit: Vector): this {
    if (wish.dot(wish) === 0) return this;
    const along = this.dot(wish);
    if (along >= limit.x) return this.copy(wish);
    // Straight behind, any side would do: take the left, or +x when pointing straight up or down.
    if (!side.copy(wish).add(this, -along).normalise() && !side.set(-this.y, this.x).normalise()) {
      side.set(1, 0);
    }
    this.scale(limit.x).add(side, limit.y).normalise();
    return this;
  }
}

const side = new Vector();
const arc = new Vector();
