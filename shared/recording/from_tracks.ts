/** Makes a recording of tracks. It has frames and metrics, but no state to simulate from. */
import type { Agents } from "../engine/agents.ts";
import { stepsAfter, TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError } from "../engine/errors.ts";
import { measureFrame, type MeasureValues } from "../measures/mod.ts";
import { BitWriter } from "../protocol/bits.ts";
import { frameMessage } from "../protocol/frame_message.ts";
import { LevelEncoder } from "../protocol/level_encoder.ts";
import type { FrameMessage } from "../protocol/messages.ts";
import {
  frameAt,
  measureTracks,
  pointsAt,
  TRACK_MEASURES,
  type TrackFrame,
  type Tracks,
} from "../tracks/mod.ts";
import { KEYFRAME_TICKS } from "./detail.ts";
import { checkSize } from "./format.ts";
import { HASH_BYTES, type Header, MAX_TITLE_LENGTH, type Message } from "./records.ts";
import { ReelWriter } from "./reel_writer.ts";
import { type TrackWorld, trackWorld } from "./track_world.ts";

/** Tracks without seconds play at this many frames a second. */
export const UNTIMED_FPS = 30;
/** Longer tracks are sped up to last this long. */
const LONGEST_SECONDS = 2 * 3600;
const METRICS_TICKS = 20;
const NO_HASH = "0".repeat(2 * HASH_BYTES);
/** The least and the greatest side that a recording's world can have. */
const SIDES = [1e-4, 1e8];

export interface TrackRecordingOptions {
  readonly title: string;
  /** In milliseconds since 1970. */
  readonly createdAt: number;
  /** What `measureTracks` gave, if it has been called already. */
  readonly measures?: MeasureValues;
}

/** The frames to show, each with its tick. The frame -1 is an empty one, at the start of a gap. */
function schedule(tracks: Tracks, rate: number, stepsPerSecond: number): [number, number][] {
  const { times, interval } = tracks;
  const thinned = rate > stepsPerSecond;
  const shown: [number, number][] = [];
  let step = -1;
  const show = (frame: number) => {
    let tick = Math.floor(step * TICKS_PER_SECOND / stepsPerSecond);
    while (stepsAfter(tick, stepsPerSecond) < step) tick++;
    shown.push([tick, frame]);
  };
  times.forEach((time, frame) => {
    const due = Math.round(time / interval * stepsPerSecond / rate);
    if (thinned && due <= step) return;
    if (due > ++step && time - times[frame - 1] > 1.5 * interval) show(-1);
    step = Math.max(step, due);
    show(frame);
  });
  return shown;
}

/** Encodes frames of tracks with the codec of live play. */
class TrackEncoder {
  readonly #encoder: LevelEncoder;
  readonly #out = new BitWriter();

  /** @param pace The tracks' time that passes in a second of play. */
  constructor(readonly tracks: Tracks, readonly world: TrackWorld, readonly pace: number) {
    this.#encoder = new LevelEncoder(world.arena, 0);
  }

  encode(tick: number, frame: number, key: boolean): FrameMessage {
    const [prey, predators] = (["prey", "predator"] as const).map((kind) =>
      this.#agentsOf(frameAt(this.tracks, Math.max(0, frame), kind), frame >= 0)
    );
    this.#encoder.watch([0], key ? [0] : []);
    const populations = { prey, predators, obstacles: { ...prey, count: 0 } };
    const [{ start, split, end }] = this.#encoder.encode(this.#out, populations, {
      has: () => true,
    });
    const chunk = this.#out.take().subarray(key ? split : start, key ? end : split);
    return frameMessage([{ tick, level: 0, chunks: [chunk] }]);
  }

  #agentsOf({ count, ids, x, y, z, vx, vy, vz }: TrackFrame, shown: boolean): Agents {
    const [left, top, bottom] = this.world.origin;
    const played = (speeds: Float64Array) => speeds.map((speed) => speed * this.pace || 0);
    return {
      count: shown ? count : 0,
      id: ids,
      x: x.map((value) => value - left),
      y: y.map((value) => value - top),
      z: z?.map((value) => value - bottom),
      vx: played(vx),
      vy: played(vy),
      vz: vz === null ? undefined : played(vz),
      fields: {},
    };
  }
}

function describe({ timeUnit }: Tracks, { arena }: TrackWorld, rate: number, pace: number): string {
  const round = (value: number) => Number(value.toPrecision(3));
  const [{ stride, grid }] = arena.levels;
  const animals = stride === 1 ? "every animal" : `one animal in ${stride}`;
  const kept = rate > arena.stepsPerSecond ? `${arena.stepsPerSecond} of ` : "";
  const clock = timeUnit === "frame"
    ? " The tracks give no frame rate, so this one is assumed."
    : pace > 1
    ? ` They play ${round(pace)} times as fast as they were filmed.`
    : "";
  return `Imported tracks: ${animals}, ${kept}${round(rate)} frames a second, on a grid of ` +
    `${round(grid)}.${clock}`;
}

/**
 * The bytes of a `.hoik` file that plays some tracks. Its header has `tracks`. Throws an
 * `InputError` if they do not fit in one.
 */
export function recordTracks(tracks: Tracks, options: TrackRecordingOptions): Uint8Array {
  const { layout, frames, interval, times, timeUnit, lengthUnit, notes } = tracks;
  const { createdAt, measures = measureTracks(tracks).measures } = options;
  const natural = timeUnit === "s" ? 1 : UNTIMED_FPS * interval;
  const pace = Math.max(natural, times[frames - 1] / LONGEST_SECONDS);
  const rate = Number((pace / interval).toPrecision(9));
  const stepsPerSecond = Math.min(rate, TICKS_PER_SECOND);
  const period = Math.floor(TICKS_PER_SECOND / stepsPerSecond);
  const world = trackWorld(tracks, stepsPerSecond, period, measures.nearestNeighbourMedian);
  const { model, arena, origin } = world;
  const side = Math.max(arena.space.width, arena.space.height, arena.space.depth);
  if (!(side >= SIDES[0] && side <= SIDES[1])) {
    throw new InputError(
      `Cannot record tracks that span ${side.toPrecision(3)}: expected ${SIDES.join(" to ")}. ` +
        "Change their unit with --scale.",
      "out_of_range",
    );
  }

  const shown = schedule(tracks, rate, stepsPerSecond);
  const animals = tracks.animals.length;
  const header: Header = {
    title: options.title.slice(0, MAX_TITLE_LENGTH).toWellFormed(),
    createdAt,
    engine: 0,
    model,
    tracks: { layout, animals, frames, timeUnit, lengthUnit, pace, origin, measures, notes },
    from: 0,
    to: shown.at(-1)![0],
    level: 0,
    detail: describe(tracks, world, rate, pace),
  };
  const writer = new ReelWriter(header);
  const encoder = new TrackEncoder(tracks, world, pace);
  const names = TRACK_MEASURES.map(({ name }) => name);
  let [next, keyAt, metricsAt] = [0, 0, 0];
  for (const [tick, frame] of shown) {
    for (; next < tick; next++) writer.hash(NO_HASH);
    const key = tick >= keyAt;
    const messages: Message[] = [];
    if (key) {
      messages.push({ type: "sync", arena, tick, players: [], pieces: [], spectators: 0, pace: 1 });
      keyAt = tick + KEYFRAME_TICKS;
    }
    if (frame >= 0 && (key || tick >= metricsAt)) {
      const values = measureFrame(pointsAt(tracks, frame), names);
      messages.push({ type: "metrics", tick, values });
      metricsAt = tick + METRICS_TICKS;
    }
    writer.messages(tick, [...messages, encoder.encode(tick, frame, key)], key);
    checkSize(writer.reelBytes);
  }
  writer.hash(NO_HASH);
  const bytes = writer.finish();
  checkSize(bytes.length);
  return bytes;
}
