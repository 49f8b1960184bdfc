/** What the main thread and an arena's worker say to each other. */
import type { LoopOptions, Started, TickResult, ToLoop } from "../../shared/runtime/calls.ts";
import type { JournalBatch } from "../../shared/runtime/journal.ts";

export interface ArenaWorkerOptions extends LoopOptions {
  /** For simulating again what it had done, until it is given its share. */
  readonly threads: number;
  /** How long one turn may take before the arena counts as hung. */
  readonly hangMs: number;
}

export type ToWorker =
  | ToLoop
  | { readonly type: "start"; readonly options: ArenaWorkerOptions; readonly pulse: Int32Array }
  | { readonly type: "threads"; readonly count: number }
  | { readonly type: "stop"; readonly save: boolean };

export type FromWorker =
  | Started
  | TickResult
  | { readonly type: "stopped"; readonly batch?: JournalBatch }
  /** `reason` is that of an `InputError`. */
  | { readonly type: "failed"; readonly message: string; readonly reason?: string };
