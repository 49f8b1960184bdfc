import { EVOLVE_TASKS } from "./evolve/mod.ts";
import { OBSERVE } from "./fit/observe_task.ts";
import { RUN } from "./run_task.ts";
import { STUDY_TASKS } from "./studies/registry.ts";
import type { TaskKind } from "./task.ts";

/** Every kind of task that a worker can do. The build loads this file to fingerprint them. */
export const TASK_KINDS: readonly TaskKind[] = [
  ...new Set([RUN, OBSERVE, ...EVOLVE_TASKS, ...STUDY_TASKS]),
];
