/** Writes to the tables. The caller makes the transaction. */
import { crc32 } from "node:zlib";
import type {
  ArenaLabels,
  JournalBatch,
  JournalEntry,
  People,
  SavedCheckpoint,
} from "../../shared/runtime/journal.ts";
import type { Database } from "./database.ts";
import { eraseClass } from "./lessons.ts";
import type { ArenaRow, DeletedMain } from "./records.ts";
import { readPlayers, updateResults } from "./results.ts";

/** Rows that one step of clearing up after a deletion takes away, by table. */
const SWEPT_ROWS = [
  ["checkpoints", "serial", 1],
  ["commands", "number", 200],
  ["scores", "player", 100],
  ["rounds", "number", 10],
] as const;

export function commandCrc(tick: number, command: string, given: number | null): number {
  return crc32(`${tick} ${command} ${given}`);
}

function addCommand(db: Database, key: number, entry: JournalEntry): void {
  const command = JSON.stringify(entry.command);
  const given = entry.id ?? null;
  const row = [key, entry.number, entry.tick, command, given];
  const crc = commandCrc(entry.tick, command, given);
  db.run("INSERT INTO commands VALUES (?, ?, ?, ?, ?, ?)", ...row, crc);
}

function addCheckpoint(db: Database, key: number, saved: SavedCheckpoint): void {
  const { tick, commands, fresh, bytes } = saved;
  const row = [key, tick, commands, Number(fresh), crc32(bytes), bytes];
  db.run("INSERT INTO checkpoints VALUES (NULL, ?, ?, ?, ?, ?, ?)", ...row);
}

/** Adds an arena that has nothing yet but its labels, and returns its key. */
export function addArena(db: Database, labels: ArenaLabels, launch: string | null): number {
  const { id, title, visibility, lock, createdAt } = labels;
  db.run("DELETE FROM deleted_main WHERE card ->> 'id' = ?", id);
  const row = [id, title, visibility, lock, createdAt, launch, moderatorsOf(labels)];
  return db.run(
    `INSERT INTO arenas (id, title, visibility, lock, created_at, launch, moderators, tick, commands)
     VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)`,
    ...row,
  );
}

function moderatorsOf({ moderators }: ArenaLabels): string | null {
  return moderators?.length ? JSON.stringify(moderators) : null;
}

/** Does nothing for an arena that has been deleted. */
export function addBatch(db: Database, key: number, batch: JournalBatch): void {
  if (db.get("SELECT 1 FROM arenas WHERE key = ?", key) === undefined) return;
  const { tick, entries, checkpoint, results, door, labels } = batch;
  for (const entry of entries) addCommand(db, key, entry);
  if (checkpoint !== undefined) addCheckpoint(db, key, checkpoint);
  if (results !== undefined) updateResults(db, key, results);
  if (door) db.run("UPDATE arenas SET door = ? WHERE key = ?", JSON.stringify(door), key);
  if (labels !== undefined) setLabels(db, key, labels);
  const next = Math.max((entries.at(-1)?.number ?? -1) + 1, checkpoint?.commands ?? 0);
  db.run("UPDATE arenas SET tick = ?, commands = max(commands, ?) WHERE key = ?", tick, next, key);
}

export function setLabels(db: Database, key: number, labels: ArenaLabels): void {
  const row = [labels.id, labels.title, labels.visibility, labels.lock, moderatorsOf(labels), key];
  db.run(
    "UPDATE arenas SET id = ?, title = ?, visibility = ?, lock = ?, moderators = ? WHERE key = ?",
    ...row,
  );
}

/** Journals a pause for an arena that is not running. */
export function addPause(db: Database, key: number): void {
  const { tick, number } = db.get<{ tick: number; number: number }>(
    "SELECT tick, commands AS number FROM arenas WHERE key = ?",
    key,
  )!;
  const command = { type: "configure", paused: true } as const;
  addBatch(db, key, { tick, entries: [{ number, tick, command }] });
}

export function removeArena(db: Database, key: number): void {
  eraseClass(db, db.get<{ id: string }>("SELECT id FROM arenas WHERE key = ?", key)?.id ?? "");
  db.run("DELETE FROM arenas WHERE key = ?", key);
}

/** Frees an arena's id, so that its successor can be added before it goes. */
export function releaseId(db: Database, key: number): void {
  db.run("UPDATE arenas SET id = '' WHERE key = ?", key);
}

export function readPeople(db: Database, key: number): People {
  const row = db.get<{ door: string | null }>("SELECT door FROM arenas WHERE key = ?", key);
  return { door: JSON.parse(row?.door ?? "null"), players: readPlayers(db, key) };
}

/** Keeps the labels and the door of a `main` that is about to be deleted. Its moderators go. */
export function addDeletedMain(db: Database, key: number, labels: ArenaLabels): void {
  const row = [JSON.stringify({ ...labels, moderators: undefined }), key];
  db.run("INSERT INTO deleted_main SELECT ?, door FROM arenas WHERE key = ?", ...row);
}

export function readDeletedMain(db: Database): DeletedMain | null {
  const row = db.get<{ card: string; door: string | null }>("SELECT * FROM deleted_main");
  return row ? { labels: JSON.parse(row.card), door: JSON.parse(row.door ?? "null") } : null;
}

/** Deletes a few of the rows whose arena is gone, the largest first. Returns whether there were any. */
export function deleteOrphans(db: Database): boolean {
  for (const [table, column, rows] of SWEPT_ROWS) {
    // One step through the index for each arena, and not one for each row.
    const next = `SELECT min(arena) AS key FROM ${table} WHERE arena > ?`;
    for (let key: number | null = 0; (key = db.get<{ key: number }>(next, key)!.key) !== null;) {
      if (db.get("SELECT 1 FROM arenas WHERE key = ?", key) !== undefined) continue;
      db.run(
        `DELETE FROM ${table} WHERE arena = ?1 AND ${column} IN
           (SELECT ${column} FROM ${table} WHERE arena = ?1 LIMIT ${rows})`,
        key,
      );
      return true;
    }
  }
  return false;
}

export function listArenas(db: Database): ArenaRow[] {
  type Row = Omit<ArenaLabels, "moderators"> & Omit<ArenaRow, "labels">;
  return db.all<Row & { moderators: string | null }>(
    `SELECT key, launch, id, title, visibility, lock, moderators, created_at AS createdAt
     FROM arenas ORDER BY created_at, key`,
  ).map(({ key, launch, moderators, ...labels }) => (
    { key, launch, labels: { ...labels, ...moderators && { moderators: JSON.parse(moderators) } } }
  ));
}

/**
 * Drops the oldest history until the database holds at most `bytes`, and returns whether it does.
 * An arena's last two checkpoints go last, since one stands in for the other if that is damaged.
 * Its latest checkpoint, and the commands after it, never go.
 */
export function prune(db: Database, bytes: number): boolean {
  for (const kept of [2, 1]) {
    while (db.bytes > bytes) {
      const oldest = db.get<{ serial: number; arena: number }>(
        `SELECT key AS arena, (SELECT min(serial) FROM checkpoints WHERE arena = key) AS serial
         FROM arenas WHERE (SELECT 1 FROM checkpoints WHERE arena = key LIMIT 1 OFFSET ?)
         ORDER BY serial LIMIT 1`,
        kept,
      );
      if (oldest === undefined) break;
      db.run("DELETE FROM checkpoints WHERE serial = ?", oldest.serial);
      db.run(
        `DELETE FROM commands WHERE arena = ?1
         AND number < (SELECT commands FROM checkpoints WHERE arena = ?1 ORDER BY serial LIMIT 1)`,
        oldest.arena,
      );
    }
  }
  return db.bytes <= bytes;
}
