import { radius, squareOf } from "./centre.ts";
import type { Points } from "./points.ts";

/** A point this near to the centre, in radii, has no direction from it but that of rounding. */
const AT_CENTRE = 1e-9;

/** The length of the mean unit velocity of the points that move, or NaN if none does. */
export function polarization(points: Points): number {
  const { count, velocity } = points;
  let x = 0, y = 0, z = 0, moving = 0;
  for (let point = 0; point < count; point++) {
    const speed = points.speed(point);
    if (!(speed > 0)) continue;
    x += velocity[3 * point] / speed;
    y += velocity[3 * point + 1] / speed;
    z += velocity[3 * point + 2] / speed;
    moving++;
  }
  return Math.min(1, Math.sqrt(x * x + y * y + z * z) / moving);
}

/**
 * The length of the mean cross product of the unit offset from the centre and the unit velocity,
 * over the points that move and are not at the centre. NaN if there are none.
 */
export function milling(points: Points, offsets: Float64Array): number {
  const { count, velocity } = points;
  const least = AT_CENTRE * radius(offsets);
  let x = 0, y = 0, z = 0, moving = 0;
  for (let point = 0; point < count; point++) {
    const arm = Math.sqrt(squareOf(offsets, point));
    const scale = arm * points.speed(point);
    if (!(scale > 0 && arm > least)) continue;
    const at = 3 * point;
    x += (offsets[at + 1] * velocity[at + 2] - offsets[at + 2] * velocity[at + 1]) / scale;
    y += (offsets[at + 2] * velocity[at] - offsets[at] * velocity[at + 2]) / scale;
    z += (offsets[at] * velocity[at + 1] - offsets[at + 1] * velocity[at]) / scale;
    moving++;
  }
  return Math.min(1, Math.sqrt(x * x + y * y + z * z) / moving);
}
