import type { Bodies } from "./bodies.ts";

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
): void {
  pose.reserve(after.count);
  pose.count = after.count;
  for (let row = 0; row < after.count; row++) {
    const from = share < 1 ? after.from[row] : -1;
    pose.id[row] = after.id[row];
    pose.slow[row] = after.slow[row];
    pose.owner[row] = after.owner[row];
    pose.from[row] = share < 1 ? from : row;
    if (from < 0) {
      const early = (1 - share) * ticks;
      pose.x[row] = after.x[row] - early * after.vx[row];
      pose.y[row] = after.y[row] - early * after.vy[row];
      pose.vx[row] = after.vx[row];
      pose.vy[row] = after.vy[row];
      pose.size[row] = after.size[row];
      pose.alpha[row] = share * after.alpha[row];
      continue;
    }
    // A body that is about to jump flies straight on until it does.
    const jumps = after.jumped[row] === 1;
    const dx = jumps ? ticks * before.vx[from] : after.x[row] - before.x[from];
    const dy = jumps ? ticks * before.vy[from] : after.y[row] - before.y[from];
    pose.x[row] = before.x[from] + share * dx;
    pose.y[row] = before.y[from] + share * dy;
    pose.vx[row] = before.vx[from] + share * (after.vx[row] - before.vx[from]);
    pose.vy[row] = before.vy[from] + share * (after.vy[row] - before.vy[from]);
    pose.size[row] = before.size[from] + share * (after.size[row] - before.size[from]);
    pose.alpha[row] = before.alpha[from] + share * (after.alpha[row] - before.alpha[from]);
  }
}
