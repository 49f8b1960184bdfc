import type { ChunkWork, ParallelFor, ThreadPool } from "../../shared/engine/thread_pool.ts";
import { KERNEL_HELPER } from "../files.ts";
import * as at from "./control.ts";

export { MAX_THREADS } from "./control.ts";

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
      const threads = Math.min(this.threads, at.MAX_THREADS);
      for (let thread = this.#helpers.length + 1; thread < threads; thread++) {
        const helper = new Worker(KERNEL_HELPER, { type: "module", name: "kernel" });
        helper.postMessage(
          { control, thread, module, memory, hangMs: this.hangMs } satisfies at.HelperSetup,
        );
        this.#helpers.push(helper);
      }
      at.deal(control, task, chunks, threads);
      at.drain(control, 0, work);
      for (let left; (left = Atomics.load(control, at.UNFINISHED)) > 0;) {
        at.awaitChange(control, at.UNFINISHED, left);
      }
      if (control[at.FAILED]) throw new Error(`A kernel failed in task ${task}.`);
    };
  }

  /** Ends the workers. */
  close(): void {
    const control = this.#control;
    if (control === null) return;
    this.#helpers.splice(0).forEach((helper, place) => {
      // `terminate` alone would leave it waiting for ever, with the kernel's memory.
      Atomics.store(control, at.queueOf(place + 1), at.CLOSED);
      Atomics.notify(control, at.queueOf(place + 1));
      helper.terminate();
    });
  }
}
