import { type Signal, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { clamp } from "../../shared/engine/math.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import type { Roster } from "../../shared/protocol/roster.ts";
import type { Scene } from "../../shared/protocol/scene.ts";
import { Emitter } from "../net/emitter.ts";
import type { FrameSource, SourceEvents } from "../render/playback/frame_source.ts";
import { HISTORY_TICKS } from "../render/playback/playback.ts";
import type { Theme } from "../render/theme/theme.ts";
import type { ReplayReader, ReplaySource } from "./source.ts";

/** A seek also shows the renderer this much before its goal, for trails and steady headings. */
const RUN_UP = HISTORY_TICKS + 6;
/** For a goal further ahead than this, opening the source again is quicker than reading on. */
const READ_ON = 2 * TICKS_PER_SECOND;
/** A longer wait between two pictures, as in a hidden tab, is not made up for. */
const LONGEST_WAIT_MS = 500;

/** A frame's place on the source and in its arena. */
export interface Moment {
  readonly position: number;
  readonly time: number;
  readonly tick: number;
  readonly epoch: string;
}

/** Plays a source for a renderer: forwards at any speed, paused, or from wherever it is told. */
export class ReplayPlayer extends Emitter<SourceEvents & { end: void }> implements FrameSource {
  roster: Roster | null = null;
  scene: Scene | null = null;
  seat: FrameSource["seat"] = null;
  theme: Theme | null = null;
  readonly position: Signal<number>;
  readonly playing: Signal<boolean> = signal(false);
  readonly speed: Signal<number> = signal(1);
  /** While true it stands still without counting as paused, as under a finger on the timeline. */
  held = false;

  #reader: ReplayReader | null = null;
  /** The last frame that is not after the position, and those read beyond it. */
  readonly #moments: Moment[] = [];
  /** The roster of the last frame read, and the description last announced. */
  #latest: Roster | null = null;
  #arena: ArenaInfo | null = null;
  /** The position of the latest picture. */
  #shown = 0;
  #shownAt: number | null = null;
  #sought = true;

  constructor(readonly source: ReplaySource, position: number = source.from) {
    super();
    this.position = signal(clamp(position, source.from, source.to));
  }

  /** The frame on show. Undefined until the first picture. */
  get moment(): Moment | undefined {
    return this.#moments[0];
  }

  /** Goes to a position. The work waits for the next picture, so call it as often as you like. */
  seek(position: number): void {
    this.position.value = clamp(position, this.source.from, this.source.to);
    this.#sought = true;
  }

  /** Pauses or plays. From the end it plays again from the start. */
  toggle(): void {
    if (!this.playing.value && this.position.value >= this.source.to) this.seek(this.source.from);
    this.playing.value = !this.playing.value;
  }

  present(now: number): number {
    const elapsed = clamp(now - (this.#shownAt ?? now), 0, LONGEST_WAIT_MS);
    this.#shownAt = now;
    const running = this.playing.value && !this.held;
    if (running && !this.#sought) {
      const way = (elapsed * this.speed.value * TICKS_PER_SECOND) / 1000;
      this.position.value = Math.min(this.source.to, this.position.value + way);
    }
    const position = this.position.value;
    this.#readTo(position);
    this.#shown = position;
    this.#sought = false;
    if (running && position >= this.source.to) {
      this.playing.value = false;
      this.emit("end", undefined);
    }
    return this.#timeAt(position);
  }

  #readTo(goal: number): void {
    const moments = this.#moments;
    const sought = this.#sought;
    if (this.#reader === null || goal < this.#shown || (sought && goal > this.#shown + READ_ON)) {
      this.#reader = this.source.open(goal - RUN_UP);
      moments.length = 0;
    }
    const show = (position: number, scene: Scene, roster: Roster) => {
      if (position <= goal) moments.length = 0;
      moments.push({ position, time: scene.time, tick: scene.tick, epoch: roster.arena.epoch });
      this.scene = scene;
      this.#latest = roster;
      if (sought && position < goal - RUN_UP) return;
      // What a seek passes over does not flash.
      if (sought && position < goal) scene.captures.count = 0;
      this.#emitFrame();
    };
    while ((moments.at(-1)?.position ?? -Infinity) < goal && this.#reader.read(show));
    // A source may end, or have no frame, so far before the goal that none was read.
    if (sought && moments.at(-1)?.position! < goal - RUN_UP) this.#emitFrame();
    while (moments.length > 1 && moments[1].position <= goal) moments.shift();
  }

  #emitFrame(): void {
    const roster = this.#latest!;
    if (roster !== this.roster || roster.arena !== this.#arena) {
      this.roster = roster;
      this.#arena = roster.arena;
      this.emit("roster", roster);
    }
    this.emit("frame", this.scene!);
  }

  #timeAt(position: number): number {
    const [before, after] = this.#moments;
    if (after === undefined || position < before.position) return before?.time ?? 0;
    if (after.epoch !== before.epoch || after.time < before.time) return after.time;
    const share = (position - before.position) / (after.position - before.position);
    return before.time + share * (after.time - before.time);
  }
}
