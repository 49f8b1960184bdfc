/**
 * How the threads of a pool share out chunks, through a few words of shared memory. Each thread has
 * a queue of neighbouring chunks, so that from task to task it works on the part of the world that
 * is in its own cache. Once that is empty it helps with the others'.
 */
import type { ChunkWork } from "../../shared/engine/thread_pool.ts";

export const MAX_THREADS = 256;
const LINE_WORDS = 16;

export const TASK = 0;
/** How many queues the task was dealt into. */
export const QUEUES = 1;
/** Chunks that are not done. The owner sleeps on it. It has a cache line of its own. */
export const UNFINISHED = LINE_WORDS;
export const FAILED = UNFINISHED + 1;
export const CONTROL_WORDS = (2 + MAX_THREADS) * LINE_WORDS;
/** What a queue holds once the pool is closed. */
export const CLOSED = -1;

/** A step's tasks follow each other within this many looks, far sooner than a thread can wake. */
const SPINS = 20_000;

export interface HelperSetup {
  readonly control: Int32Array;
  /** Its number among the pool's threads. The owner is 0. */
  readonly thread: number;
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** If given, a helper that is stuck in a chunk is cut off, as its arena's worker is. */
  readonly hangMs?: number;
}

/**
 * The word that counts a thread's unclaimed chunks, on which it sleeps. The next word is the first
 * of those chunks.
 */
export function queueOf(thread: number): number {
  return (2 + thread) * LINE_WORDS;
}

/** Deals a task's chunks out evenly, and wakes the helpers that got some. */
export function deal(control: Int32Array, task: number, chunks: number, threads: number): void {
  Atomics.store(control, TASK, task);
  Atomics.store(control, QUEUES, threads);
  Atomics.store(control, UNFINISHED, chunks);
  for (let thread = 0; thread < threads; thread++) {
    const first = Math.ceil((chunks * thread) / threads);
    const count = Math.ceil((chunks * (thread + 1)) / threads) - first;
    Atomics.store(control, queueOf(thread) + 1, first);
    Atomics.store(control, queueOf(thread), count);
    if (thread > 0 && count > 0) Atomics.notify(control, queueOf(thread));
  }
}

/** Claims and does chunks until none is left, starting with a thread's own. */
export function drain(control: Int32Array, thread: number, work: ChunkWork): void {
  drainQueue(control, queueOf(thread), work);
  const queues = Atomics.load(control, QUEUES);
  for (let turn = 1; turn < queues; turn++) {
    drainQueue(control, queueOf((thread + turn) % queues), work);
  }
}

function drainQueue(control: Int32Array, queue: number, work: ChunkWork): void {
  for (let left; (left = Atomics.load(control, queue)) > 0;) {
    if (Atomics.compareExchange(control, queue, left, left - 1) !== left) continue;
    try {
      // Neither the task nor the queue's start can change while a claimed chunk is unfinished.
      work(Atomics.load(control, TASK), Atomics.load(control, queue + 1) + left - 1);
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
