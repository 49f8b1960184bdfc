import type { ChunkWork, ParallelFor, ThreadPool } from "../../shared/engine/thread_pool.ts";
import { KERNEL_HELPER } from "../files.ts";
import * as at from "./control.ts";

export const MAX_THREADS = 256;

/**
 * A pool of workers. They start when a kernel first has enough for them to do, and the owner does
 * whatever they have not claimed, so it never waits for one to start or to wake.
 */
export class WorkerThreadPool implements ThreadPool {
  /** The words shared with the helpers, which serve one kernel: the last to have had a task. */
  #control: Int32Array | null = null;
  readonly #helpers: Worker[] = [];
  /** See `Assignment`. */
  hangMs?: number;

  /** @param threads May be changed between steps. */
  constructor(public threads: number) {}

  enlist(module: WebAssembly.Module, memory: WebAssembly.Memory, work: ChunkWork): ParallelFor {
    let control: Int32Array | undefined;
    return (task, chunks) => {
      if (control === undefined || control !== this.#control) {
        this.close();
        control = this.#control = new Int32Array(new SharedArrayBuffer(4 * at.CONTROL_WORDS));
      }
      while (this.#helpers.length < this.threads - 1) {
        const helper = new Worker(KERNEL_HELPER, { type: "module", name: "kernel" });
        helper.postMessage(
          { control, module, memory, hangMs: this.hangMs } satisfies at.HelperSetup,
        );
        this.#helpers.push(helper);
      }
      Atomics.store(control, at.TASK, task);
      Atomics.store(control, at.UNFINISHED, chunks);
      Atomics.store(control, at.UNCLAIMED, chunks);
      Atomics.notify(control, at.UNCLAIMED, this.threads - 1);
      at.drain(control, work);
      for (let left; (left = Atomics.load(control, at.UNFINISHED)) > 0;) {
        at.awaitChange(control, at.UNFINISHED, left);
      }
      if (control[at.FAILED]) throw new Error(`A kernel failed in task ${task}.`);
    };
  }

  /** Ends the workers. */
  close(): void {
    if (this.#control === null) return;
    // `terminate` alone would leave them waiting for ever, with the kernel's memory.
    Atomics.store(this.#control, at.UNCLAIMED, -1);
    Atomics.notify(this.#control, at.UNCLAIMED);
    for (const helper of this.#helpers.splice(0)) helper.terminate();
  }
}
