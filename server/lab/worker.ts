/** The entry point of a thread in the lab's pool. */
import { TASK_METHODS } from "../../shared/lab/task_worker.ts";
import { serve } from "../../shared/runtime/rpc.ts";
import { performRawTask, RAW_THREAD } from "./raw_parts.ts";

const { name } = self as { name?: string };
serve(self, name === RAW_THREAD ? { ...TASK_METHODS, perform: performRawTask } : TASK_METHODS);
