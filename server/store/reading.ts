/** Reads arenas and their histories back, and checks them against their checksums. */
import { crc32 } from "node:zlib";
import type { History } from "../../shared/arena/history.ts";
import { InputError } from "../../shared/engine/errors.ts";
import type { JournalEntry, StoredArena } from "../../shared/runtime/journal.ts";
import type { Database } from "./database.ts";
import { commandCrc } from "./tables.ts";

/** A history's checkpoints are thinned to about this many bytes. The first is always there. */
const HISTORY_BYTES = 64 << 20;

interface CheckpointRow {
  readonly serial: number;
  readonly tick: number;
  readonly commands: number;
}

interface CommandRow {
  readonly number: number;
  readonly tick: number;
  readonly command: string;
  readonly given: number | null;
  readonly crc: number;
}

function bytesAt(db: Database, { serial }: CheckpointRow): Uint8Array | null {
  const { crc, bytes } = db.get<{ crc: number; bytes: Uint8Array }>(
    "SELECT crc, bytes FROM checkpoints WHERE serial = ?",
    serial,
  )!;
  return crc32(bytes) === crc ? bytes : null;
}

/** The readable commands with numbers from `from` up to, but without, `to`. */
function commandsIn(db: Database, key: number, from: number, to: number): JournalEntry[] {
  return db.all<CommandRow>(
    `SELECT number, tick, command, given, crc FROM commands
     WHERE arena = ? AND number >= ? AND number < ? ORDER BY number`,
    ...[key, from, to],
  ).filter(({ tick, command, given, crc }) => commandCrc(tick, command, given) === crc)
    .map(({ number, tick, command, given }) => (
      { number, tick, command: JSON.parse(command), ...given !== null && { id: given } }
    ));
}

function positionOf(db: Database, key: number): { tick: number; commands: number } {
  const row = db.get<CheckpointRow>("SELECT tick, commands FROM arenas WHERE key = ?", key);
  if (row === undefined) throw new InputError("The arena has been reset or deleted.", "not_found");
  return row;
}

/** The checkpoints since the latest fresh one, the oldest first. */
function continuousCheckpoints(db: Database, key: number, most = -1): CheckpointRow[] {
  return db.all<CheckpointRow>(
    `SELECT serial, tick, commands FROM checkpoints WHERE arena = ?1 AND serial >=
       (SELECT coalesce(max(serial), 0) FROM checkpoints WHERE arena = ?1 AND fresh)
     ORDER BY serial LIMIT ?2`,
    ...[key, most],
  );
}

/** An arena's latest intact checkpoint after skipping `skip` of them, and the commands since. */
export function readStoredArena(db: Database, key: number, skip: number): StoredArena | null {
  const { tick, commands: next } = positionOf(db, key);
  const rows = db.all<CheckpointRow>(
    "SELECT serial, tick, commands FROM checkpoints WHERE arena = ? ORDER BY serial DESC",
    key,
  );
  let checkpoints = 0;
  for (const row of rows) {
    const checkpoint = bytesAt(db, row);
    if (checkpoint === null) checkpoints++;
    else if (skip-- === 0) {
      const entries = commandsIn(db, key, row.commands, next);
      const commands = next - row.commands - entries.length;
      return { checkpoint, entries, next, tick, damaged: { checkpoints, commands } };
    }
  }
  return null;
}

/** Whether an arena's latest checkpoint is at this tick, and no command follows it. */
export function endsWithCheckpoint(db: Database, key: number, tick: number): boolean {
  const latest = db.get<CheckpointRow>(
    "SELECT serial, tick, commands FROM checkpoints WHERE arena = ? ORDER BY serial DESC LIMIT 1",
    key,
  );
  return latest?.tick === tick && latest.commands === positionOf(db, key).commands;
}

/** The first tick that an arena's history reaches back to. */
export function firstTick(db: Database, key: number): number {
  const { tick } = positionOf(db, key);
  return continuousCheckpoints(db, key, 1)[0]?.tick ?? tick;
}

/** From the last checkpoint at or before `from`, or else the first there is, up to the tick `to`. */
export function readHistory(db: Database, key: number, from: number, to: number): History {
  const { commands: next } = positionOf(db, key);
  const rows = continuousCheckpoints(db, key);
  const start = rows.findLast((row) => row.tick <= from && bytesAt(db, row) !== null) ??
    rows.find((row) => bytesAt(db, row) !== null);
  const damaged = new InputError("That part of the arena's history is damaged.", "damaged");
  if (start === undefined) throw damaged;
  const end = Math.max(to, start.tick);
  const first = bytesAt(db, start)!;
  const later = rows.filter(({ serial, tick }) => serial > start.serial && tick <= end);
  const stride = Math.max(1, Math.ceil((later.length * first.length) / HISTORY_BYTES));
  const rest = later.filter((_, i) => (i + 1) % stride === 0).map((row) => bytesAt(db, row));

  const stop = db.get<{ number: number }>(
    `SELECT number FROM commands WHERE arena = ? AND number >= ? AND tick > ?
     ORDER BY number LIMIT 1`,
    ...[key, start.commands, end],
  )?.number ?? next;
  const entries = commandsIn(db, key, start.commands, stop);
  if (entries.length !== stop - start.commands) throw damaged;
  return {
    checkpoints: [first, ...rest.filter((bytes) => bytes !== null)],
    commands: entries.map(({ number: _, ...entry }) => entry),
    end,
  };
}
