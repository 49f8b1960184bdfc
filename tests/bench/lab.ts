import { ResultsFolder } from "../../server/lab/folder.ts";
import { startWorker } from "../../server/lab/start_worker.ts";
import { Dispatcher } from "../../shared/lab/dispatcher.ts";
import { TaskPool } from "../../shared/lab/pool.ts";
import { sweepJob } from "../../shared/lab/sweep/mod.ts";
import { tempFolder } from "../support/server.ts";
import { type Bench, interleave } from "./report.ts";

/** A sweep's runs per second with its journal, on threads that have started and warmed up. */
export const lab: Bench = {
  name: "lab",
  async run({ smoke }) {
    const vary = [{ name: "avoidance", values: [0.1, 0.2, 0.3, 0.4] }];
    const job = sweepJob({ vary, seeds: smoke ? 1 : 15, steps: smoke ? 10 : 2000 });
    using one = new TaskPool(1, startWorker);
    using two = new TaskPool(2, startWorker);
    const rateOn = (pool: TaskPool) => async () => {
      using temp = tempFolder();
      using folder = new ResultsFolder(temp.path, job);
      const began = performance.now();
      await new Dispatcher(pool, folder.journal).run(job);
      return (1000 * job.tasks) / (performance.now() - began);
    };
    const contenders = { one: rateOn(one), two: rateOn(two) };
    await interleave(1, contenders);
    const rates = await interleave(smoke ? 1 : 5, contenders);
    return [{
      measure: "A sweep of `hoik`, 2,000 steps a run",
      unit: "runs/s",
      ours: { label: "Two threads", samples: rates.two },
      baseline: { label: "One thread", samples: rates.one },
      targets: [{ on: "ratio", atLeast: 1.8 }],
    }];
  },
};
