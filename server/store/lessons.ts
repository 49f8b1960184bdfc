/** The tables of what classes have said, by their arenas' ids, and of the lessons that hosts saved. */
import { InputError } from "../../shared/engine/errors.ts";
import type { RecordChanges } from "../../shared/arena/record_table.ts";
import type { Database } from "./database.ts";

export const MAX_SAVED_LESSONS = 200;

export function readClass(db: Database, arena: string): Map<string, string> {
  const sql = "SELECT key, value FROM class_records WHERE arena = ?";
  return new Map(
    db.all<{ key: string; value: string }>(sql, arena).map((row) => [row.key, row.value]),
  );
}

/** Does nothing for an arena that has been deleted. */
export function updateClass(db: Database, arena: string, changes: RecordChanges): void {
  if (db.get("SELECT 1 FROM arenas WHERE id = ?", arena) === undefined) return;
  for (const [key, value] of changes) {
    if (value === null) db.run("DELETE FROM class_records WHERE arena = ? AND key = ?", arena, key);
    else db.run("INSERT OR REPLACE INTO class_records VALUES (?, ?, ?)", arena, key, value);
  }
}

/**
 * Deletes a class's records, and writes the others anew. A page of the table may otherwise keep a
 * stale copy of a row from when it was last split.
 */
export function eraseClass(db: Database, arena: string): void {
  if (db.get("SELECT 1 FROM class_records WHERE arena = ?", arena) === undefined) return;
  db.run("CREATE TEMP TABLE kept AS SELECT * FROM class_records WHERE arena != ?", arena);
  db.zeroing(() => db.run("DELETE FROM class_records"));
  db.run("INSERT INTO class_records SELECT * FROM kept");
  db.run("DROP TABLE kept");
}

/** Each one's text, by its id. */
export function readLessons(db: Database): Map<string, string> {
  const rows = db.all<{ id: string; text: string }>("SELECT id, text FROM lessons ORDER BY id");
  return new Map(rows.map(({ id, text }) => [id, text]));
}

/** Saves a lesson, or with null deletes it. */
export function updateLesson(db: Database, id: string, text: string | null): void {
  if (text === null) return void db.run("DELETE FROM lessons WHERE id = ?", id);
  db.run("INSERT OR REPLACE INTO lessons VALUES (?, ?)", id, text);
  if (
    db.get<{ count: number }>("SELECT count(*) AS count FROM lessons")!.count > MAX_SAVED_LESSONS
  ) {
    throw new InputError(`A server keeps ${MAX_SAVED_LESSONS} lessons. Delete one.`, "too_large");
  }
}
