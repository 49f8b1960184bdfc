import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { DATABASE_FILE, unusable } from "./folder.ts";

/** "Hoik" in ASCII. */
const APPLICATION_ID = 0x486f696b;
/** The write-ahead log is checkpointed into the database at half this size, and emptied beyond it. */
export const LOG_BYTES: number = 2 << 20;
const PAGE_BYTES = 4096;
/** How long to wait for someone else's lock, such as a backup's. */
const BUSY_MS = 2000;

const FORMAT_1 = `
  CREATE TABLE arenas (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    visibility TEXT NOT NULL,
    lock TEXT,
    created_at INTEGER NOT NULL,
    launch TEXT,
    tick INTEGER NOT NULL,
    commands INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE checkpoints (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    arena INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
    tick INTEGER NOT NULL,
    commands INTEGER NOT NULL,
    fresh INTEGER NOT NULL,
    crc INTEGER NOT NULL,
    bytes BLOB NOT NULL
  ) STRICT;
  CREATE INDEX checkpoints_of_arena ON checkpoints (arena, serial, tick, commands, fresh);
  CREATE INDEX fresh_checkpoints ON checkpoints (arena, serial) WHERE fresh;
  CREATE TABLE commands (
    arena INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
    number INTEGER NOT NULL,
    tick INTEGER NOT NULL,
    command TEXT NOT NULL,
    given INTEGER,
    crc INTEGER NOT NULL,
    PRIMARY KEY (arena, number)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE scores (
    arena INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (arena, player)
  ) STRICT, WITHOUT ROWID;
  PRAGMA application_id = ${APPLICATION_ID};
`;

const FORMAT_2 = `
  ALTER TABLE arenas ADD COLUMN door TEXT;
  ALTER TABLE scores ADD COLUMN record TEXT;
  CREATE TABLE rounds (
    arena INTEGER NOT NULL REFERENCES arenas ON DELETE CASCADE,
    number INTEGER NOT NULL,
    run INTEGER NOT NULL,
    round INTEGER NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (arena, number),
    UNIQUE (run, round)
  ) STRICT;
  CREATE TABLE deleted_main (card TEXT NOT NULL, door TEXT) STRICT;
`;

const FORMAT_3 = `
  CREATE TABLE class_records (
    arena TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (arena, key)
  ) STRICT;
  CREATE TABLE lessons (id TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
`;

const FORMAT_4 = `
  ALTER TABLE arenas ADD COLUMN moderators TEXT;
`;

/** Each upgrades a database by one format version. */
const MIGRATIONS = [FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4];
export const FORMAT_VERSION: number = MIGRATIONS.length;

function pragma(sqlite: DatabaseSync, name: string): unknown {
  return Object.values(sqlite.prepare(`PRAGMA ${name}`).get()!)[0];
}

/** Why a file must be left alone, if it must. It is only read, so a refusal changes nothing. */
function reasonToRefuse(path: string): string | null {
  const damaged = `${path} is damaged, and has been left as it is. Put a backup in its place, ` +
    "or move it away with its -wal file to start afresh. Saved recordings are not affected.";
  const sqlite = new DatabaseSync(path, { readOnly: true, timeout: BUSY_MS });
  try {
    if (pragma(sqlite, "schema_version") === 0) return null;
    if (pragma(sqlite, "application_id") !== APPLICATION_ID) {
      return `${path} is not a Hoik Arena database. Move it away, or choose another --data.`;
    }
    if (pragma(sqlite, "user_version") as number > FORMAT_VERSION) {
      return `${path} was written by a newer Hoik Arena. Upgrade, or choose another --data.`;
    }
    return pragma(sqlite, "quick_check(1)") === "ok" ? null : damaged;
  } catch (error) {
    if (/malformed|not a database|unsupported file/.test((error as Error).message)) return damaged;
    throw error;
  } finally {
    sqlite.close();
  }
}

/** The SQLite file of a data folder. A transaction is on the disk when it returns. */
export class Database {
  readonly #sqlite: DatabaseSync;
  readonly #log: string;
  readonly #statements = new Map<string, StatementSync>();

  /** Throws an error that is fit to show. Without a folder, the database is in memory. */
  static open(folder: string | undefined): Database {
    if (folder === undefined) return new Database(":memory:");
    const path = join(folder, DATABASE_FILE);
    let refusal: string | null;
    try {
      refusal = existsSync(path) ? reasonToRefuse(path) : null;
      if (refusal === null) {
        // SQLite would make the file readable by all, and would open one that it cannot write.
        Deno.openSync(path, { create: true, write: true, mode: 0o600 }).close();
        return new Database(path);
      }
    } catch (error) {
      throw unusable(folder, error);
    }
    throw new Error(refusal);
  }

  private constructor(path: string) {
    const sqlite = this.#sqlite = new DatabaseSync(path, { timeout: BUSY_MS });
    this.#log = `${path}-wal`;
    const format = pragma(sqlite, "user_version") as number;
    if (format === 0) {
      sqlite.exec(`PRAGMA page_size = ${PAGE_BYTES}; PRAGMA auto_vacuum = INCREMENTAL`);
    }
    sqlite.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA fullfsync = ON;
      PRAGMA foreign_keys = ON;
      PRAGMA secure_delete = FAST;
      PRAGMA temp_store = MEMORY;
      PRAGMA wal_autocheckpoint = ${LOG_BYTES / PAGE_BYTES / 2};
    `);
    if (format === FORMAT_VERSION) return;
    this.transaction(() =>
      sqlite.exec(`${MIGRATIONS.slice(format).join("")} PRAGMA user_version = ${FORMAT_VERSION}`)
    );
  }

  /** Bytes in pages that hold something. */
  get bytes(): number {
    const { pages } = this.get<{ pages: number }>(
      "SELECT page_count - freelist_count AS pages FROM pragma_page_count, pragma_freelist_count",
    )!;
    return pages * PAGE_BYTES;
  }

  /** Returns the id of the row that it inserted, if it did. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepare(sql).run(...values).lastInsertRowid);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  transaction<T>(work: () => T): T {
    this.#sqlite.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.#sqlite.exec("COMMIT");
      this.checkpointLog(LOG_BYTES);
      return result;
    } catch (error) {
      // After some errors SQLite has rolled back by itself.
      if (this.#sqlite.isTransaction) this.#sqlite.exec("ROLLBACK");
      throw error;
    }
  }

  /** A transaction in which deleting an arena leaves its other rows where they are. */
  withoutCascades(work: () => void): void {
    this.#sqlite.exec("PRAGMA foreign_keys = OFF");
    try {
      this.transaction(work);
    } finally {
      this.#sqlite.exec("PRAGMA foreign_keys = ON");
    }
  }

  /** Has pages that `work` frees overwritten. One that is used again could keep part of what it held. */
  zeroing(work: () => void): void {
    this.#sqlite.exec("PRAGMA secure_delete = ON");
    try {
      work();
    } finally {
      this.#sqlite.exec("PRAGMA secure_delete = FAST");
    }
  }

  /** Part of a transaction, which is undone by itself if it throws. */
  savepoint(work: () => void): void {
    this.#sqlite.exec("SAVEPOINT part");
    try {
      work();
    } catch (error) {
      if (this.#sqlite.isTransaction) this.#sqlite.exec("ROLLBACK TO part");
      throw error;
    } finally {
      if (this.#sqlite.isTransaction) this.#sqlite.exec("RELEASE part");
    }
  }

  /** Moves the log into the database and empties it, if it is larger than `beyond`. */
  checkpointLog(beyond: number): void {
    try {
      if (statSync(this.#log).size <= beyond) return;
      // Waiting for a reader, such as a backup, would hold up acknowledgements.
      this.#sqlite.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
    } catch { /* All is safe in the log, and the next commit tries again. */ }
    this.#sqlite.exec(`PRAGMA busy_timeout = ${BUSY_MS}`);
  }

  /** Gives pages that hold nothing back to the disk: so many, or all. Returns how many are left. */
  shrink(pages = 0): number {
    // It gives a row for each page, and `exec` would stop at the first.
    this.#prepare(`PRAGMA incremental_vacuum(${pages})`).all();
    return pragma(this.#sqlite, "freelist_count") as number;
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (statement === undefined) this.#statements.set(sql, statement = this.#sqlite.prepare(sql));
    return statement;
  }
}
