/** The entry point of a worker that does one job on a recording. */
import { serve } from "../../shared/runtime/rpc.ts";
import { doJob } from "./jobs.ts";

serve(self, { doJob });
