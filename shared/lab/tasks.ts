import { attemptNow, type Task } from "./executor.ts";
import type { Attempt, Json } from "./task.ts";
import { codeOf } from "./task_code.ts";
import { TASK_KINDS } from "./task_kinds.ts";

/** Does a task on the calling thread, as a worker does with each that it is sent. Never throws. */
export function performTask({ kind, input, code }: Omit<Task, "key">): Attempt<Json> {
  const known = TASK_KINDS.find(({ name }) => name === kind);
  if (known === undefined) return { ok: false, error: `This program has no task "${kind}".` };
  // A worker that starts after a rebuild or an upgrade has other code than its job.
  if (code !== undefined && code !== codeOf(kind, input)) {
    return { ok: false, error: "The code has changed since this job or its worker started." };
  }
  return attemptNow(known, input);
}
