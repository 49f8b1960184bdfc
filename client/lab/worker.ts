/** The lab's web worker. Its messages make it a conductor, one of the pool, or a run's performer. */
import type { Task } from "../../shared/lab/executor.ts";
import { performTask } from "../../shared/lab/tasks.ts";
import { Conductor, type Order } from "./running/job_runner.ts";
import { type Cue, perform } from "./watch/performer.ts";

const conductor = new Conductor((news) => postMessage(news));

onmessage = ({ data }: MessageEvent<{ task: Task } | { cue: Cue } | { order: Order }>) => {
  if ("task" in data) postMessage(performTask(data.task));
  else if ("cue" in data) postMessage(perform(data.cue));
  else conductor.obey(data.order);
};
