import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import type { EventLog } from "../../../shared/engine/events.ts";
import { clamp } from "../../../shared/engine/math.ts";
import { LAYERS } from "../../../shared/engine/model.ts";
import type { ArenaInfo } from "../../../shared/protocol/messages.ts";
import type { Roster } from "../../../shared/protocol/roster.ts";
import type { Scene } from "../../../shared/protocol/scene.ts";
import { blend } from "./blend.ts";
import { PlaybackFrame } from "./bodies.ts";
import { PlaybackClock } from "./playback_clock.ts";
import { track } from "./track.ts";
import { type Periods, periodsOf } from "./wrap.ts";

/** How far behind the tick on show frames are kept, for trails. */
export const HISTORY_TICKS = 24;
/** The most frames held, whether or not anything is being drawn. */
export const MAX_FRAMES = 96;
/** Frames further apart than this many ticks are not joined up. */
export const MAX_GAP = 45;

const NOTHING = new PlaybackFrame();

/** How many times faster than usual the host has an arena run. */
export function speedOf({ settings }: ArenaInfo): number {
  return Number(settings.speed);
}

/** Keeps the recent frames in a bounded pool, and blends them into what to show now. */
export class Playback {
  /** What to draw, as of the latest `advance`. */
  readonly pose: PlaybackFrame = new PlaybackFrame();
  /** Oldest first. */
  readonly frames: PlaybackFrame[] = [];
  /** The place in `frames` of the last one that is not after the pose. `pose.from` refers to it. */
  cursor = 0;
  readonly clock: PlaybackClock = new PlaybackClock();
  periods: Periods = { x: 0, y: 0, z: 0 };

  readonly #spare: PlaybackFrame[] = [];
  #epoch = "";
  #paused = false;

  /** Forgets every frame. The pose stays as it is until another arrives. */
  reset(): void {
    this.#spare.push(...this.frames.splice(0));
    this.clock.reset();
  }

  /** Copies a frame that arrived at `now`, in milliseconds. */
  push(scene: Scene, roster: Pick<Roster, "arena" | "pieces" | "pace">, now: number): void {
    const { arena, pieces, pace } = roster;
    const gap = scene.time - this.clock.latest;
    if (arena.epoch !== this.#epoch || gap < 0 || gap > MAX_GAP) this.reset();
    this.#epoch = arena.epoch;
    const periods = this.periods = periodsOf(arena.space);
    if (this.frames.length === MAX_FRAMES) this.#release();

    const last = this.frames.at(-1) ?? NOTHING;
    const frame = this.#spare.pop() ?? new PlaybackFrame();
    const ticks = last === NOTHING ? 0 : gap;
    const { grid } = arena.levels[scene.level];
    const steps = Math.ceil((ticks * arena.stepsPerSecond) / TICKS_PER_SECOND);
    // Twice the longest move, since a body that coasted may have turned the other way meanwhile.
    const reach = 2 * (steps + 1) * arena.space.maxStep + 4 * grid;
    const abrupt = last === NOTHING || arena.paused;
    const { preyRadius, predatorRadius, obstacleRadius } = arena.look;
    const step = { ticks, abrupt, grid, reach, periods, radius: preyRadius, pieces: null };
    track(frame.prey, last.prey, scene.prey, step);
    track(frame.predators, last.predators, scene.predators, {
      ...step,
      radius: predatorRadius,
      pieces,
    });
    track(frame.obstacles, last.obstacles, scene.obstacles, {
      ...step,
      radius: obstacleRadius,
      pieces,
    });
    frame.tick = scene.time;
    frame.captures.count = 0;
    if (ticks > 0) copyEvents(scene.captures, frame.captures);
    this.frames.push(frame);
    this.clock.setPace(pace, now, speedOf(arena));
    if (arena.paused && this.#paused && ticks > 0) this.clock.step(scene.time, now);
    else this.clock.arrive(scene.time, now);
    this.#paused = arena.paused;
  }

  /** Sets the pose for a display frame. Its captures are those passed since the call before. */
  advance(now: number): void {
    this.show(this.clock.advance(now));
  }

  /** As `advance`, for a source that keeps its own time. It shows the nearest tick held. */
  show(wanted: number): void {
    const { frames, pose } = this;
    pose.captures.count = 0;
    if (frames.length === 0) return;
    const tick = pose.tick = clamp(wanted, frames[0].tick, frames.at(-1)!.tick);
    while (frames.length > 1 && frames[1].tick <= tick - HISTORY_TICKS) this.#release();

    let cursor = -1;
    while (cursor + 1 < frames.length && frames[cursor + 1].tick <= tick) {
      const { captures } = frames[++cursor];
      copyEvents(captures, pose.captures);
      captures.count = 0;
    }
    this.cursor = cursor;
    const before = frames[cursor];
    const after = frames[cursor + 1] ?? before;
    const ticks = after.tick - before.tick;
    const share = ticks === 0 ? 1 : (tick - before.tick) / ticks;
    for (const name of LAYERS) {
      blend(pose[name], before[name], after[name], share, ticks, this.periods);
    }
  }

  #release(): void {
    this.#spare.push(this.frames.shift()!);
  }
}

function copyEvents(from: EventLog, to: EventLog): void {
  for (let row = 0; row < from.count; row++) {
    to.add(
      from.kind[row],
      from.actor[row],
      from.subject[row],
      from.x[row],
      from.y[row],
      from.z[row],
    );
  }
}
