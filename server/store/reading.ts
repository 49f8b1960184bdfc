/** Reads arenas and their histories back, and checks them against their checksums. */
import { crc32 } from "node:zlib";
import type { History } from "../../shared/arena/history.ts";
import { InputError } from "../../shared/engine/errors.ts";
import type { JournalEntry, StoredArena } from "../../shared/runtime/journal.ts";
import type { Database } from "./database.ts";
import { commandCrc } from "./tables.ts";

/** A history's checkpoints are thinned to about this many bytes. The first is always there. */
const HISTORY_BYTES = 64 << 20;

interface Mark {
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

function bytesAt(db: Database, { serial }: Mark): Uint8Array | null {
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

function reached(db: Database, key: number): { tick: number; commands: number } {
  const row = db.get<Mark>("SELECT tick, commands FROM arenas WHERE key = ?", key);
  if (row === undefined) throw new InputError("The arena has been reset or deleted.", "not_found");
  return row;
}

/** The checkpoints that follow from one another up to the present, the oldest first. */
function unbroken(db: Database, key: number, most = -1): Mark[] {
  return db.all<Mark>(
    `SELECT serial, tick, commands FROM checkpoints WHERE arena = ?1 AND serial >=
       (SELECT coalesce(max(serial), 0) FROM checkpoints WHERE arena = ?1 AND fresh)
     ORDER BY serial LIMIT ?2`,
    ...[key, most],
  );
}

/** An arena's latest sound checkpoint, but for `skip` of them, and what followed. */
export function readStoredArena(db: Database, key: number, skip: number): StoredArena | null {
  const { tick, commands: next } = reached(db, key);
  const marks = db.all<Mark>(
    "SELECT serial, tick, commands FROM checkpoints WHERE arena = ? ORDER BY serial DESC",
    key,
  );
  let checkpoints = 0;
  for (const mark of marks) {
    const checkpoint = bytesAt(db, mark);
    if (checkpoint === null) checkpoints++;
    else if (skip-- === 0) {
      const entries = commandsIn(db, key, mark.commands, next);
      const commands = next - mark.commands - entries.length;
      return { checkpoint, entries, next, tick, damaged: { checkpoints, commands } };
    }
  }
  return null;
}

/** The first tick that an arena's history reaches back to. */
export function firstTick(db: Database, key: number): number {
  const { tick } = reached(db, key);
  return unbroken(db, key, 1)[0]?.tick ?? tick;
}

/** From the last checkpoint at or before `from`, or else the first there is, up to the tick `to`. */
export function readHistory(db: Database, key: number, from: number, to: number): History {
  const { commands: next } = reached(db, key);
  const marks = unbroken(db, key);
  const start = marks.findLast((mark) => mark.tick <= from && bytesAt(db, mark) !== null) ??
    marks.find((mark) => bytesAt(db, mark) !== null);
  const damaged = new InputError("That part of the arena's history is damaged.", "damaged");
  if (start === undefined) throw damaged;
  const end = Math.max(to, start.tick);
  const first = bytesAt(db, start)!;
  const later = marks.filter(({ serial, tick }) => serial > start.serial && tick <= end);
  const stride = Math.max(1, Math.ceil((later.length * first.length) / HISTORY_BYTES));
  const rest = later.filter((_, i) => (i + 1) % stride === 0).map((mark) => bytesAt(db, mark));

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
