/** Chooses the frames of some tracks that a fit measures, and the schedule that sees runs alike. */
import { InputError } from "../../engine/errors.ts";
import { clamp } from "../../engine/math.ts";
import type { ModelInfo, Space } from "../../engine/model.ts";
import type { Frame, WrappingBox } from "../../measures/mod.ts";
import { boundsOf, frameAt, type Tracks } from "../../tracks/mod.ts";
import { counted } from "../report/format.ts";
import type { Schedule } from "./observe_task.ts";
import { frameBetween, shortestStep, sidesOf, type Sighting, stepsBetween } from "./sighting.ts";

export const FEWEST_FRAMES = 10;
export const MOST_FRAMES = 200;
/** A large flock is measured in fewer frames, which hold about this many positions in all. */
const MOST_POSITIONS = 20_000;
/** A step across an edge is at most this many times the mean step. A longer one is a mistake. */
const CROSSING = 5;

export interface Observation {
  /** The most that are seen at once. An animal may have several ids, so they are not counted. */
  readonly animals: number;
  /** The first and last frame of the stretch that is used, from 0. */
  readonly stretch: readonly [number, number];
  /** How many frames a velocity spans: more than 1 if they come faster than the model's steps. */
  readonly stride: number;
  /** Whether the tracks are of a world that wraps: as they say, or else as the model's does. */
  readonly wraps: boolean;
  readonly frames: readonly Frame[];
  readonly schedule: Schedule;
}

function sightingAt(tracks: Tracks, index: number, dimensions: number): Sighting {
  const { ids, x, y, z } = frameAt(tracks, index);
  return { ids, axes: [x, y, z!].slice(0, dimensions) };
}

/** Of the stretches that last no longer than some time, the first with the most positions. */
function fullestStretch({ times, starts, frames }: Tracks, duration: number): [number, number] {
  let best: [number, number] = [0, 0];
  const positions = ([first, last]: readonly number[]) => starts[last + 1] - starts[first];
  for (let first = 0, last = 0; first < frames; first++) {
    while (last + 1 < frames && times[last + 1] - times[first] <= duration * (1 + 1e-6)) last++;
    if (positions([first, last]) > positions(best)) best = [first, last];
  }
  return best;
}

/** Whether all positions are in the box, and some animal leaves by one edge and enters opposite. */
function wrapsIn(tracks: Tracks, box: WrappingBox, dimensions: number): boolean {
  const sides = sidesOf(box).slice(0, dimensions);
  const { min, max } = boundsOf(tracks);
  if (sides.some((side, axis) => min[axis] < 0 || max[axis] > side * (1 + 1e-6))) return false;
  let [sum, count, shortestCrossing] = [0, 0, Infinity];
  for (let index = 1; index < tracks.frames; index++) {
    const [before, now] = [index - 1, index].map((at) => sightingAt(tracks, at, dimensions));
    const steps = stepsBetween(before, now);
    for (let row = 0; row < now.ids.length; row++) {
      if (Number.isNaN(steps[0][row])) continue;
      let [length, crosses] = [0, false];
      for (let axis = 0; axis < dimensions; axis++) {
        length += Math.abs(shortestStep(steps[axis][row], sides[axis]));
        crosses ||= Math.abs(steps[axis][row]) > sides[axis] / 2;
      }
      sum += length;
      count++;
      if (crosses) shortestCrossing = Math.min(shortestCrossing, length);
    }
  }
  return shortestCrossing <= CROSSING * sum / count;
}

/**
 * Throws an `InputError` if the tracks are too short, or show too few animals.
 *
 * @param length The most steps that the stretch may last, and the steps of a run before it.
 */
export function observationOf(
  tracks: Tracks,
  { stepsPerSecond, dimensions: ofModel }: ModelInfo,
  { width, height, depth, periodic }: Space,
  length: { readonly steps: number; readonly burnIn: number },
): Observation {
  const { times, interval } = tracks;
  const dimensions = ofModel === 2 ? 2 : tracks.dimensions;
  const stepsPerTime = tracks.timeUnit === "s" ? stepsPerSecond : 1 / interval;
  const stride = Math.max(1, Math.ceil(0.99 / (interval * stepsPerTime)));
  const lag = Number((stride * interval * stepsPerTime).toPrecision(4));
  const stretch = fullestStretch(tracks, length.steps / stepsPerTime);
  const [first, last] = stretch;

  let animals = 0;
  const usable: number[] = [];
  for (let index = first; index <= last; index++) {
    const { count } = frameAt(tracks, index);
    animals = Math.max(animals, count);
    const follows = times[index] - times[index - stride] < (stride + 0.5) * interval;
    if (index - stride >= first && follows && count > 0) usable.push(index);
  }
  if (animals < 2) {
    throw new InputError(`A fit needs two animals in one frame, and the tracks have ${animals}.`);
  }
  if (usable.length < FEWEST_FRAMES) {
    const cut = last - first + 1 < tracks.frames;
    throw new InputError(
      `A fit needs ${FEWEST_FRAMES} frames with a velocity, and the tracks have ${usable.length}` +
        (cut ? ` within ${counted(length.steps, "step")}. Raise --steps, or check --fps.` : "."),
    );
  }

  const world = { width, height, depth: dimensions === 3 ? depth : 0 };
  const box = tracks.box ?? (periodic && wrapsIn(tracks, world, dimensions) ? world : undefined);
  const room = clamp(Math.floor(MOST_POSITIONS / animals), FEWEST_FRAMES, MOST_FRAMES);
  const count = Math.min(usable.length, room);
  const chosen = Array.from(
    { length: count },
    (_, i) => usable[Math.floor((i + 0.5) * usable.length / count)],
  );
  const frames = chosen.map((index) => {
    const [before, now] = [index - stride, index].map((at) => sightingAt(tracks, at, dimensions));
    return frameBetween(before, now, lag / stepsPerSecond, box);
  });
  // Times are often rounded, so they are counted in whole frames.
  const stepOf = (index: number) => {
    const passed = Math.max(stride, Math.round((times[index] - times[first]) / interval));
    return Number((length.burnIn + passed * lag / stride).toFixed(4));
  };
  const schedule: Schedule = {
    dimensions,
    lag,
    steps: chosen.map(stepOf),
    seen: frames.map(({ count }) => count),
    followed: frames.map(({ vx }) => vx.filter(Number.isFinite).length),
  };
  return { animals, stretch, stride, wraps: box !== undefined, frames, schedule };
}
