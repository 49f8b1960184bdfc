import { InputError } from "../../shared/engine/errors.ts";
import { RECORDING_WORKER } from "../files.ts";
import { HttpError } from "../http_error.ts";
import type { Job, Reply, Results } from "./jobs.ts";

export interface JobPoolOptions {
  /** Jobs at once. Two, so that a fork need not wait for a long save. @default 2 */
  readonly running?: number;
  /** Jobs that may wait for their turn. @default 8 */
  readonly waiting?: number;
  /** A job is stopped after this long. @default 600000 */
  readonly patienceMs?: number;
}

function stopping(): HttpError {
  return new HttpError(503, "busy", "The server is stopping. Try again once it is back.");
}

/** Runs each job in a worker of its own, a few at a time, so that none holds up a tick or socket. */
export class JobPool {
  readonly #options: Required<JobPoolOptions>;
  readonly #turns: (() => void)[] = [];
  readonly #stops = new Set<(error: Error) => void>();
  #busy = 0;
  #closed = false;

  constructor({ running = 2, waiting = 8, patienceMs = 600_000 }: JobPoolOptions = {}) {
    this.#options = { running, waiting, patienceMs };
  }

  /**
   * @param prepare Called once it is the job's turn, so that a waiting job holds no memory. A
   *   history's checkpoints are handed over, since copying them would hold up every socket.
   */
  async run<J extends Job>(prepare: () => J | Promise<J>): Promise<Results[J["type"]]> {
    const { running, waiting } = this.#options;
    if (this.#busy < running) this.#busy++;
    else if (this.#turns.length < waiting) await new Promise<void>((go) => this.#turns.push(go));
    else {
      const message = `The server is already busy with ${running + waiting} files or forks. ` +
        "Try again when one is done.";
      throw new HttpError(503, "busy", message, 5);
    }
    try {
      if (this.#closed) throw stopping();
      return await this.#work(await prepare()) as Results[J["type"]];
    } finally {
      const next = this.#turns.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  /** Stops every job. */
  close(): void {
    this.#closed = true;
    for (const stop of this.#stops) stop(stopping());
  }

  async #work(job: Job): Promise<unknown> {
    if (this.#closed) throw stopping();
    const { patienceMs } = this.#options;
    const { promise, resolve, reject } = Promise.withResolvers<Reply>();
    const worker = new Worker(RECORDING_WORKER, { type: "module", name: "recording" });
    const late = `This was stopped after ${patienceMs / 1000} s of work. Try a shorter stretch.`;
    const timer = setTimeout(() => reject(new InputError(late, "too_long")), patienceMs);
    this.#stops.add(reject);
    try {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(`A recording's worker failed: ${event.message}`));
      };
      const large = "history" in job ? job.history.checkpoints : [];
      worker.postMessage(job, large.map(({ buffer }) => buffer as ArrayBuffer));
      const reply = await promise;
      if ("result" in reply) return reply.result;
      throw new InputError(reply.refusal.message, reply.refusal.reason);
    } finally {
      clearTimeout(timer);
      this.#stops.delete(reject);
      worker.terminate();
    }
  }
}
