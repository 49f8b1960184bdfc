import type { Task } from "../../../shared/lab/executor.ts";
import type { Attempt, Json } from "../../../shared/lab/task.ts";
import type { LiveWorkers } from "./live_workers.ts";
import {
  Answer,
  decode,
  encode,
  MAX_BODY_BYTES,
  QUEUE_VERSION,
  type QueuedTask,
  type TaskDecision,
} from "./messages.ts";

/** After this many workers have died with a task, it runs alone. After twice as many, it fails. */
const SUSPECT_DEATHS = 2;
export const FATAL_DEATHS = 2 * SUSPECT_DEATHS;

/** A task that a command has queued, until it has an answer. */
export class PendingTask {
  /** Whether it is on its way into the queue. */
  sending = false;
  readonly input: Uint8Array;
  /** The workers that started it and did not hand it back. */
  readonly holders = new Set<string>();
  /** The result that each is sending. */
  readonly #results = new Map<string, Uint8Array>();

  constructor(
    readonly task: Task,
    readonly resolve: (attempt: Attempt<Json>) => void,
    readonly reject: (error: Error) => void,
  ) {
    this.input = encode(task.input);
  }

  /** What stands for it in the queue. */
  message(maxBytes: number): Uint8Array {
    const { key, kind, code, input } = this.task;
    const head: QueuedTask = { version: QUEUE_VERSION, key, kind, code };
    const whole = this.input.length < maxBytes ? encode({ ...head, input }) : null;
    if (whole !== null && whole.length <= maxBytes) return whole;
    return encode({ ...head, inputBytes: this.input.length });
  }

  /** Whether a worker may start it, or "fail" if it has taken too many down. */
  rule(worker: string, liveWorkers: LiveWorkers): TaskDecision | "fail" {
    const others = [...this.holders].filter((one) => one !== worker).map((one) =>
      liveWorkers.get(one)
    );
    if (others.some((report) => report?.running.includes(this.task.key))) return "later";
    const deaths = others.filter((report) => report === undefined).length;
    if (deaths >= FATAL_DEATHS) return "fail";
    this.holders.add(worker);
    return deaths >= SUSPECT_DEATHS ? "alone" : "go";
  }

  /** Takes the parts of a result in order. Returns it after the last, and null until then. */
  takePart(worker: string, offset: number, total: number, part: Uint8Array): Attempt<Json> | null {
    if (!(offset >= 0 && offset + part.length <= total && total <= MAX_BODY_BYTES)) return null;
    if (offset === 0) this.#results.set(worker, new Uint8Array(total));
    const bytes = this.#results.get(worker);
    if (bytes?.length !== total) return null;
    bytes.set(part, offset);
    if (offset + part.length < total) return null;
    return decode(Answer, bytes)?.attempt as Attempt<Json> | undefined ??
      { ok: false, error: "A worker sent a result that cannot be read." };
  }
}
