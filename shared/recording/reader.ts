import type { LoggedCommand } from "../arena/commands.ts";
import type { ModelFile } from "../engine/model.ts";
import type { ArenaInfo, Metrics, Update } from "../protocol/messages.ts";
import { unpack } from "../protocol/pack.ts";
import { clockTime } from "../text/duration.ts";
import { type Columns, type Contents, type Problem, readContents } from "./contents.ts";
import {
  hashIn,
  type Header,
  isFrame,
  type Mark,
  type Reel,
  type SavedState,
  type TimedMessage,
} from "./records.ts";

/** An open recording. It keeps the file's bytes, and decodes them only as they are asked for. */
export class Recording {
  readonly header: Header;
  /** The arena at the first tick. */
  readonly arena: ArenaInfo;
  /** The first and the last tick that play. */
  readonly from: number;
  readonly to: number;
  /** Why it ends early, if it does. */
  readonly problem: { readonly kind: Problem; readonly message: string } | null;
  /** The earliest first. */
  readonly marks: readonly Mark[];
  readonly checkpoints: readonly SavedState[];
  readonly columns: Columns;
  readonly #reels: Contents["reels"];
  readonly #edits: Contents["edits"];

  constructor(contents: Contents) {
    const { header, arena, to, problem, marks, checkpoints, reels, edits, columns } = contents;
    this.columns = columns;
    this.#edits = edits;
    this.header = header;
    this.arena = arena;
    this.from = header.from;
    this.to = to;
    this.marks = marks;
    this.checkpoints = checkpoints;
    this.#reels = reels;
    const [played, whole] = [to, header.to].map((tick) => clockTime(tick - header.from));
    const extent = to < header.to ? `it plays up to ${played} of ${whole}` : "all its frames play";
    this.problem = problem &&
      { kind: problem, message: `This recording is ${problem}: ${extent}.` };
  }

  /**
   * What a socket would bring, each with its tick: a `sync`, then updates, metrics and single
   * frames to the end. It starts at the last keyframe that is not after `tick`.
   */
  *messages(tick: number = this.from): Generator<TimedMessage> {
    const latest = Math.min(tick, this.to);
    const start = this.#reels.findLastIndex((reel) => reel.key && reel.tick <= latest);
    let started = false;
    for (const reel of this.#reelsFrom(start)) {
      for (const timed of reel.messages) {
        const [at, message] = timed;
        if (at > this.to) return;
        if (!started || isFrame(message) || message.type !== "sync") yield timed;
        started = true;
      }
    }
  }

  /** The first ticks that an edited model file made, the earliest first. */
  get edits(): number[] {
    return this.#edits.map(({ tick }) => tick).filter((tick) => tick <= this.to);
  }

  /** The model file whose rules made a tick, or undefined for a built-in model. */
  fileAt(tick: number): ModelFile | undefined {
    const { source, model: info } = this.header;
    if (source === undefined) return undefined;
    const edit = this.#edits.findLast((edit) => edit.tick <= tick);
    if (edit === undefined) return { source, info };
    const { messages } = unpack(this.#reels[edit.reel].payload) as Reel;
    const updates = messages.filter(([at]) => at === edit.tick).map(([, one]) => one as Update);
    return updates.findLast(({ type, file }) => type === "update" && file)!.file;
  }

  /** All the metrics, without decoding a frame. */
  *metrics(): Generator<Metrics> {
    for (const [, message] of this.messages()) {
      if (!isFrame(message) && message.type === "metrics") yield message;
    }
  }

  /** The commands applied after the tick `after`. Only their `type` has been checked. */
  *commands(after: number = this.from): Generator<LoggedCommand> {
    for (const reel of this.#reelsFrom(this.#reels.findLastIndex(({ tick }) => tick <= after))) {
      yield* reel.commands.filter(({ tick }) => tick > after && tick <= this.to);
    }
  }

  /** The hash that the world had at a tick from `from` to `to`, as `/state` gives it. */
  hashAt(tick: number): string {
    if (!Number.isInteger(tick) || tick < this.from || tick > this.to) {
      throw new RangeError(`Cannot read tick ${tick}: expected ${this.from} to ${this.to}.`);
    }
    let low = 0;
    for (let high = this.#reels.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.#reels[middle].tick <= tick) low = middle;
      else high = middle;
    }
    return hashIn(this.#reels[low].hashes, tick - this.#reels[low].tick);
  }

  *#reelsFrom(start: number): Generator<Reel> {
    for (let index = Math.max(0, start); index < this.#reels.length; index++) {
      yield unpack(this.#reels[index].payload) as Reel;
    }
  }
}

/**
 * Opens the bytes of a `.hoik` file. One that is truncated or damaged opens up to that place, and
 * says so in `problem`. Throws an `InputError` if there is nothing in it that can be played.
 *
 * @example
 * const recording = openRecording(await readFile("lesson.hoik"));
 * const { scene } = new Cursor(recording, recording.from + 600);
 */
export function openRecording(bytes: Uint8Array): Recording {
  return new Recording(readContents(bytes));
}
