import { InputError } from "../../shared/engine/errors.ts";
import type { LoopListener, LoopPort, Started } from "../../shared/runtime/calls.ts";
import type { JournalBatch } from "../../shared/runtime/journal.ts";
import { HANG_LOOKS, HangWatch } from "./hang_watch.ts";
import type { ArenaWorkerOptions, FromWorker, ToWorker } from "./worker_messages.ts";

/** An arena's worker, watched for as long as it has work. */
export class ArenaThread implements LoopPort {
  /** Rejects if the arena cannot start: with an `InputError` if that is the fault of its start. */
  readonly started: Promise<Started>;
  listener: LoopListener | null = null;
  readonly #starting = Promise.withResolvers<Started>();
  readonly #stopping = Promise.withResolvers<JournalBatch | undefined>();
  readonly #worker: Worker;
  readonly #watch: HangWatch;
  readonly #hangMs: number;
  #timer: ReturnType<typeof setInterval> | undefined;
  /** Messages that the worker has yet to answer: its start, calls, and the order to stop. */
  #owed = 0;
  #awake = false;
  #gone = false;

  constructor(options: ArenaWorkerOptions, entry: URL) {
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    this.started = this.#starting.promise;
    this.#hangMs = options.hangMs;
    this.#watch = new HangWatch(pulse, options.hangMs);
    this.#worker = new Worker(entry, { type: "module", name: `arena ${options.id}` });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#fail(new Error(event.message));
    };
    this.post({ type: "start", options, pulse });
  }

  post(message: ToWorker): void {
    if (this.#gone) return;
    this.#worker.postMessage(message);
    const { type } = message;
    if (type === "awake") this.#awake = message.on;
    else if (type === "start" || type === "call" || type === "stop") this.#owed++;
    else return;
    this.#timer ??= setInterval(() => this.#look(), this.#hangMs / HANG_LOOKS);
  }

  /** Ends the worker. With `save`, resolves to what it had left to keep, unless it fails first. */
  stop(save: boolean): Promise<JournalBatch | undefined> {
    this.post({ type: "stop", save });
    return this.#stopping.promise;
  }

  #look(): void {
    if (this.#watch.look()) {
      this.#fail(new Error(`It hung for ${this.#hangMs / 1000} s within one tick.`));
    } else if (!this.#awake && this.#owed === 0 && !this.#watch.busy) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  #receive(message: FromWorker): void {
    if (this.#gone) return;
    switch (message.type) {
      case "started":
        this.#owed--;
        return this.#starting.resolve(message);
      case "tick":
        this.#owed -= message.replies.length;
        return this.listener?.ticked(message);
      case "stopped":
        return this.#end(message.batch);
      case "failed": {
        const { message: text, reason } = message;
        return this.#fail(reason === undefined ? new Error(text) : new InputError(text, reason));
      }
    }
  }

  #fail(error: Error): void {
    if (this.#gone) return;
    this.#end();
    this.#starting.reject(error);
    this.listener?.failed(error.message);
  }

  /** A worker that is stuck goes on until its timeout cuts it off, but is no longer heard. */
  #end(batch?: JournalBatch): void {
    this.#gone = true;
    clearInterval(this.#timer);
    this.#worker.terminate();
    this.#stopping.resolve(batch);
  }
}
