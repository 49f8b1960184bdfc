import type { Findings } from "../findings.ts";
import type { Job } from "../job.ts";
import { modelFiles } from "../model_files.ts";
import type { Lab } from "../task.ts";
import { FIT_FILES, fitFindings, type FitRun, unfinishedFindings } from "./findings.ts";
import { OBSERVE } from "./observe_task.ts";
import { type FitPlan, type FitRequest, planFit, protocolOf } from "./plan.ts";
import { summarise } from "./summaries.ts";

/** How many runs are asked for at a time: more than any pool takes, yet little to hold. */
const WINDOW = 1024;

export interface FitJob extends Job {
  readonly plan: FitPlan;
}

/** A plan's runs, in the order of its draws, without those that failed. */
export async function simulate(
  plan: FitPlan,
  lab: Lab,
  onRuns?: (soFar: () => FitRun[]) => void,
): Promise<FitRun[]> {
  const runs: (FitRun | undefined)[] = plan.draws.map(() => undefined);
  const soFar = () => runs.filter((run) => !!run);
  let next = 0;
  await Promise.all(Array.from({ length: Math.min(WINDOW, runs.length) }, async () => {
    while (next < runs.length) {
      const index = next++;
      const draw = plan.draws[index];
      const answer = await lab.attempt(OBSERVE, plan.inputOf(draw));
      if (!answer.ok) continue;
      runs[index] = { ...draw, summaries: summarise(plan.summaries, answer.result) };
      onRuns?.(soFar);
    }
  }));
  return soFar();
}

/** A fit with its report. Throws an `InputError` if it is wrong or absurdly large. */
export function fitJob(request: FitRequest): FitJob {
  const plan = planFit(request);
  return {
    identity: { kind: "fit", ...protocolOf(plan) },
    tasks: plan.draws.length,
    cost: plan.cost,
    files: [...FIT_FILES, ...Object.keys(modelFiles(plan.model))],
    plan,
    async run(lab, onFindings): Promise<Findings> {
      const onRuns = (soFar: () => FitRun[]) =>
        onFindings?.(() => unfinishedFindings(plan, soFar()));
      return fitFindings(plan, await simulate(plan, lab, onRuns));
    },
  };
}
