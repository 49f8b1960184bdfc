import type { Bodies } from "./bodies.ts";
import { type Periods, shortest, wrapped } from "./wrap.ts";

const AXES = [["x", "vx"], ["y", "vy"], ["z", "vz"]] as const;

/**
 * Fills `pose` with the bodies of `after` as they were a `share` of the way from `before`, which
 * lies `ticks` earlier. Each `from` in the result is a row of `before`.
 */
export function blend(
  pose: Bodies,
  before: Bodies,
  after: Bodies,
  share: number,
  ticks: number,
  periods: Periods,
): void {
  const { count, jumped } = after;
  pose.rawChannels = {};
  pose.reserve(count);
  pose.count = count;
  pose.rawChannels = after.rawChannels;
  for (let row = 0; row < count; row++) {
    const from = share < 1 ? after.from[row] : -1;
    const size = from < 0 ? after.size[row] : before.size[from];
    const alpha = from < 0 ? 0 : before.alpha[from];
    pose.id[row] = after.id[row];
    pose.owner[row] = after.owner[row];
    pose.from[row] = share < 1 ? from : row;
    pose.size[row] = size + share * (after.size[row] - size);
    pose.alpha[row] = alpha + share * (after.alpha[row] - alpha);
  }
  for (const [axis, rate] of AXES) {
    const period = periods[axis];
    const [at, was, will] = [pose[axis], before[axis], after[axis]];
    const [speed, oldSpeed, newSpeed] = [pose[rate], before[rate], after[rate]];
    for (let row = 0; row < count; row++) {
      const from = share < 1 ? after.from[row] : -1;
      if (from < 0) {
        at[row] = will[row] - (1 - share) * ticks * newSpeed[row];
        speed[row] = newSpeed[row];
        continue;
      }
      // A body that is about to jump flies straight on until it does.
      const way = jumped[row] ? ticks * oldSpeed[from] : shortest(will[row] - was[from], period);
      at[row] = wrapped(was[from] + share * way, period);
      speed[row] = oldSpeed[from] + share * (newSpeed[row] - oldSpeed[from]);
    }
  }
}
