/** How the threads of a pool share out chunks, through a few words of shared memory. */
import type { ChunkWork } from "../../shared/engine/thread_pool.ts";

/** Chunks that nobody has claimed, or -1 once the pool is closed. Helpers sleep on it. */
export const UNCLAIMED = 0;
export const TASK = 1;
/** Chunks that are not done. The owner sleeps on it. It has a cache line of its own. */
export const UNFINISHED = 16;
export const FAILED = 17;
export const CONTROL_WORDS = 32;

/** A step's tasks follow each other within this many looks, far sooner than a thread can wake. */
const SPINS = 20_000;

export interface HelperSetup {
  readonly control: Int32Array;
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** If given, a helper that is stuck in a chunk is cut off, as its arena's worker is. */
  readonly hangMs?: number;
}

/** Claims and does chunks until none is left. */
export function drain(control: Int32Array, work: ChunkWork): void {
  for (let left; (left = Atomics.load(control, UNCLAIMED)) > 0;) {
    if (Atomics.compareExchange(control, UNCLAIMED, left, left - 1) !== left) continue;
    try {
      // The task cannot change while a claimed chunk is unfinished.
      work(Atomics.load(control, TASK), left - 1);
    } catch {
      Atomics.store(control, FAILED, 1);
    }
    if (Atomics.sub(control, UNFINISHED, 1) === 1) Atomics.notify(control, UNFINISHED);
  }
}

/** Returns once a word may no longer hold `value`. Spins briefly, and then sleeps. */
export function awaitChange(control: Int32Array, word: number, value: number, ms?: number): void {
  for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(control, word) !== value) return;
  Atomics.wait(control, word, value, ms);
}
