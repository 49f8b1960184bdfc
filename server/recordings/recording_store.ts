import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../shared/engine/errors.ts";
import { RECORDING_EXTENSION } from "../../shared/recording/format.ts";
import { isSystemError, syncFolder, systemCause } from "../disk.ts";
import { log } from "../log.ts";
import { randomId } from "../random_id.ts";
import type { FileInfo } from "./jobs.ts";
import {
  readMetadata,
  type RecordingAccess,
  type RecordingMetadata,
  writeMetadata,
} from "./metadata.ts";

const MAX_RECORDINGS = 1000;
/** An unlisted recording is as private as its id is hard to guess: one in 2^57. */
const ID_LENGTH = 12;
const DRAFT = ".draft";
/** Room for a file of unknown size is asked for in steps of this. */
const ROOM_STEP = 2 ** 20;

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export interface RecordingStoreOptions {
  readonly folder: string;
  /** Makes room under the disk cap for so many more bytes, or throws an `InputError`. */
  readonly room?: (bytes: number) => Promise<void> | void;
  /** @default 1000 */
  readonly maxRecordings?: number;
}

/** Turns a system error into a message for the host. Other errors pass through. */
function explain(action: string, error: unknown): unknown {
  if (!isSystemError(error)) return error;
  return new InputError(
    `Cannot ${action}: ${systemCause(error)}. Check the server's data folder.`,
    "storage",
  );
}

async function writeSynced(path: string, chunks: Chunks): Promise<void> {
  using file = await Deno.open(path, { write: true, createNew: true, mode: 0o600 });
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) at += await file.write(chunk.subarray(at));
  }
  await file.sync();
}

/** The folder of saved recordings. Each is `ID.hoik` with its metadata in `ID.json`, or is not there. */
export class RecordingStore {
  /** The bytes that the folder holds, and has been given room for. */
  bytes = 0;
  readonly #options: RecordingStoreOptions;
  readonly #recordings = new Map<string, RecordingMetadata>();
  /** The ids whose metadata is in force, but could not be written. */
  readonly #unwritten = new Set<string>();
  #writing = 0;
  #changes: Promise<unknown> = Promise.resolve();
  #claims: Promise<unknown> = Promise.resolve();

  private constructor(options: RecordingStoreOptions) {
    this.#options = options;
  }

  /** Reads the folder. What it cannot use it reports, and leaves as it is. */
  static async open(options: RecordingStoreOptions): Promise<RecordingStore> {
    const store = new RecordingStore(options);
    try {
      for await (const { name } of Deno.readDir(options.folder)) await store.#load(name);
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) {
        log.error(`Cannot read the recordings in ${options.folder}: ${systemCause(error)}.`);
      }
    }
    return store;
  }

  get(id: string): RecordingMetadata | undefined {
    return this.#recordings.get(id);
  }

  /** The newest first. */
  list(): RecordingMetadata[] {
    return [...this.#recordings.values()].sort((a, b) => b.createdAt - a.createdAt);
  }

  pathOf(id: string): string {
    return join(this.#options.folder, id + RECORDING_EXTENSION);
  }

  /** Throws an `InputError` if there is no place for one more. */
  checkCapacity(): void {
    const { maxRecordings = MAX_RECORDINGS } = this.#options;
    if (this.#recordings.size + this.#writing < maxRecordings) return;
    const message = `This server already has its ${maxRecordings} recordings. Delete one first.`;
    throw new InputError(message, "too_many_recordings");
  }

  /**
   * Writes a file. It is on the disk when this resolves, and has left no trace if this rejects.
   *
   * @param size Its size, if that is known, so that a refusal for lack of room comes at once.
   * @param access Says who may see it. It is called last, within `exclusively`.
   * @param describe Looks at the whole draft, and may refuse it.
   */
  async add(
    chunks: Chunks,
    size: number,
    access: () => RecordingAccess,
    describe: (path: string) => FileInfo | Promise<FileInfo>,
  ): Promise<RecordingMetadata> {
    this.checkCapacity();
    const id = randomId(ID_LENGTH);
    const [path, metadataPath] = [this.pathOf(id), this.#metadataPath(id)];
    let claimed = 0;
    const claim = async (bytes: number) => {
      await this.#claim(bytes);
      claimed += bytes;
    };
    async function* metered(): AsyncGenerator<Uint8Array> {
      let length = 0;
      for await (const chunk of chunks) {
        length += chunk.length;
        if (length > claimed) await claim(Math.max(ROOM_STEP, length - claimed));
        yield chunk;
      }
    }
    this.#writing++;
    try {
      await claim(size);
      await Deno.mkdir(this.#options.folder, { recursive: true, mode: 0o700 });
      await writeSynced(path + DRAFT, metered());
      const info = await describe(path + DRAFT);
      return await this.exclusively(async () => {
        const recording = { id, ...info, ...access() };
        // The metadata goes first, so that no file is ever there without the lock that guards it.
        await writeSynced(metadataPath, [writeMetadata(recording)]);
        await syncFolder(this.#options.folder);
        await Deno.rename(path + DRAFT, path);
        await syncFolder(this.#options.folder);
        this.#recordings.set(id, recording);
        this.bytes += recording.bytes;
        return recording;
      });
    } catch (error) {
      for (const left of [path + DRAFT, path, metadataPath]) {
        await Deno.remove(left).catch(() => {});
      }
      throw explain("save the recording", error);
    } finally {
      this.#writing--;
      this.bytes -= claimed;
    }
  }

  delete(recording: RecordingMetadata): Promise<void> {
    return this.exclusively(() => this.#delete(recording));
  }

  /** Runs `work` while no other recording is added, replaced or deleted. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#changes.then(work);
    this.#changes = done.catch(() => {});
    return done;
  }

  /**
   * Applies this metadata at once, and then writes it. Call it within `exclusively`. If it throws,
   * the metadata still applies, and is written when it is next given.
   */
  async replace(recordings: readonly RecordingMetadata[]): Promise<void> {
    for (const recording of recordings) {
      if (!isDeepStrictEqual(recording, this.#recordings.get(recording.id))) {
        this.#unwritten.add(recording.id);
      }
      this.#recordings.set(recording.id, recording);
    }
    const changed = recordings.filter(({ id }) => this.#unwritten.has(id));
    if (changed.length === 0) return;
    try {
      for (const recording of changed) await this.#rewrite(recording);
      await syncFolder(this.#options.folder);
    } catch (error) {
      throw explain("change who may see the arena's recordings", error);
    }
    for (const { id } of changed) this.#unwritten.delete(id);
  }

  async #rewrite(recording: RecordingMetadata): Promise<void> {
    const path = this.#metadataPath(recording.id);
    try {
      await writeSynced(path + DRAFT, [writeMetadata(recording)]);
      await Deno.rename(path + DRAFT, path);
    } catch (error) {
      await Deno.remove(path + DRAFT).catch(() => {});
      throw error;
    }
  }

  async #delete({ id, bytes }: RecordingMetadata): Promise<void> {
    try {
      await Deno.remove(this.pathOf(id));
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw explain("delete the recording", error);
    }
    if (this.#recordings.delete(id)) this.bytes -= bytes;
    // Metadata without its file is ignored, so neither failure can bring the recording back.
    await syncFolder(this.#options.folder).catch(() => {});
    await Deno.remove(this.#metadataPath(id)).catch(() => {});
  }

  #metadataPath(id: string): string {
    return join(this.#options.folder, `${id}.json`);
  }

  /** One at a time, so that two files are never given the same room. */
  #claim(bytes: number): Promise<void> {
    const claim = this.#claims.then(async () => {
      await this.#options.room?.(bytes);
      this.bytes += bytes;
    });
    this.#claims = claim.catch(() => {});
    return claim;
  }

  async #load(name: string): Promise<void> {
    const path = join(this.#options.folder, name);
    const id = name.split(".")[0];
    if (name === id + RECORDING_EXTENSION + DRAFT) {
      // The server died while writing this, and never said that it was saved.
      for (const left of [this.#metadataPath(id), path]) await Deno.remove(left).catch(() => {});
    }
    if (path === this.#metadataPath(id) + DRAFT) await Deno.remove(path).catch(() => {});
    if (!name.endsWith(RECORDING_EXTENSION)) return;
    const size = (await Deno.stat(path).catch(() => null))?.size ?? 0;
    this.bytes += size;
    const metadataPath = this.#metadataPath(name.slice(0, -RECORDING_EXTENSION.length));
    const text = await Deno.readTextFile(metadataPath).catch(() => null);
    const recording = text === null || path !== this.pathOf(id)
      ? "is missing"
      : readMetadata(id, text);
    if (typeof recording === "string") {
      log.warn(`${path} is not listed, since ${metadataPath} ${recording}. Upload it to list it.`);
      return;
    }
    this.#recordings.set(id, {
      ...recording,
      bytes: size,
      truncated: recording.truncated || size < recording.bytes,
    });
  }
}
