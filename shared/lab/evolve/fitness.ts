import type { ModelRef } from "../../engine/model.ts";
import { defaultParams, type Params } from "../../engine/params.ts";
import { measureCost, measureOfColumn, type MeasureOptions } from "../../measures/mod.ts";
import { modelOf, refOf } from "../../models/registry.ts";
import { resolveScenario, type WildPiece, worldOf } from "../../scenario/scenario.ts";
import { stepOrHalt } from "../halt.ts";
import { Score } from "../measuring.ts";
import { finite } from "../stats/summary.ts";
import type { TaskKind } from "../task.ts";
import type { Genes } from "./breed.ts";
import type { Plan } from "./plan.ts";

/** One run, as `run` takes it, and the one metric that is wanted of it. */
export interface FitnessInput extends ModelRef, MeasureOptions {
  readonly model: string;
  readonly params: Params;
  readonly pieces?: readonly WildPiece[];
  readonly seed: number;
  readonly steps: number;
  readonly burnIn: number;
  readonly metric: string;
}

/** The metric as `run` gives it, without the cost of the other metrics or of the hash. */
export const FITNESS: TaskKind<FitnessInput, number | null> = {
  name: "evolve/fitness",
  perform(input) {
    const scenario = resolveScenario(input);
    const simulation = worldOf(scenario);
    const score = new Score(scenario, input.metric, input.groupDistance);
    for (let step = 1; step <= input.steps; step++) {
      if (step > input.burnIn) score.beforeStep(simulation);
      stepOrHalt(simulation);
      if (step > input.burnIn) score.afterStep(simulation);
    }
    return finite(score.mean());
  },
  cost({ params, steps, metric, ...ref }) {
    const model = modelOf(ref);
    const all = { ...defaultParams(model.info.params, params), ...params };
    const { nanoseconds, agents } = model.load(all);
    const measure = measureOfColumn(metric, model.info.metrics);
    return steps * (nanoseconds + measureCost(measure ? [measure] : [], agents));
  },
};

/** A run of some genes. It names only what differs from the defaults, so that it stays small. */
export function fitnessInput(plan: Plan, genes: Genes, seed: number): FitnessInput {
  const { pieces, steps, burnIn, metric, groupDistance } = plan;
  const model = modelOf(plan);
  const defaults = defaultParams(model.info.params, plan.params);
  const changed = Object.entries(plan.params).filter(([name, value]) => value !== defaults[name]);
  const params = { ...Object.fromEntries(changed), ...genes };
  return {
    ...refOf(model),
    params,
    ...pieces.length > 0 && { pieces },
    seed,
    steps,
    burnIn,
    metric,
    ...groupDistance !== undefined && { groupDistance },
  };
}

/** How many runs a plan takes, and roughly their nanoseconds with each gene at mid-range. */
export function planSize(plan: Plan): { tasks: number; cost: number } {
  const tasks = plan.trials * (plan.generations + 1) * plan.population * plan.repeats;
  const middle = plan.genes.map(({ name, min, max, whole }) => {
    const value = (min + max) / 2;
    return [name, whole ? Math.round(value) : value];
  });
  return { tasks, cost: tasks * FITNESS.cost(fitnessInput(plan, Object.fromEntries(middle), 1)) };
}
