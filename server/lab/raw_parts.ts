/** One run's rows of each raw table, in files of their own, as a thread of a sweep writes them. */
import { join } from "node:path";
import { attemptNow, type Task } from "../../shared/lab/executor.ts";
import { rawObserver, type RawRequest, type RawTable } from "../../shared/lab/raw/mod.ts";
import { performRun, RUN, type RunInput } from "../../shared/lab/run_task.ts";
import type { Attempt, Json } from "../../shared/lab/task.ts";
import { codeOf } from "../../shared/lab/task_code.ts";
import { performTask } from "../../shared/lab/tasks.ts";
import { OutputFiles } from "./output_file.ts";

/** The name of a thread that takes a `RawTask`. No other writes files, whatever a task asks. */
export const RAW_THREAD = "lab raw data";

export interface RawTask extends Task {
  readonly folder: string;
  readonly request: RawRequest;
}

export function partPath(folder: string, key: string, table: RawTable): string {
  return join(folder, `${key}.${table}`);
}

/** Does a run, with the result that `performTask` gives, and writes its parts. Never throws. */
export function performRawTask(task: RawTask): Attempt<Json> {
  const { key, kind, input, code, folder, request } = task;
  // It refuses a task of other code.
  if (code !== codeOf(kind, input)) return performTask(task);
  const perform = (run: RunInput) => {
    using parts = new OutputFiles(request.tables, (table) => partPath(folder, key, table));
    const summary = performRun(run, rawObserver(request, parts.sinkOf));
    parts.finish();
    return summary;
  };
  return attemptNow({ ...RUN, perform }, input);
}
