import type { Task } from "./executor.ts";
import { haltOn } from "./halt.ts";
import type { Attempt, Json } from "./task.ts";
import { performTask } from "./tasks.ts";

/** What a worker of a `TaskPool` serves. */
export const TASK_METHODS = {
  /** Tells a worker that cannot start from one that dies of a task. */
  loaded: (): boolean => true,
  perform(task: Task, halt?: Int32Array): Attempt<Json> {
    haltOn(halt);
    return performTask(task);
  },
};
