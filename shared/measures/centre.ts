import { atan2, cos, sin, TAU } from "../engine/math.ts";
import { type Points, shortest } from "./points.ts";

/**
 * Each point's offset from the centre of its group, as x, y and z in turn. Along an axis that
 * wraps, the centre is the mean of the images nearest to the circular mean.
 *
 * @param groupOf Each point's group, from 0. Without it all are one group.
 */
export function offsetsFromCentre(points: Points, groupOf?: Int32Array, groups = 1): Float64Array {
  const { count, position } = points;
  const offsets = new Float64Array(3 * count);
  const sizes = new Float64Array(groups);
  const origins = new Float64Array(groups);
  const sums = new Float64Array(groups);
  const group = (point: number) => groupOf === undefined ? 0 : groupOf[point];
  for (let point = 0; point < count; point++) sizes[group(point)]++;
  for (let axis = 0; axis < 3; axis++) {
    const period = points.period[axis];
    origins.fill(0);
    sums.fill(0);
    if (period > 0) {
      for (let point = 0; point < count; point++) {
        const angle = TAU * position[3 * point + axis] / period - Math.PI;
        origins[group(point)] += cos(angle);
        sums[group(point)] += sin(angle);
      }
      for (let g = 0; g < groups; g++) {
        origins[g] = (atan2(sums[g], origins[g]) + Math.PI) * period / TAU;
      }
      sums.fill(0);
    } else {
      // Offsets from a member are exactly 0 for points that coincide, as those from a mean are not.
      for (let point = 0; point < count; point++) {
        origins[group(point)] = position[3 * point + axis];
      }
    }
    for (let point = 0; point < count; point++) {
      const at = 3 * point + axis;
      sums[group(point)] += offsets[at] = shortest(position[at] - origins[group(point)], period);
    }
    for (let point = 0; point < count; point++) {
      offsets[3 * point + axis] -= sums[group(point)] / sizes[group(point)];
    }
  }
  return offsets;
}

/** The squared length of one point's offset. */
export function squareOf(offsets: Float64Array, point: number): number {
  const x = offsets[3 * point], y = offsets[3 * point + 1], z = offsets[3 * point + 2];
  return x * x + y * y + z * z;
}

/** The root mean square of the offsets: the radius of gyration. NaN if there are none. */
export function radius(offsets: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < offsets.length; at++) sum += offsets[at] * offsets[at];
  return Math.sqrt(3 * sum / offsets.length);
}
