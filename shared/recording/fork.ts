/** The state that a new arena starts from, taken from any tick of another's past. */
import {
  type Checkpoint,
  decodeCheckpoint,
  encodeCheckpoint,
  isReproducible,
} from "../arena/checkpoint.ts";
import type { LoggedCommand } from "../arena/commands.ts";
import { type History, replay } from "../arena/history.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError } from "../engine/errors.ts";
import { modelOf } from "../models/registry.ts";
import { type PresentNames, withPresentNames } from "./hidden_names.ts";
import type { Recording } from "./reader.ts";
import { NOT_SIMULATED } from "./records.ts";
import type { ForkPoint } from "./summary.ts";
import { guarded, readCheckpoint, sanitise } from "./untrusted.ts";

export interface Fork extends ForkPoint {
  /** Encoded, and paused. */
  readonly checkpoint: Uint8Array<ArrayBuffer>;
}

function forkOf(state: Checkpoint, note: string | undefined): Fork {
  const checkpoint = encodeCheckpoint({ ...state, paused: true, owedTicks: 0 });
  return { checkpoint, tick: state.tick, exact: note === undefined, ...note && { note } };
}

function otherEngine(start: Checkpoint, state: Checkpoint): string | undefined {
  if (isReproducible(start, modelOf(start.setup))) return undefined;
  const seconds = Number(((state.tick - start.tick) / TICKS_PER_SECOND).toFixed(1));
  return "Another version of the engine made this, so it cannot be simulated to that very moment. " +
    `The fork has that moment's players and pieces. Its flock is that of the checkpoint ` +
    `${seconds} s earlier, or a new one if the model can no longer read that.`;
}

/** A fork of a server's own history. */
export function forkHistory(history: History, tick: number, names?: PresentNames): Fork {
  const past = replay(history, tick).checkpoint();
  const state = names ? withPresentNames(past, names) : past;
  const start = history.checkpoints.map(decodeCheckpoint).findLast((one) => one.tick <= tick)!;
  return forkOf(state, otherEngine(start, state));
}

/** A fork of a recording from anywhere. Throws an `InputError` if it cannot be made. */
export function forkRecording(recording: Recording, tick: number): Fork {
  const { from, to, checkpoints } = recording;
  if (recording.header.tracks !== undefined) {
    const message = `This recording plays, but cannot be forked: ${NOT_SIMULATED}.`;
    throw new InputError(message, "not_reproducible");
  }
  if (!Number.isInteger(tick) || tick < from || tick > to) {
    const message = `Cannot fork at tick ${tick}: expected a whole number from ${from} to ${to}.`;
    throw new InputError(message, "out_of_range");
  }
  const saved = checkpoints.findLast((state) => state.tick <= tick);
  if (saved === undefined) {
    throw new InputError("This recording ends before its first checkpoint.", "damaged");
  }
  const start = readCheckpoint(saved);
  const commands: LoggedCommand[] = [];
  for (const entry of recording.commands(saved.tick)) {
    if (entry.tick > tick) break;
    commands.push(entry);
  }
  const history = { checkpoints: [saved.bytes], commands, end: tick };
  const state = guarded(() => sanitise(replay(history)));
  const strayed = state.hash === recording.hashAt(tick)
    ? undefined
    : "Simulated again, this recording does not reach the state that it shows. The fork starts " +
      "from what its checkpoint and commands give.";
  return forkOf(state, otherEngine(start, state) ?? strayed);
}
