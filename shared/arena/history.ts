import { InputError } from "../engine/errors.ts";
import type { ThreadPool } from "../engine/thread_pool.ts";
import type { Arena } from "./arena.ts";
import { type Checkpoint, decodeCheckpoint, isReproducible } from "./checkpoint.ts";
import type { Command, LoggedCommand, Outcome } from "./commands.ts";
import { restoreArena } from "./scenarios.ts";

/** A stretch of an arena's past. */
export interface History {
  /** Encoded, the earliest first. There is at least one. */
  readonly checkpoints: readonly Uint8Array[];
  /** Every entry after the first checkpoint, in order. */
  readonly commands: readonly LoggedCommand[];
  /** The last tick. */
  readonly end: number;
}

/** What to journal for a command that was just applied, or null if it changed nothing. */
export function entryOf(
  arena: Arena,
  command: Command,
  outcome: Outcome,
  commandsBefore: number,
): LoggedCommand | null {
  if (arena.commands === commandsBefore) return null;
  if (outcome?.type === "admitted") return { tick: arena.tick, command, id: outcome.seat.id };
  const placed = command.type === "place" && outcome?.type === "accepted";
  return { tick: arena.tick, command, ...placed && { id: outcome.id } };
}

/**
 * The arena as it was at a tick, after that tick's commands. A history of another engine version
 * cannot be simulated again: its commands are applied to the checkpoint's world as it stands, so
 * that every piece is there under its own id.
 */
export function replay(history: History, tick: number = history.end, pool?: ThreadPool): Arena {
  const first = decodeCheckpoint(history.checkpoints[0]);
  if (!(Number.isInteger(tick) && tick >= first.tick && tick <= history.end)) {
    throw new InputError(
      `Cannot go to tick ${tick}: expected a whole number from ${first.tick} to ${history.end}.`,
      "out_of_range",
    );
  }
  let start: Checkpoint = first;
  for (const bytes of history.checkpoints.slice(1)) {
    const checkpoint = decodeCheckpoint(bytes);
    if (checkpoint.tick > tick) break;
    start = checkpoint;
  }
  const arena = restoreArena(start, pool);
  const exact = isReproducible(start, arena.model);
  const reach = (target: number) => {
    if (!exact) arena.skipTo(target);
    while (arena.tick < target) arena.advance();
  };
  for (const entry of history.commands.slice(start.commands - first.commands)) {
    if (entry.tick > tick) break;
    reach(entry.tick);
    if (exact) arena.apply(entry.command);
    else arena.impose(entry);
  }
  reach(tick);
  return arena;
}
