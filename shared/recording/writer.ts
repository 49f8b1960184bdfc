/** Makes a recording by simulating a stretch of history again. */
import type { Arena } from "../arena/arena.ts";
import {
  type Checkpoint,
  decodeCheckpoint,
  encodeCheckpoint,
  isReproducible,
} from "../arena/checkpoint.ts";
import type { LoggedCommand } from "../arena/commands.ts";
import { type History, replay } from "../arena/history.ts";
import { InputError } from "../engine/errors.ts";
import { hashSnapshot } from "../engine/snapshot.ts";
import { modelOf } from "../models/registry.ts";
import type { Screen } from "../rules/name_review.ts";
import {
  checkpointTicks,
  describeDetail,
  finestLevel,
  KEYFRAME_TICKS,
  STREAM_BUDGET,
} from "./detail.ts";
import { MAX_RECORDING_BYTES } from "./format.ts";
import { FrameRecorder, type RecordedTick } from "./frame_recorder.ts";
import { type PresentNames, withoutHiddenNames } from "./hidden_names.ts";
import { type Header, type Mark, MAX_FRAME_AGENTS, MAX_FRAME_BYTES } from "./records.ts";
import { ReelWriter } from "./reel_writer.ts";

/** One player's captures this close together share a mark. */
const MARK_TICKS = 15;

export interface WriteOptions {
  readonly title: string;
  /** The arena's id. */
  readonly arena: string;
  /** In milliseconds since 1970. */
  readonly createdAt: number;
  /** The first tick. Ticks that another engine version made are left out. @default the earliest */
  readonly from?: number;
  /** @default the history's end */
  readonly to?: number;
  /** The bytes that the frame stream may take. @default 64 MiB */
  readonly budget?: number;
  /** With these, a player whose name has changed or been hidden since gets a generated one. */
  readonly names?: PresentNames;
}

function tooLarge(): InputError {
  return new InputError(
    `This stretch does not fit in a recording of ${MAX_RECORDING_BYTES / 2 ** 20} MiB. ` +
      `Save a shorter one.`,
    "too_large",
  );
}

/** One attempt to record a stretch, at one level of detail. */
class RecordingAttempt {
  readonly #arena: Arena;
  readonly #recorder: FrameRecorder;
  readonly #header: Header;
  readonly #reelWriter: ReelWriter;
  /** Each player's latest mark of captures. */
  readonly #captures = new Map<number | null, Mark & { count: number }>();
  #checkpointAt: number;

  constructor(arena: Arena, recorder: FrameRecorder, header: Header) {
    this.#arena = arena;
    this.#recorder = recorder;
    this.#header = header;
    this.#reelWriter = new ReelWriter(header);
    this.#checkpointAt = header.from;
  }

  /**
   * Returns the file, or null as soon as it is clear that the frames will not fit.
   *
   * @param commands Those after the first tick.
   * @param witnesses Checkpoints of the original, which the simulation has to pass through.
   */
  run(
    commands: readonly LoggedCommand[],
    witnesses: readonly Checkpoint[],
    budget: number,
  ): Uint8Array | null {
    const { from, to, level } = this.#header;
    const arena = this.#arena;
    const hashes = new Map(witnesses.map((one) => [`${one.tick}/${one.commands}`, one.hash]));
    const check = () => {
      const hash = hashes.get(`${arena.tick}/${arena.commands}`);
      if (hash !== undefined && hash !== this.#hash()) throw this.#strayed();
    };
    for (let tick = from, next = 0; tick <= to; tick++) {
      if (
        !this.#recordTick(tick === from ? this.#recorder.open(level) : this.#recorder.advance())
      ) {
        return null;
      }
      check();
      for (; commands[next]?.tick === tick; next++) {
        this.#apply(commands[next]);
        check();
      }
      this.#endTick();
      const { reelBytes, checkpointBytes } = this.#reelWriter;
      const share = tick - from < 3 * KEYFRAME_TICKS ? 1 : (tick - from) / (to - from);
      if (reelBytes > budget * share) return null;
      if (reelBytes + checkpointBytes > MAX_RECORDING_BYTES) return null;
    }
    const bytes = this.#reelWriter.finish();
    return bytes.length <= MAX_RECORDING_BYTES ? bytes : null;
  }

  #hash(): string {
    return hashSnapshot(this.#arena.simulation.snapshot());
  }

  #strayed(): InputError {
    return new InputError(
      `Cannot record this stretch: simulated again, it differs from the original by tick ` +
        `${this.#arena.tick}. Save one that starts later.`,
      "not_reproducible",
    );
  }

  /** Returns false for a frame that is too large. */
  #recordTick({ key, messages, frame, scene }: RecordedTick): boolean {
    const { tick } = this.#arena;
    this.#reelWriter.messages(tick, messages, key);
    if (frame === null || scene === null) return true;
    if (this.#reelWriter.marksWritten) this.#captures.clear();
    const { prey, predators, obstacles, captures } = scene;
    for (let row = 0; row < captures.count; row++) {
      const player = this.#recorder.roster.pieces.get(captures.actor[row])?.owner ?? null;
      const latest = this.#captures.get(player);
      if (latest !== undefined && tick < latest.tick + MARK_TICKS) latest.count++;
      else {this.#captures.set(
          player,
          this.#mark("capture", player, captures.x[row], captures.y[row]),
        );}
    }
    const agents = prey.count + predators.count + obstacles.count;
    return frame[1].length <= MAX_FRAME_BYTES && agents <= MAX_FRAME_AGENTS;
  }

  #mark(kind: Mark["kind"], player: number | null, x: number, y: number): Mark {
    const name = player === null ? null : this.#arena.members.get(player)?.name ?? null;
    const mark = { tick: this.#arena.tick, kind, player, name, x, y, count: 1 };
    this.#reelWriter.mark(mark);
    return mark;
  }

  #apply(entry: LoggedCommand): void {
    const { command } = entry;
    const before = this.#arena.commands;
    this.#arena.apply(command);
    if (this.#arena.commands === before) throw this.#strayed();
    if (command.type === "place") this.#mark(command.kind, command.player, command.x, command.y);
    this.#reelWriter.command(entry);
  }

  #endTick(): void {
    const { tick } = this.#arena;
    const hash = this.#hash();
    this.#reelWriter.hash(hash);
    if (tick < this.#checkpointAt) return;
    const bytes = encodeCheckpoint(this.#arena.checkpoint());
    this.#reelWriter.checkpoint({ tick, hash, bytes });
    this.#checkpointAt = tick + checkpointTicks(bytes.length, this.#header.to - this.#header.from);
  }
}

/**
 * The bytes of a `.hoik` file. Throws an `InputError` for a stretch that cannot be recorded.
 *
 * @param screen Judges the names that have no verdict in the history.
 */
export function writeRecording(
  history: History,
  options: WriteOptions,
  screen?: Screen,
): Uint8Array {
  const { title, createdAt, to = history.end, budget = STREAM_BUDGET } = options;
  const checkpoints = history.checkpoints.map(decodeCheckpoint).filter(({ tick }) => tick <= to);
  const foreign = checkpoints.findLastIndex((checkpoint) =>
    !isReproducible(checkpoint, modelOf(checkpoint.setup))
  );
  const witnesses = checkpoints.slice(foreign + 1);
  if (foreign >= 0 && witnesses.length === 0) {
    throw new InputError(
      "Cannot record this stretch: another version of the engine made it, so it cannot be " +
        "simulated again.",
      "other_engine",
    );
  }
  const earliest = witnesses[0]?.tick ?? Infinity;
  const from = foreign >= 0 ? Math.max(earliest, options.from ?? 0) : options.from ?? earliest;
  if (!(Number.isInteger(to) && from <= to && to <= history.end)) {
    const message = `Cannot record ticks ${from} to ${to}: the history ends at ${history.end}.`;
    throw new InputError(message, "out_of_range");
  }
  const { start, commands } = withoutHiddenNames(
    {
      start: replay(history, from).checkpoint(),
      commands: history.commands.filter(({ tick }) => tick > from && tick <= to),
    },
    screen,
    options.names,
  );
  const opening = { checkpoints: [encodeCheckpoint(start)], commands: [], end: from };

  for (let level = 0;; level++) {
    const arena = replay(opening);
    const recorder = new FrameRecorder(arena, { id: options.arena, epoch: "recording" });
    const info = recorder.roster.arena;
    const { prey, predators } = arena.simulation;
    level = Math.max(level, finestLevel(info, prey.count + predators.count, to - from, budget));
    const detail = describeDetail(info, level);
    const { info: model, version: engine, source } = arena.model;
    const header = {
      title,
      createdAt,
      engine,
      model,
      ...source && { source },
      from,
      to,
      level,
      detail,
    };
    const last = level === info.levels.length - 1;
    const bytes = new RecordingAttempt(arena, recorder, header).run(
      commands,
      witnesses,
      last ? Infinity : budget,
    );
    if (bytes !== null) return bytes;
    if (last) throw tooLarge();
  }
}
