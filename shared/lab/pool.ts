import { WorkerRpc } from "../runtime/rpc.ts";
import type { Executor, Task } from "./executor.ts";
import type { Attempt, Json } from "./task.ts";
import type { TASK_METHODS } from "./task_worker.ts";

type TaskWorker = WorkerRpc<typeof TASK_METHODS>;

interface Pending {
  readonly task: Task;
  readonly halt?: Int32Array;
  resolve(attempt: Attempt<Json>): void;
  reject(error: Error): void;
}

/** Runs tasks on workers, in a server or a page. They start when needed, and are replaced. */
export class TaskPool implements Executor {
  readonly #queue: Pending[] = [];
  readonly #busy = new Map<TaskWorker, Pending>();
  #idle: TaskWorker[] = [];
  #paused = false;

  /**
   * @param startWorker Starts a worker that serves `TASK_METHODS`.
   * @param onCrash With this, a worker's crash pauses the pool, and its task is queued again.
   *   Without it, that task fails.
   */
  constructor(
    readonly capacity: number,
    private readonly startWorker: () => Worker,
    private readonly onCrash?: (message?: string) => void,
  ) {}

  /** @param signal Halts the task at its next step. This rejects once its worker is free. */
  async perform(task: Task, signal?: AbortSignal): Promise<Attempt<Json>> {
    const halt = signal && new Int32Array(new SharedArrayBuffer(4));
    signal?.addEventListener("abort", () => Atomics.store(halt!, 0, 1));
    const attempt = await new Promise<Attempt<Json>>((resolve, reject) => {
      this.#queue.push({ task, halt, resolve, reject });
      this.#fill();
    });
    signal?.throwIfAborted();
    return attempt;
  }

  /** Terminates every worker. Their tasks go back to the head of the queue. */
  pause(): void {
    this.#paused = true;
    this.#queue.unshift(...this.#busy.values());
    for (const worker of [...this.#busy.keys(), ...this.#idle.splice(0)]) worker.close();
    this.#busy.clear();
  }

  resume(): void {
    this.#paused = false;
    this.#fill();
  }

  [Symbol.dispose](): void {
    this.pause();
  }

  #fill(): void {
    while (!this.#paused && this.#busy.size < this.capacity && this.#queue.length > 0) {
      const pending = this.#queue.shift()!;
      this.#run(pending).catch(pending.reject);
    }
  }

  async #run(pending: Pending): Promise<void> {
    this.#idle = this.#idle.filter(({ closed }) => !closed);
    let loaded = this.#idle.length > 0;
    const worker = this.#idle.pop() ?? this.#start();
    this.#busy.set(worker, pending);
    try {
      if (!loaded) loaded = await worker.call("loaded");
      pending.resolve(await worker.call("perform", pending.task, pending.halt));
      this.#idle.push(worker);
    } catch (error) {
      worker.close();
      // A pause has queued the task again.
      if (!this.#busy.has(worker)) return;
      const { message } = error as Error;
      if (loaded) pending.resolve({ ok: false, error: `Its thread died: ${message}` });
      else pending.reject(new Error(`Cannot start the lab's threads: ${message}`));
    }
    this.#busy.delete(worker);
    this.#fill();
  }

  #start(): TaskWorker {
    return new WorkerRpc(this.startWorker(), {
      onCrash: (message) => {
        if (this.onCrash) this.pause();
        this.onCrash?.(message);
        return new Error(message);
      },
    });
  }
}
