import type { Attempt, Json, TaskKind } from "./task.ts";

/** A task as it travels: plain data that names no thread or machine. */
export interface Task {
  /** See `resultKey`. */
  readonly key: string;
  readonly kind: string;
  readonly input: Json;
  /** The code that must do it. See `codeOf`. */
  readonly code?: string;
}

/** Whatever does tasks: a pool of threads or of web workers, or other machines. */
export interface Executor {
  /** How many tasks it takes at once. */
  readonly capacity: number;
  /** Takes what to call when `capacity` has grown, if it ever does. */
  onRoom?(fill: () => void): void;
  /** Resolves even if the task fails or its worker dies. It rejects only if no task can be done. */
  perform(task: Task): Promise<Attempt<Json>>;
}

/** A value as it comes back from a file or another machine. */
export function throughJson(value: unknown): Json {
  return JSON.parse(JSON.stringify(value) ?? "null");
}

/** Does a task on the calling thread. Its result is what a stored one would be. */
export function attemptNow(kind: TaskKind, input: Json): Attempt<Json> {
  try {
    return { ok: true, result: throughJson(kind.perform(input as never)) };
  } catch (error) {
    return { ok: false, error: error instanceof Error ? error.message : String(error) };
  }
}
