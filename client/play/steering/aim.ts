/** Turns a direction on the screen into one in the world. */
import { clamp } from "../../../shared/engine/math.ts";
import { Vector } from "../../../shared/engine/vector.ts";
import type { Camera, Point } from "../../render/camera/camera.ts";
import type { Bodies } from "../../render/playback/bodies.ts";
import { nearestImage } from "../../render/playback/forecast.ts";
import type { Periods } from "../../render/playback/wrap.ts";

/** What a prey behind a creature counts for, where one straight ahead counts for 1. */
const BEHIND = 0.02;
/** The most that a creature goes into or out of the screen for each unit that it goes across. */
const DEEPEST = 2;

/**
 * The unit vector that shows as a direction on the screen. In 3-D many do, and it is the one that
 * gains `climb` in height for each unit across the screen, as nearly as the view allows.
 */
export function wishFor(camera: Camera, { x, y }: Point, climb = 0): Vector {
  const wish = camera.worldDirection(x, y, 0);
  const ahead = camera.worldDirection(0, 0, 1);
  wish.normalise();
  if (ahead.z !== 0) wish.add(ahead, clamp((climb - wish.z) / ahead.z, -DEEPEST, DEEPEST));
  wish.normalise();
  return wish;
}

/**
 * The climb, from -1 to 1, that takes a creature to the height of the prey that it is heading for.
 * A player cannot judge depth on a screen, so the page does.
 *
 * @param way The unit vector along which it would go if it kept its height.
 * @param near Prey within this distance count about equally.
 * @param self The creature's own row among the prey, or -1.
 */
export function climbTowards(
  prey: Bodies,
  periods: Periods,
  from: Vector,
  way: Vector,
  near: number,
  self = -1,
): number {
  const offset = new Vector();
  let [rise, run] = [0, 0];
  for (let row = 0; row < prey.count; row++) {
    if (row === self) continue;
    nearestImage(offset.set(prey.x[row], prey.y[row], prey.z[row]).add(from, -1), periods);
    const level = Math.sqrt(offset.x * offset.x + offset.y * offset.y);
    const facing = Math.max(0, offset.dot(way)) / (level + 1e-9);
    const weight = (BEHIND + facing * facing) / (offset.dot(offset) + near * near) ** 2;
    rise += weight * offset.z;
    run += weight * Math.max(level, near);
  }
  return run > 0 ? clamp(rise / run, -1, 1) : 0;
}
