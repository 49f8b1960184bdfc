/** The entry point of a thread in the lab's pool. */
import { TASK_METHODS } from "../../shared/lab/task_worker.ts";
import { serve } from "../../shared/runtime/rpc.ts";

serve(self, TASK_METHODS);
