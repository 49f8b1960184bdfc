import type { Frame } from "./frame.ts";

/**
 * The length of the sum of the unit velocities, and how many points move. It takes every `stride`th
 * row from `first`.
 */
export function sumOfHeadings(
  { count, vx, vy, vz }: Pick<Frame, "count" | "vx" | "vy" | "vz">,
  first = 0,
  stride = 1,
): { length: number; moving: number } {
  let x = 0, y = 0, z = 0, moving = 0;
  for (let row = first; row < count; row += stride) {
    const up = vz === undefined ? 0 : vz[row];
    const speed = Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row] + up * up);
    if (!(speed > 0)) continue;
    x += vx[row] / speed;
    y += vy[row] / speed;
    z += up / speed;
    moving++;
  }
  return { length: Math.sqrt(x * x + y * y + z * z), moving };
}
