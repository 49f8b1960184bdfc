import { InputError } from "../../shared/engine/errors.ts";
import type { Journal, JournalListener } from "../../shared/runtime/journal.ts";
import { STORE_WORKER } from "../files.ts";
import { log } from "../log.ts";
import { lockFolder } from "./folder.ts";
import { DEFAULT_MAX_DISK_MB, MEGABYTE, notSaved } from "./limits.ts";
import type { FromStore, Request } from "./worker.ts";
import type { StoreWriter } from "./writer.ts";

export interface StoreOptions {
  /** The data folder. Without one, nothing outlives the process. */
  readonly data?: string;
  /** The cap on the data folder, in megabytes. @default 1024 */
  readonly maxDisk?: number;
}

/** The server's end of the storage worker. Requests are carried out in the order they are made. */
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
  readonly #lock: Deno.FsFile | null;
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #nextTicket = 0;
  #shared = 0;
  /** Why the worker is gone, once it is. */
  #ended: string | null = null;

  /** Throws an error that is fit to show if the folder cannot be used. */
  static async open(options: StoreOptions): Promise<StoreClient> {
    const store = new StoreClient(options);
    try {
      await store.#request("open", [{ folder: options.data, maxBytes: store.maxBytes }]);
      return store;
    } catch (error) {
      store.#end("the server is stopping");
      store.#lock?.close();
      throw error;
    }
  }

  private constructor({ data, maxDisk = DEFAULT_MAX_DISK_MB }: StoreOptions) {
    this.maxBytes = maxDisk * MEGABYTE;
    this.#lock = data === undefined ? null : lockFolder(data);
    this.#worker = new Worker(STORE_WORKER, { type: "module", name: "store" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      log.error(`Storage has failed, so restart the server: ${event.message}`);
      this.#end("its storage has failed");
      this.#setTrouble(this.#ended, true);
    };
  }

  /** The journal of the arena with this key. */
  journal(key: number): Journal {
    return {
      append: (batch) => {
        const transfer = batch.checkpoint ? [batch.checkpoint.bytes.buffer] : [];
        this.#post({ ticket: null, method: "append", args: [key, batch] }, transfer);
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
  call<M extends keyof StoreWriter>(
    method: M,
    ...args: Parameters<StoreWriter[M]>
  ): Promise<ReturnType<StoreWriter[M]>> {
    return this.#request(method, args) as Promise<ReturnType<StoreWriter[M]>>;
  }

  /** Writes what is left, and lets another server have the folder. */
  async close(): Promise<void> {
    if (this.#ended === null) {
      await this.call("close").catch(({ message }) => log.error(message));
    }
    this.#end("the server is stopping");
    this.#lock?.close();
  }

  #request(method: Request["method"], args: unknown[]): Promise<unknown> {
    if (this.#ended !== null) return Promise.reject(notSaved(this.#ended));
    const ticket = this.#nextTicket++;
    const answer = Promise.withResolvers<unknown>();
    this.#waiting.set(ticket, answer);
    this.#post({ ticket, method, args });
    return answer.promise;
  }

  #post(request: Request, transfer: Transferable[] = []): void {
    if (this.#ended !== null) return;
    const others = this.otherBytes();
    if (others !== this.#shared) {
      this.#shared = others;
      this.#worker.postMessage({ ticket: null, method: "share", args: [others] } satisfies Request);
    }
    this.#worker.postMessage(request, transfer);
  }

  #receive(message: FromStore): void {
    if (message.type === "durable") {
      for (const [key, commands] of message.counts) this.#listeners.get(key)?.durable(commands);
    } else if (message.type === "refused") {
      this.#listeners.get(message.key)?.refused(message.message);
    } else if (message.type === "trouble") {
      if (message.cause === null) log.info("Saving works again.");
      else if (this.trouble === null) {
        log.error(
          `Cannot save to the data folder: ${message.cause}. Arenas keep running, and changes ` +
            "are refused until saving works again. Nothing that was acknowledged is lost.",
        );
      }
      this.#setTrouble(message.cause, message.stuck);
    } else if (message.type === "crowded") {
      log.warn(
        `The data folder is over its ${this.maxBytes / MEGABYTE} MB with no old history left to ` +
          "drop. Delete a recording or an arena, or raise --max-disk.",
      );
    } else {
      const answer = this.#waiting.get(message.ticket);
      this.#waiting.delete(message.ticket);
      if (message.type === "done") answer?.resolve(message.result);
      else if (message.reason === undefined) answer?.reject(new Error(message.message));
      else answer?.reject(new InputError(message.message, message.reason));
    }
  }

  #setTrouble(cause: string | null, stuck: boolean): void {
    this.trouble = cause === null ? null : notSaved(cause).message;
    this.stuck = stuck;
    for (const listener of this.#listeners.values()) listener.trouble(this.trouble, stuck);
  }

  #end(cause: string): void {
    this.#ended ??= cause;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(notSaved(cause));
    this.#waiting.clear();
  }
}
