/** Filmed and simulated animals become frames by this one path, from their positions alone. */
import type { Frame, WrappingBox } from "../../measures/mod.ts";

/** Where some animals were at one moment, in the order of rising ids. */
export interface Sighting {
  readonly ids: ArrayLike<number>;
  /** x and y, and in 3-D z. */
  readonly axes: readonly Float64Array[];
}

/** The sides of a box along the axes, with 0 for one that does not wrap. */
export function sidesOf(box?: WrappingBox): number[] {
  return [box?.width ?? 0, box?.height ?? 0, box?.depth ?? 0];
}

/** The shortest way along an axis that wraps after `side`, or that does not if it is 0. */
export function shortestStep(step: number, side: number): number {
  return side > 0 ? step - side * Math.round(step / side) : step;
}

/** For each animal of `now`, its step since `before` along each axis, or NaN if it was not there. */
export function stepsBetween(before: Sighting, now: Sighting, box?: WrappingBox): Float64Array[] {
  const sides = sidesOf(box);
  const steps = now.axes.map(({ length }) => new Float64Array(length).fill(NaN));
  for (let row = 0, old = 0; row < now.ids.length; row++) {
    while (before.ids[old] < now.ids[row]) old++;
    if (before.ids[old] !== now.ids[row]) continue;
    for (let axis = 0; axis < steps.length; axis++) {
      steps[axis][row] = shortestStep(now.axes[axis][row] - before.axes[axis][old], sides[axis]);
    }
  }
  return steps;
}

/** `now`, with the velocities of its steps over some seconds. */
export function frameBetween(
  before: Sighting,
  now: Sighting,
  seconds: number,
  box?: WrappingBox,
): Frame {
  const [x, y, z] = now.axes;
  const [vx, vy, vz] = stepsBetween(before, now, box).map((axis) => axis.map((d) => d / seconds));
  return { count: now.ids.length, x, y, z, vx, vy, vz, box };
}
