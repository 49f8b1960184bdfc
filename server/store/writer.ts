import type { History } from "../../shared/arena/history.ts";
import { mergeUpdates, type RoundRecord } from "../../shared/arena/results.ts";
import { InputError } from "../../shared/engine/errors.ts";
import type { RecordChanges } from "../../shared/arena/record_table.ts";
import type {
  ArenaLabels,
  JournalBatch,
  People,
  StoredArena,
} from "../../shared/runtime/journal.ts";
import { transfer } from "../../shared/runtime/rpc.ts";
import { Database, LOG_BYTES } from "./database.ts";
import { causeOf, DiskReserve, FULL, isBadRow, RESERVE_BYTES } from "./folder.ts";
import { MEGABYTE, notSaved } from "./limits.ts";
import * as lessons from "./lessons.ts";
import { endsWithCheckpoint, firstTick, readHistory, readStoredArena } from "./reading.ts";
import type { ArenaRow, DeletedMain } from "./records.ts";
import { moveRounds, readRounds } from "./results.ts";
import * as tables from "./tables.ts";

/** The share of the cap that goes to the log, its index and the reserve. */
const OVERHEAD_BYTES = LOG_BYTES + RESERVE_BYTES + MEGABYTE / 4;
const RETRY_MS = 1000;
/** The pages that one step moves to shrink the file, which the reserve has room to log. */
const SHRINK_PAGES = 32;

export interface WriterOptions {
  /** Without one, nothing outlives the process. */
  readonly folder?: string;
  readonly maxBytes: number;
}

/** What the writer reports by itself. */
export type StoreEvent =
  /** For each arena's key, how many of its commands are now on the disk. */
  | { readonly type: "durable"; readonly counts: [key: number, commands: number][] }
  /** `stuck` says that even the commands under way could not be written. */
  | { readonly type: "trouble"; readonly cause: string | null; readonly stuck: boolean }
  /** An arena's batch cannot be stored. Its later ones are dropped until it is loaded again. */
  | { readonly type: "refused"; readonly key: number; readonly message: string }
  | { readonly type: "overCap" };

/** The arena whose link and results a new one takes over. */
export interface Predecessor {
  readonly key: number;
  /** The labels under which it is kept, paused. Without one it is deleted. */
  readonly retired?: ArenaLabels;
  /** Whether its rounds and its class's records are deleted, and not taken over. */
  readonly forgotten?: boolean;
}

function merge(earlier: JournalBatch | undefined, later: JournalBatch): JournalBatch {
  if (earlier === undefined) return later;
  for (const entry of later.entries) earlier.entries.push(entry);
  const checkpoint = later.checkpoint && earlier.checkpoint?.fresh
    ? { ...later.checkpoint, fresh: true }
    : later.checkpoint ?? earlier.checkpoint;
  const { tick, door = earlier.door, labels = earlier.labels } = later;
  const results = mergeUpdates(earlier.results, later.results);
  return { tick, entries: earlier.entries, checkpoint, results, door, labels };
}

/** Runs in the storage worker. It commits in groups, and recovers from a full disk. */
export class StoreWriter {
  readonly #db: Database;
  readonly #reserve: DiskReserve | null;
  readonly #maxBytes: number;
  readonly #notify: (event: StoreEvent) => void;
  /** What has yet to be written, by arena. It stays here until it is committed. */
  readonly #backlog = new Map<number, JournalBatch>();
  readonly #refused = new Set<number>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #trouble: string | null = null;
  #otherBytes = 0;
  #overCap = false;

  constructor({ folder, maxBytes }: WriterOptions, notify: (event: StoreEvent) => void) {
    this.#reserve = folder === undefined ? null : new DiskReserve(folder);
    try {
      this.#db = Database.open(folder);
    } catch (error) {
      if (!(error as Error).message.includes(FULL)) throw error;
      // Even reading needs a little room, for the log's index.
      this.#reserve?.release();
      this.#db = Database.open(folder);
    }
    this.#maxBytes = maxBytes;
    this.#notify = notify;
    this.#deleteOrphans();
    try {
      this.#reserve?.take();
    } catch (error) {
      this.#handleFailure(error);
    }
  }

  /** Whatever else arrives before the commit starts goes into the same one. */
  append(key: number, batch: JournalBatch): void {
    if (this.#refused.has(key)) return;
    this.#backlog.set(key, merge(this.#backlog.get(key), batch));
    if (this.#trouble === null) this.#timer ??= setTimeout(() => this.#commit(), 0);
    else if (batch.entries.length > 0 || batch.results) {
      this.#commitWithoutCheckpoints(this.#trouble);
    }
  }

  appendAll(batches: readonly [key: number, batch: JournalBatch][]): void {
    for (const [key, batch] of batches) this.append(key, batch);
  }

  /** Sets how much of the cap other files take. */
  setOtherBytes(bytes: number): void {
    this.#otherBytes = bytes;
  }

  list(): ArenaRow[] {
    return tables.listArenas(this.#db);
  }

  /** Adds an arena, and returns its key. Any predecessor goes in the same transaction. */
  add(labels: ArenaLabels, launch: string | null, first: JournalBatch, last?: Predecessor): number {
    const db = this.#db;
    return this.#change(() => {
      if (last?.retired) {
        tables.setLabels(db, last.key, last.retired);
        tables.addPause(db, last.key);
      } else if (last) tables.releaseId(db, last.key);
      const key = tables.addArena(db, labels, launch);
      if (last?.forgotten) lessons.eraseClass(db, labels.id);
      else if (last) moveRounds(db, last.key, key);
      tables.addBatch(db, key, first);
      if (last && !last.retired) tables.removeArena(db, last.key);
      this.#makeRoom(0, "this arena");
      return key;
    });
  }

  /**
   * Works on a full disk too, since it is how a host frees room.
   *
   * @param main The arena's labels, if they are to be kept for the next `main`.
   */
  remove(key: number, main?: ArenaLabels): void {
    const remove = () => {
      if (main !== undefined) tables.addDeletedMain(this.#db, key, main);
      tables.removeArena(this.#db, key);
    };
    this.#flush();
    try {
      this.#write(remove);
    } catch {
      this.#removeInSteps(remove);
    }
    this.#backlog.delete(key);
    // Saving resumes at once, if that made room.
    this.#commit();
  }

  /** Makes room under the cap for more files beside the database. */
  room(bytes: number): void {
    this.#change(() => this.#makeRoom(bytes, "that"));
  }

  /** Drops the arena's unwritten batches, none of which was acknowledged as saved. */
  load(key: number, skip: number): StoredArena | null {
    this.#flush();
    this.#backlog.delete(key);
    this.#refused.delete(key);
    const stored = readStoredArena(this.#db, key, skip);
    return stored && transfer(stored, [stored.checkpoint.buffer]);
  }

  /** Whether all of an arena is on the disk, with a checkpoint at this tick and nothing after it. */
  isComplete(key: number, tick: number): boolean {
    this.#flush();
    return !this.#backlog.has(key) && !this.#refused.has(key) &&
      endsWithCheckpoint(this.#db, key, tick);
  }

  people(key: number): People {
    this.#flush();
    return tables.readPeople(this.#db, key);
  }

  rounds(key: number, before: number): RoundRecord[] {
    this.#flush();
    return readRounds(this.#db, key, before);
  }

  classRecords(arena: string): Map<string, string> {
    return lessons.readClass(this.#db, arena);
  }

  updateClass(arena: string, changes: RecordChanges): void {
    this.#change(() => lessons.updateClass(this.#db, arena, changes));
  }

  lessons(): Map<string, string> {
    return lessons.readLessons(this.#db);
  }

  updateLesson(id: string, text: string | null): void {
    this.#change(() => {
      lessons.updateLesson(this.#db, id, text);
      if (text !== null) this.#makeRoom(0, "this lesson");
    });
  }

  deletedMain(): DeletedMain | null {
    return tables.readDeletedMain(this.#db);
  }

  firstTick(key: number): number {
    this.#flush();
    return firstTick(this.#db, key);
  }

  history(key: number, from: number, to: number): History {
    this.#flush();
    const unsaved = this.#backlog.get(key)?.entries[0]?.tick ?? Infinity;
    const history = readHistory(this.#db, key, from, Math.min(to, unsaved));
    // The main thread would stand still while it copied them.
    return transfer(history, history.checkpoints.map(({ buffer }) => buffer));
  }

  close(): void {
    this.#commit();
    clearTimeout(this.#timer);
    this.#db.close();
  }

  get #budget(): number {
    return this.#maxBytes - OVERHEAD_BYTES - this.#otherBytes;
  }

  /** Throws if pruning is not enough, which also undoes the pruning. */
  #makeRoom(bytes: number, what: string): void {
    if (tables.prune(this.#db, this.#budget - bytes)) return;
    throw new InputError(
      `There is no room for ${what} within the ${this.#maxBytes / MEGABYTE} MB that the server ` +
        "may use. Delete a recording or an arena, or raise --max-disk.",
      "storage",
    );
  }

  #flush(): void {
    if (this.#trouble === null) this.#commit();
  }

  #change<T>(work: () => T): T {
    this.#flush();
    if (this.#trouble !== null) throw notSaved(this.#trouble);
    return this.#write(work);
  }

  #write<T>(work: () => T): T {
    try {
      const result = this.#db.transaction(() => {
        const result = work();
        this.#db.shrink();
        return result;
      });
      // The file gets smaller only now.
      this.#db.checkpointLog(0);
      return result;
    } catch (error) {
      throw error instanceof InputError ? error : notSaved(causeOf(error));
    }
  }

  /** Writes the whole backlog. After a failure, this is also the retry. */
  #commit(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#backlog.size === 0 && this.#trouble === null) return;
    const db = this.#db;
    try {
      if (this.#trouble !== null) this.#reserve?.take();
      const fits = db.transaction(() => {
        for (const [key, batch] of this.#backlog) this.#add(key, batch);
        if (db.bytes <= this.#budget) return true;
        const fits = tables.prune(db, this.#budget);
        db.shrink();
        return fits;
      });
      if (!fits && !this.#overCap) this.#notify({ type: "overCap" });
      this.#overCap = !fits;
    } catch (error) {
      return this.#handleFailure(error);
    }
    this.#reportDurable();
    this.#backlog.clear();
    if (this.#trouble !== null) this.#notify({ type: "trouble", cause: null, stuck: false });
    this.#trouble = null;
  }

  /** Writes one arena's part of a commit. A fault in it is that arena's alone. */
  #add(key: number, batch: JournalBatch): void {
    try {
      this.#db.savepoint(() => tables.addBatch(this.#db, key, batch));
    } catch (error) {
      if (!isBadRow(error)) throw error;
      this.#backlog.delete(key);
      this.#refused.add(key);
      this.#notify({ type: "refused", key, message: (error as Error).message });
    }
  }

  /** One transaction for all of an arena's rows needs more room in the log than a full disk has. */
  #removeInSteps(removeRow: () => void): void {
    this.#reserve?.release();
    try {
      this.#db.checkpointLog(0);
      this.#db.withoutCascades(removeRow);
      this.#db.checkpointLog(0);
      this.#deleteOrphans();
    } catch (error) {
      throw notSaved(causeOf(error));
    } finally {
      try {
        this.#reserve?.take(this.#trouble === null ? RESERVE_BYTES : RESERVE_BYTES / 2);
      } catch { /* The reserve keeps what it could get. */ }
    }
  }

  /** Deletes the rows of deleted arenas, in transactions small enough for a full disk. */
  #deleteOrphans(): void {
    const db = this.#db;
    try {
      for (let more = true; more; db.checkpointLog(0)) {
        more = db.transaction(() => tables.deleteOrphans(db) || db.shrink(SHRINK_PAGES) > 0);
      }
    } catch { /* The rest goes at the next deletion or start. */ }
  }

  #handleFailure(error: unknown): void {
    this.#reserve?.release(RESERVE_BYTES / 2);
    this.#commitWithoutCheckpoints(this.#trouble ??= causeOf(error));
    this.#timer = setTimeout(() => this.#commit(), RETRY_MS);
  }

  /** Writes all but the checkpoints, for which the room of the reserve may be enough. */
  #commitWithoutCheckpoints(cause: string): void {
    let stuck = false;
    try {
      this.#db.transaction(() => {
        for (const [key, { checkpoint: _, ...rest }] of this.#backlog) {
          if (rest.entries.length > 0 || rest.results) this.#add(key, rest);
        }
      });
      this.#reportDurable();
      for (const [key, { tick, entries, results, checkpoint }] of this.#backlog) {
        if (entries.length > 0 || results) {
          this.#backlog.set(key, { tick, entries: [], checkpoint });
        }
      }
    } catch {
      stuck = true;
    }
    this.#notify({ type: "trouble", cause, stuck });
  }

  #reportDurable(): void {
    const counts = [...this.#backlog].filter(([, { entries }]) => entries.length > 0)
      .map(([key, { entries }]): [number, number] => [key, entries.at(-1)!.number + 1]);
    if (counts.length > 0) this.#notify({ type: "durable", counts });
  }
}
