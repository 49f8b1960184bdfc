import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { History } from "../../shared/arena/history.ts";
import { InputError } from "../../shared/engine/errors.ts";
import type { Fork } from "../../shared/recording/fork.ts";
import { checkPreamble, PREAMBLE_BYTES } from "../../shared/recording/format.ts";
import type { PresentNames } from "../../shared/recording/hidden_names.ts";
import type { WriteOptions } from "../../shared/recording/writer.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";
import type { ArenaManager } from "../arenas/arena_manager.ts";
import { log } from "../log.ts";
import { JobPool, type JobPoolOptions } from "./job_pool.ts";
import type { RecordingMetadata } from "./metadata.ts";
import { RecordingStore, type RecordingStoreOptions } from "./recording_store.ts";
import { closingFor, following, reconciled, sameArena, savedFrom, UPLOADED } from "./visibility.ts";

export interface RecordingsOptions extends Omit<RecordingStoreOptions, "folder">, JobPoolOptions {
  /** The data folder. Without one, recordings last until `close`. */
  readonly data?: string;
}

/** Passes a file on, and refuses a foreign one at its first bytes. */
async function* checkingPreamble(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const start: number[] = [];
  for await (const chunk of chunks) {
    if (start.length < PREAMBLE_BYTES) {
      start.push(...chunk.subarray(0, PREAMBLE_BYTES));
      if (start.length >= PREAMBLE_BYTES) checkPreamble(Uint8Array.from(start));
    }
    yield chunk;
  }
}

/** A server's recordings, and the forks made from them or from an arena's history. */
export class Recordings {
  readonly jobs: JobPool;
  readonly #store: RecordingStore;
  readonly #temporary: string | null;

  private constructor(store: RecordingStore, jobs: JobPool, temporary: string | null) {
    this.#temporary = temporary;
    this.#store = store;
    this.jobs = jobs;
  }

  /** Call it only while holding the data folder, since it clears away unfinished files. */
  static async open(options: RecordingsOptions): Promise<Recordings> {
    const { data } = options;
    const folder = data ? join(data, "recordings") : join(tmpdir(), `hoik-${randomUUID()}`);
    const store = await RecordingStore.open({ ...options, folder });
    return new Recordings(store, new JobPool(options), data ? null : folder);
  }

  /** The disk that they use. */
  get bytes(): number {
    return this.#store.bytes;
  }

  get(id: string): RecordingMetadata | undefined {
    return this.#store.get(id);
  }

  list(): RecordingMetadata[] {
    return this.#store.list();
  }

  /** Keeps each recording at least as restricted as its arena, from now on. Call it before serving either. */
  follow(arenas: Pick<ArenaManager, "labels" | "relabelling">): Promise<void> {
    arenas.relabelling = (arena, commit) => {
      const { visibility, lock } = arenas.labels().find((one) => sameArena(one, arena)) ?? {};
      if (visibility === arena.visibility && lock === arena.lock) return commit();
      return this.#store.exclusively(() => this.#relabel(arena, commit));
    };
    return this.#store.exclusively(() => {
      const labels = arenas.labels();
      return this.#apply(this.list().map((recording) => reconciled(recording, labels)));
    });
  }

  /**
   * Simulates a history again, and keeps the recording.
   *
   * @param arena Gives the latest labels of its arena, which may change meanwhile.
   */
  async save(
    load: () => Promise<History>,
    options: WriteOptions,
    arena: () => ArenaLabels,
  ): Promise<RecordingMetadata> {
    const first = savedFrom(arena());
    this.#store.checkCapacity();
    const { file, info } = await this.jobs.run(async () => (
      { type: "write", history: await load(), options }
    ));
    return await this.#store.add([file], file.length, () => following(first, arena()), () => info);
  }

  /** Stores a file, if it plays to its end. @param size Its size, or 0 if that is not known. */
  upload(chunks: AsyncIterable<Uint8Array>, size: number): Promise<RecordingMetadata> {
    const check = (path: string) => this.jobs.run(() => ({ type: "check", path }));
    return this.#store.add(checkingPreamble(chunks), size, () => UPLOADED, check);
  }

  /** The file, open for reading, or null if it has gone from the folder. */
  async read({ id }: RecordingMetadata): Promise<Deno.FsFile | null> {
    try {
      return await Deno.open(this.#store.pathOf(id));
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return null;
      throw error;
    }
  }

  delete(recording: RecordingMetadata): Promise<void> {
    return this.#store.delete(recording);
  }

  forkHistory(load: () => Promise<History>, tick: number, names?: PresentNames): Promise<Fork> {
    return this.jobs.run(async () => ({ type: "forkHistory", history: await load(), tick, names }));
  }

  forkRecording({ id }: RecordingMetadata, tick: number): Promise<Fork> {
    return this.jobs.run(() => ({ type: "forkFile", path: this.#store.pathOf(id), tick }));
  }

  /** Stops the running jobs. */
  async close(): Promise<void> {
    this.jobs.close();
    // The last try for any metadata that could not be written.
    await this.#store.exclusively(() => this.#apply(this.list()));
    if (this.#temporary) await Deno.remove(this.#temporary, { recursive: true }).catch(() => {});
  }

  /**
   * Recordings close before their arena does, and open after it. So wherever the server dies, none
   * is more open on the disk than its arena, and deleting an arena has nothing to write here.
   */
  async #relabel(arena: ArenaLabels, commit: () => Promise<void>): Promise<void> {
    const recordings = this.list().filter(({ source }) => sameArena(source, arena));
    try {
      await this.#store.replace(recordings.map((recording) => closingFor(recording, arena)));
      await commit();
    } catch (error) {
      // After any failure but a refusal, the arena's labels may have been stored, so they stay closed.
      if (error instanceof InputError) await this.#apply(recordings);
      throw error;
    }
    await this.#apply(recordings.map((recording) => following(recording, arena)));
  }

  /** Applies metadata even if it cannot be written. The next start would do the same. */
  #apply(recordings: readonly RecordingMetadata[]): Promise<void> {
    return this.#store.replace(recordings).catch((error) => log.warn(error.message));
  }
}
