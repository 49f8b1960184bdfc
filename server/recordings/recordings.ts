import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { History } from "../../shared/arena/history.ts";
import { InputError } from "../../shared/engine/errors.ts";
import type { Fork } from "../../shared/recording/fork.ts";
import { checkPreamble, PREAMBLE_BYTES } from "../../shared/recording/format.ts";
import type { WriteOptions } from "../../shared/recording/writer.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";
import type { ArenaManager } from "../arenas/arena_manager.ts";
import { log } from "../log.ts";
import type { RecordingCard } from "./cards.ts";
import { JobPool, type JobPoolOptions } from "./job_pool.ts";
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
  readonly workshop: JobPool;
  readonly #store: RecordingStore;
  readonly #temporary: string | null;

  private constructor(store: RecordingStore, workshop: JobPool, temporary: string | null) {
    this.#temporary = temporary;
    this.#store = store;
    this.workshop = workshop;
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

  get(id: string): RecordingCard | undefined {
    return this.#store.get(id);
  }

  list(): RecordingCard[] {
    return this.#store.list();
  }

  /** Keeps each recording as closed as its arena, from now on. Call it before serving either. */
  follow(arenas: Pick<ArenaManager, "labels" | "relabelling">): Promise<void> {
    arenas.relabelling = (arena, commit) => {
      const { visibility, lock } = arenas.labels().find((card) => sameArena(card, arena)) ?? {};
      if (visibility === arena.visibility && lock === arena.lock) return commit();
      return this.#store.exclusively(() => this.#relabel(arena, commit));
    };
    return this.#store.exclusively(() => {
      const cards = arenas.labels();
      return this.#settle(this.list().map((card) => reconciled(card, cards)));
    });
  }

  /**
   * Simulates a history again, and keeps the recording.
   *
   * @param arena Gives the latest card of its arena, which may change meanwhile.
   */
  async save(
    load: () => Promise<History>,
    options: WriteOptions,
    arena: () => ArenaLabels,
  ): Promise<RecordingCard> {
    const first = savedFrom(arena());
    this.#store.checkCapacity();
    const { file, info } = await this.workshop.run(async () => (
      { type: "write", history: await load(), options }
    ));
    return await this.#store.add([file], file.length, () => following(first, arena()), () => info);
  }

  /** Keeps a file that plays. @param size Its size, or 0 if that is not known. */
  upload(chunks: AsyncIterable<Uint8Array>, size: number): Promise<RecordingCard> {
    const check = (path: string) => this.workshop.run(() => ({ type: "check", path }));
    return this.#store.add(checkingPreamble(chunks), size, () => UPLOADED, check);
  }

  /** The file, open for reading, or null if it has gone from the folder. */
  async read({ id }: RecordingCard): Promise<Deno.FsFile | null> {
    try {
      return await Deno.open(this.#store.pathOf(id));
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return null;
      throw error;
    }
  }

  delete(card: RecordingCard): Promise<void> {
    return this.#store.delete(card);
  }

  forkHistory(load: () => Promise<History>, tick: number): Promise<Fork> {
    return this.workshop.run(async () => ({ type: "forkHistory", history: await load(), tick }));
  }

  forkRecording({ id }: RecordingCard, tick: number): Promise<Fork> {
    return this.workshop.run(() => ({ type: "forkFile", path: this.#store.pathOf(id), tick }));
  }

  /** Stops the work in hand. */
  async close(): Promise<void> {
    this.workshop.close();
    // The last try for any card that the disk did not take.
    await this.#store.exclusively(() => this.#settle(this.list()));
    if (this.#temporary) await Deno.remove(this.#temporary, { recursive: true }).catch(() => {});
  }

  /**
   * Recordings close before their arena does, and open after it. So wherever the server dies, none
   * is more open on the disk than its arena, and deleting an arena has nothing to write here.
   */
  async #relabel(arena: ArenaLabels, commit: () => Promise<void>): Promise<void> {
    const cards = this.list().filter(({ source }) => sameArena(source, arena));
    try {
      await this.#store.replace(cards.map((card) => closingFor(card, arena)));
      await commit();
    } catch (error) {
      // After any failure but a refusal, the arena's card may have been stored, so they stay closed.
      if (error instanceof InputError) await this.#settle(cards);
      throw error;
    }
    await this.#settle(cards.map((card) => following(card, arena)));
  }

  /** Puts cards in force whether or not the disk takes them. The next start would do the same. */
  #settle(cards: readonly RecordingCard[]): Promise<void> {
    return this.#store.replace(cards).catch((error) => log.warn(error.message));
  }
}
