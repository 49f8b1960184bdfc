/** The lab's web worker. Each one runs a job, or the pool's tasks, or the replay of a run. */
import { TASK_METHODS } from "../../shared/lab/task_worker.ts";
import { type Rpc, serve } from "../../shared/runtime/rpc.ts";
import { type JobListener, type JobMethods, JobRunner } from "./running/job_runner.ts";
import { type ReplayMethods, RunReplay } from "./watch/run_replay.ts";

let runner: JobRunner;
let replay: RunReplay;

const methods: JobMethods & ReplayMethods = {
  runJob: (design, capacity) => (runner = new JobRunner(page)).run(design, capacity),
  fileText: (name) => runner.fileText(name),
  openReplay: (request, epoch) => (replay = new RunReplay(request, epoch)).standing,
  nextFrames: (count) => replay.take(count),
  skip: () => (replay.skip(), [replay.next()]),
};
const page: Rpc<JobListener> = serve(self, { ...TASK_METHODS, ...methods });
