import type { Agents } from "../agents.ts";
import type { Box } from "../cell_grid.ts";
import { atan2, clamp, cos, sin, TAU, wrapped } from "../math.ts";
import { Vector } from "../vector.ts";
import type { Body } from "../body.ts";

/** The shortest image of a difference along an axis that repeats after `period`, unless that is 0. */
export function shortest(difference: number, period: number): number {
  if (period === 0 || 2 * Math.abs(difference) < period) return difference;
  return difference - period * Math.round(difference / period);
}

/** Sets `out` to the offset from a point to an agent: to its nearest image in a periodic box. */
export function offsetTo(
  out: Vector,
  box: Box,
  from: Vector,
  agents: Pick<Agents, "x" | "y" | "z">,
  row: number,
): Vector {
  out.x = agents.x[row] - from.x;
  out.y = agents.y[row] - from.y;
  out.z = agents.z ? agents.z[row] - from.z : 0;
  if (!box.periodic) return out;
  out.x = shortest(out.x, box.width);
  out.y = shortest(out.y, box.height);
  out.z = shortest(out.z, box.depth);
  return out;
}

/** Turns a wished direction into Reynolds's steering force: wished velocity less present, capped. */
export function steerTowards(wish: Vector, velocity: Vector, speed: number, most: number): Vector {
  return wish.normalise() ? wish.scale(speed).add(velocity, -1).cap(most) : wish;
}

/** Brings a point back into a periodic box. */
export function wrap(point: Vector, { width, height, depth }: Box): void {
  point.set(wrapped(point.x, width), wrapped(point.y, height), wrapped(point.z, depth));
}

/** Reflects a body that has passed a wall at `low` or `high` on one axis. */
export function mirror(body: Body, axis: "x" | "y" | "z", low: number, high: number): void {
  const at = body.position[axis];
  if (at >= low && at <= high) return;
  body.position[axis] = clamp(2 * (at < low ? low : high) - at, low, high);
  body.velocity[axis] = -body.velocity[axis];
}

/** Keeps the whole of a body between mirror walls on the four sides of a box. */
export function fence(body: Body, { width, height }: Box): void {
  const { position: { x, y }, radius } = body;
  if (x < radius || x > width - radius) mirror(body, "x", radius, width - radius);
  if (y < radius || y > height - radius) mirror(body, "y", radius, height - radius);
}

/** The direction from the middle in which one of several groups has its home. */
export function ringAngle(group: number, groups: number): number {
  return (TAU * group) / groups + Math.PI / 4;
}

/** Sets `out` to the home of one of several groups: on a ring around the middle, or the middle. */
export function homeOf(out: Vector, { width, height }: Box, group: number, groups: number): Vector {
  const ring = groups === 1 ? 0 : Math.min(width, height) / 4;
  const angle = ringAngle(group, groups);
  return out.set(width / 2 + ring * cos(angle), height / 2 + ring * sin(angle));
}

/** The mean of the agents' coordinates on one axis. Around a period it is the mean near their bulk. */
export function middleOf(values: ArrayLike<number>, count: number, period: number): number {
  let origin = 0;
  if (period > 0) {
    const point = new Vector();
    const resultant = new Vector();
    for (let row = 0; row < count; row++) {
      resultant.add(point.setAngle((TAU * values[row]) / period));
    }
    origin = (period / TAU) * atan2(resultant.y, resultant.x);
  }
  let sum = 0;
  for (let row = 0; row < count; row++) sum += shortest(values[row] - origin, period);
  return wrapped(origin + sum / count, period);
}

/** Sets `out` to the agents' centroid, or to the middle of the box if there are none. */
export function centroidOf(out: Vector, box: Box, { count, x, y, z }: Agents): Vector {
  const { width, height, depth, periodic } = box;
  if (count === 0) return out.set(width / 2, height / 2, depth / 2);
  return out.set(
    middleOf(x, count, periodic ? width : 0),
    middleOf(y, count, periodic ? height : 0),
    z === undefined ? 0 : middleOf(z, count, periodic ? depth : 0),
  );
}
