/** Puts frames in order and in time, and finds the gaps between them. */
import { InputError } from "../engine/errors.ts";

/** Frames that are more than this many usual steps apart have a gap between them. */
const GAP = 1.5;

/** Rounding moves a time by half of its last place, and the fitted line is a little off too. */
const ROUNDING = 0.7;
/** Fewer times than this may lie near a line by chance. */
const LEAST_TO_EVEN = 10;
/** So many long steps, evenly spread, are rounding and not lost frames. */
const LEAST_LONG_STEPS = 5;

export interface Timeline {
  /** The place in time of each frame, by the order in which they were read. */
  readonly rank: Uint32Array;
  readonly times: Float64Array;
  readonly interval: number;
  readonly timeUnit: "s" | "frame";
  /** 1 for a frame that follows the one before with no gap. */
  readonly follows: Uint8Array;
}

/** The median of the steps between sorted values. Of two in the middle, the less. */
export function usualStep(sorted: Float64Array): number {
  const steps = sorted.subarray(1).map((value, at) => value - sorted[at]).sort();
  return steps[(steps.length - 1) >> 1] ?? 1;
}

function followsIn(sorted: Float64Array): Uint8Array {
  const step = usualStep(sorted);
  return Uint8Array.from(sorted, (key, at) => +(key - sorted[at - 1] <= GAP * step));
}

const countGaps = (follows: Uint8Array): number =>
  follows.length - 1 - follows.reduce((sum, value) => sum + value, 0);

/**
 * @param keys Each frame's number, or its time in seconds if `numbered` is false.
 * @param seconds Each frame's time, or NaN.
 */
export function timelineOf(
  keys: readonly number[],
  seconds: readonly number[],
  numbered: boolean,
  fps: number | undefined,
  notes: string[],
): Timeline {
  const order = Uint32Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b]);
  const rank = new Uint32Array(order.length);
  order.forEach((frame, at) => rank[frame] = at);
  let sorted = Float64Array.from(order, (frame) => keys[frame]);
  let times = Float64Array.from(order, (frame) => seconds[frame]);
  const timed = times.some(Number.isFinite);
  // Where only times tell frames apart, a long step or two may be frames that were lost.
  const long = numbered ? 0 : countGaps(followsIn(sorted));
  if (timed && (long === 0 || long >= LEAST_LONG_STEPS)) {
    const evened = evenOut(times, numbered ? sorted : sorted.map((_, at) => at));
    if (evened && !numbered) sorted = times.slice();
    if (evened && fps === undefined) {
      notes.push("The times are those of an even rate, rounded, so that rate is used.");
    }
  }
  const step = usualStep(sorted);
  const follows = followsIn(sorted);
  const gaps = countGaps(follows);
  if (gaps > 0) {
    notes.push(`Frames are skipped in ${gaps} place${gaps > 1 ? "s" : ""}. No speed spans one.`);
  }

  if (timed && fps === undefined) fillTimes(times, sorted);
  else if (numbered) times = sorted.map((key) => key / (fps ?? 1));
  else {
    times[0] = 0;
    for (let at = 1; at < times.length; at++) {
      times[at] = times[at - 1] + Math.max(1, Math.round((sorted[at] - sorted[at - 1]) / step));
    }
    times = times.map((frame) => frame / fps!);
  }
  const first = times[0];
  times = times.map((time) => time - first);

  // Times are often rounded, so the mean step is nearer the truth than any one.
  let [span, steps] = [0, 0];
  for (let at = 1; at < times.length; at++) {
    if (follows[at]) [span, steps] = [span + times[at] - times[at - 1], steps + 1];
  }
  const interval = steps > 0 ? span / steps : 1 / (fps ?? 1);
  return { rank, times, interval, timeUnit: timed || fps !== undefined ? "s" : "frame", follows };
}

/** The last decimal place that any of some times uses, or 0 if that is below a ten-thousandth. */
function resolutionOf(times: readonly number[]): number {
  const fits = (unit: number) =>
    times.every((time) => Math.abs(time / unit - Math.round(time / unit)) < 1e-3);
  return [1, 0.1, 0.01, 0.001, 0.0001].find(fits) ?? 0;
}

/**
 * Replaces times by their least-squares line, if they differ from it as rounding would make them.
 * At 60 frames a second, steps of 0.01 and 0.02 s would add 11% to the mean speed.
 */
function evenOut(times: Float64Array, numbers: Float64Array): boolean {
  const known = [...times.keys()].filter((at) => Number.isFinite(times[at]));
  const resolution = resolutionOf(known.map((at) => times[at]));
  if (resolution === 0 || known.length < LEAST_TO_EVEN) return false;
  const mean = (value: (at: number) => number) =>
    known.reduce((sum, at) => sum + value(at), 0) / known.length;
  const start = times[known[0]];
  const [number, time] = [mean((at) => numbers[at]), mean((at) => times[at] - start)];
  const step = mean((at) => (numbers[at] - number) * (times[at] - start - time)) /
    mean((at) => (numbers[at] - number) ** 2);
  const line = numbers.map((value) => time + step * (value - number));
  const off = known.reduce((most, at) => Math.max(most, Math.abs(times[at] - start - line[at])), 0);
  const span = times[known.at(-1)!] - start;
  if (off < resolution / 100 || off > ROUNDING * resolution || span < 5 * resolution) return false;
  times.set(line);
  return true;
}

/** Gives each frame without a time one, from the frames around it that have. */
function fillTimes(times: Float64Array, numbers: Float64Array): void {
  const known = [...times.keys()].filter((at) => Number.isFinite(times[at]));
  const stuck = known.find((at, index) => times[at] <= times[known[index - 1]]);
  if (stuck !== undefined || (known.length === 1 && times.length > 1)) {
    throw new InputError(
      `The time does not rise at frame ${numbers[stuck ?? 1]}. ` +
        "Give the frames a second with --fps, which overrides the times.",
      "bad_times",
    );
  }
  for (let at = 0, next = 1; at < times.length; at++) {
    while (next < known.length - 1 && known[next] < at) next++;
    if (Number.isFinite(times[at])) continue;
    const [a, b] = [known[next - 1], known[next]];
    times[at] = times[a] +
      (times[b] - times[a]) * (numbers[at] - numbers[a]) / (numbers[b] - numbers[a]);
  }
}
