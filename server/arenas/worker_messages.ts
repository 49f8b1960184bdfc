/** What the main thread and a loop thread say to each other. Each loop has a slot, counted from 1. */
import type { Thumbnail } from "../../shared/protocol/api.ts";
import type { LoopOptions, Started, SuspendedLoop } from "../../shared/runtime/calls.ts";
import type { TickResult, ToLoop } from "../../shared/runtime/calls.ts";
import type { JournalBatch } from "../../shared/runtime/journal.ts";

/** The words that the two share. The first is the pulse of a `TurnTimeout`. */
export const WORDS = 3;
/** The slot whose turn it is, or was last. */
export const RUNNING = 1;
/** 1 while the thread will wake within a tick by itself, so that nobody need wake it. */
export const TICKING = 2;

/** A thread's first message. Any later one only wakes it. */
export interface ThreadSetup {
  /** Takes `Addressed<ToSlot>[]`. They wait there, and the thread reads them when it wakes. */
  readonly inbox: MessagePort;
  readonly words: Int32Array;
  /** How long one turn may take before the arena counts as hung. */
  readonly hangMs: number;
}

export type Addressed<Message> = readonly [slot: number, message: Message];

export type ToSlot =
  | ToLoop
  /** `threads` are for its kernel, until it is given another share. */
  | { readonly type: "start"; readonly options: LoopOptions; readonly threads: number }
  | { readonly type: "threads"; readonly count: number }
  | { readonly type: "suspend" }
  | { readonly type: "stop"; readonly save: boolean };

export interface Suspended {
  readonly type: "suspended";
  readonly loop: SuspendedLoop;
  readonly thumbnail: Thumbnail;
}

/** All from `Suspended` on end the slot. */
export type FromSlot =
  | Started
  | TickResult
  /** The share of its thread's time that it has taken lately. */
  | { readonly type: "load"; readonly share: number }
  | Suspended
  | { readonly type: "stopped"; readonly batch?: JournalBatch }
  /** `reason` is that of an `InputError`. */
  | { readonly type: "failed"; readonly message: string; readonly reason?: string }
  /** It held up a shared thread. It has not `hung` if the machine did not run that thread. */
  | { readonly type: "cutOff"; readonly afterMs: number; readonly hung: boolean }
  /** Ends every slot. The thread was cut off while it sent a batch, as after a stall of the machine. */
  | { readonly type: "lost" };
