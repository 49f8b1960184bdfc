/** Does one chunk of one task. Chunks of a task write to nothing in common. */
export type Work = (task: number, chunk: number) => void;

/** Does chunks 0 to `chunks` - 1 of a task, in any order, and returns when all are done. */
export type Spread = (task: number, chunks: number) => void;

/** Threads that help with a kernel. Results never depend on who does which chunk. */
export interface ThreadPool {
  /** How many threads may work at present, the caller's among them. */
  readonly threads: number;
  /**
   * Hands the crew a kernel whose memory is shared. A crew serves one kernel.
   *
   * @param work The caller's own instance of it.
   */
  enlist(module: WebAssembly.Module, memory: WebAssembly.Memory, work: Work): Spread;
}

/** A kernel's `work` export, on a given memory. */
export function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): Work {
  return new WebAssembly.Instance(module, { env: { memory } }).exports.work as Work;
}
