import { radius, squareOf } from "./centre.ts";
import { sumOfHeadings } from "./headings.ts";
import type { Points } from "./points.ts";

/** A point this near to the centre, in radii, has no direction from it but that of rounding. */
const AT_CENTRE = 1e-9;

/** The length of the mean unit velocity of the points that move, or NaN if none does. */
export function polarization(points: Points): number {
  const { length, moving } = sumOfHeadings(points);
  return Math.min(1, length / moving);
}

/**
 * The length of the mean cross product of the unit offset from the centre and the unit velocity,
 * over the points that move and are not at the centre. NaN if there are none.
 */
export function milling(points: Points, offsets: Float64Array): number {
  const { count, vx, vy, vz } = points;
  const least = AT_CENTRE * radius(offsets);
  let x = 0, y = 0, z = 0, moving = 0;
  for (let point = 0; point < count; point++) {
    const arm = Math.sqrt(squareOf(offsets, point));
    const scale = arm * points.speed(point);
    if (!(scale > 0 && arm > least)) continue;
    const at = 3 * point;
    x += (offsets[at + 1] * vz[point] - offsets[at + 2] * vy[point]) / scale;
    y += (offsets[at + 2] * vx[point] - offsets[at] * vz[point]) / scale;
    z += (offsets[at] * vy[point] - offsets[at + 1] * vx[point]) / scale;
    moving++;
  }
  return Math.min(1, Math.sqrt(x * x + y * y + z * z) / moving);
}
