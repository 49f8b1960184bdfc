import type { Journal, JournalBatch, JournalListener } from "../../shared/runtime/journal.ts";
import { type Rpc, transfer, WorkerRpc } from "../../shared/runtime/rpc.ts";
import type { FileLock } from "../file_lock.ts";
import { STORE_WORKER } from "../files.ts";
import { log } from "../log.ts";
import { lockFolder } from "./folder.ts";
import { DEFAULT_MAX_DISK_MB, MEGABYTE, notSaved } from "./limits.ts";
import type { StoreMethods } from "./worker.ts";
import type { StoreEvent, StoreWriter } from "./writer.ts";

const CRASHED = "its storage has failed";

export interface StoreOptions {
  /** The data folder. Without one, nothing outlives the process. */
  readonly data?: string;
  /** The cap on the data folder, in megabytes. @default 1024 */
  readonly maxDisk?: number;
}

/** The server's end of the storage worker. Calls run in the order they are made. */
export class StoreClient {
  /** By the keys of their arenas. */
  readonly #listeners = new Map<number, JournalListener>();
  readonly maxBytes: number;
  /** Why changes are refused, as a sentence. Null while all is well. */
  trouble: string | null = null;
  /** Whether even the commands under way could not be written. */
  stuck = false;
  /** The bytes that other files take of the cap. */
  otherBytes: () => number = () => 0;
  readonly #lock: FileLock | null;
  readonly #worker: WorkerRpc<StoreMethods>;
  #sentOtherBytes = 0;
  /** Batches that no reply waits for. Those of one task go together, and so share a commit. */
  #gathered: [key: number, batch: JournalBatch][] = [];

  /** Throws an error that is fit to show if the folder cannot be used. */
  static async open(options: StoreOptions): Promise<StoreClient> {
    const store = new StoreClient(options);
    try {
      await store.#worker.call("open", { folder: options.data, maxBytes: store.maxBytes });
      return store;
    } catch (error) {
      store.#stop();
      throw error;
    }
  }

  private constructor({ data, maxDisk = DEFAULT_MAX_DISK_MB }: StoreOptions) {
    this.maxBytes = maxDisk * MEGABYTE;
    this.#lock = data === undefined ? null : lockFolder(data);
    this.#worker = new WorkerRpc(new Worker(STORE_WORKER, { type: "module", name: "store" }), {
      methods: { receive: (event: StoreEvent) => this.#receive(event) },
      onCrash: (message) => {
        log.error(`Storage has failed, so restart the server: ${message}`);
        this.#setTrouble(CRASHED, true);
        return notSaved(CRASHED);
      },
    });
  }

  /** The journal of the arena with this key. */
  journal(key: number): Journal {
    return {
      append: (batch) => {
        const count = this.#gathered.push([key, batch]);
        if (batch.entries.some(({ command }) => command.type !== "inputs")) this.#send();
        else if (count === 1) queueMicrotask(() => this.#send());
      },
      listen: (listener) => {
        this.#listeners.set(key, listener);
        listener.trouble(this.trouble, this.stuck);
        // After a recovery, the next run listens under the same key before the last one stops.
        return () => this.#listeners.get(key) === listener && this.#listeners.delete(key);
      },
    };
  }

  /** Calls a method of the worker's `StoreWriter`. */
  readonly call: Rpc<StoreWriter>["call"] = (method, ...args) => {
    this.#send();
    return (this.#worker as Rpc<StoreWriter>).call(method, ...args);
  };

  /** Writes what is left, and lets another server have the folder. */
  async close(): Promise<void> {
    if (!this.#worker.closed) await this.call("close").catch(({ message }) => log.error(message));
    this.#stop();
  }

  #stop(): void {
    this.#worker.close(notSaved("the server is stopping"));
    this.#lock?.release();
  }

  /** Brings the worker up to date. */
  #send(): void {
    const bytes = this.otherBytes();
    if (bytes !== this.#sentOtherBytes) this.#worker.notify("setOtherBytes", bytes);
    this.#sentOtherBytes = bytes;
    const batches = this.#gathered;
    if (batches.length === 0) return;
    this.#gathered = [];
    const buffers = batches.flatMap(([, { checkpoint }]) => checkpoint?.bytes.buffer ?? []);
    this.#worker.notify("appendAll", transfer(batches, buffers));
  }

  #receive(event: StoreEvent): void {
    if (event.type === "durable") {
      for (const [key, commands] of event.counts) this.#listeners.get(key)?.durable(commands);
    } else if (event.type === "refused") {
      this.#listeners.get(event.key)?.refused(event.message);
    } else if (event.type === "trouble") {
      if (event.cause === null) log.info("Saving works again.");
      else if (this.trouble === null) {
        log.error(
          `Cannot save to the data folder: ${event.cause}. Arenas keep running, and changes ` +
            "are refused until saving works again. Nothing that was acknowledged is lost.",
        );
      }
      this.#setTrouble(event.cause, event.stuck);
    } else {
      log.warn(
        `The data folder is over its ${this.maxBytes / MEGABYTE} MB with no old history left to ` +
          "drop. Delete a recording or an arena, or raise --max-disk.",
      );
    }
  }

  #setTrouble(cause: string | null, stuck: boolean): void {
    this.trouble = cause === null ? null : notSaved(cause).message;
    this.stuck = stuck;
    for (const listener of this.#listeners.values()) listener.trouble(this.trouble, stuck);
  }
}
