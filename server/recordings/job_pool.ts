import { InputError } from "../../shared/engine/errors.ts";
import { transfer, WorkerRpc } from "../../shared/runtime/rpc.ts";
import { RECORDING_WORKER } from "../files.ts";
import { HttpError } from "../http_error.ts";
import type { doJob, Job, Results } from "./jobs.ts";

export interface JobPoolOptions {
  /** Jobs at once. Two, so that a fork need not wait for a long save. @default 2 */
  readonly running?: number;
  /** Jobs that may wait for their turn. @default 8 */
  readonly waiting?: number;
  /** A job is stopped after this long. @default 600000 */
  readonly timeoutMs?: number;
}

function stopping(): HttpError {
  return new HttpError(503, "busy", "The server is stopping. Try again once it is back.");
}

/** Runs each job in a worker of its own, a few at a time, so that none holds up a tick or socket. */
export class JobPool {
  readonly #options: Required<JobPoolOptions>;
  readonly #queue: (() => void)[] = [];
  readonly #workers = new Set<WorkerRpc<unknown>>();
  #busy = 0;
  #closed = false;

  constructor({ running = 2, waiting = 8, timeoutMs = 600_000 }: JobPoolOptions = {}) {
    this.#options = { running, waiting, timeoutMs };
  }

  /**
   * @param prepare Called once it is the job's turn, so that a waiting job holds no memory. A
   *   history's checkpoints are transferred, since copying them would hold up every socket.
   */
  async run<J extends Job>(prepare: () => J | Promise<J>): Promise<Results[J["type"]]> {
    const { running, waiting } = this.#options;
    if (this.#busy < running) this.#busy++;
    else if (this.#queue.length < waiting) await new Promise<void>((go) => this.#queue.push(go));
    else {
      const message = `The server is already busy with ${running + waiting} files or forks. ` +
        "Try again when one is done.";
      throw new HttpError(503, "busy", message, 5);
    }
    try {
      if (this.#closed) throw stopping();
      return await this.#work(await prepare()) as Results[J["type"]];
    } finally {
      const next = this.#queue.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  /** Stops every job. */
  close(): void {
    this.#closed = true;
    for (const worker of this.#workers) worker.close(stopping());
  }

  async #work(job: Job): Promise<unknown> {
    if (this.#closed) throw stopping();
    const { timeoutMs } = this.#options;
    const worker = new WorkerRpc<{ doJob: typeof doJob }>(
      new Worker(RECORDING_WORKER, { type: "module", name: "recording" }),
      { onCrash: (message) => new Error(`A recording's worker failed: ${message}`) },
    );
    const late = `This was stopped after ${timeoutMs / 1000} s of work. Try a shorter stretch.`;
    const timer = setTimeout(() => worker.close(new InputError(late, "too_long")), timeoutMs);
    this.#workers.add(worker);
    try {
      const checkpoints = "history" in job ? job.history.checkpoints : [];
      return await worker.call("doJob", transfer(job, checkpoints.map(({ buffer }) => buffer)));
    } finally {
      clearTimeout(timer);
      this.#workers.delete(worker);
      worker.close();
    }
  }
}
