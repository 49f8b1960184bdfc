/** Does one chunk of one task. Chunks of a task write to nothing in common. */
export type ChunkWork = (task: number, chunk: number) => void;

/** Does chunks 0 to `chunks` - 1 of a task, in any order, and returns when all are done. */
export type ParallelFor = (task: number, chunks: number) => void;

/** Threads that help with a kernel. Results never depend on who does which chunk. */
export interface ThreadPool {
  /** How many threads may work at present, the caller's among them. */
  readonly threads: number;
  /**
   * Hands the pool a kernel whose memory is shared. A pool serves one kernel at a time, and going
   * over to another starts its threads again.
   *
   * @param work The caller's own instance of it.
   */
  enlist(module: WebAssembly.Module, memory: WebAssembly.Memory, work: ChunkWork): ParallelFor;
}

/** A kernel's `work` export, on a given memory. */
export function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): ChunkWork {
  return new WebAssembly.Instance(module, { env: { memory } }).exports.work as ChunkWork;
}
