import { fromBase64, toBase64 } from "../engine/base64.ts";
import type { ModelRef } from "../engine/model.ts";
import type { Params } from "../engine/params.ts";
import type { ColumnType, StoredSnapshot } from "../engine/stored_snapshot.ts";
import { measureCost, type MeasureValues, readMeasures } from "../measures/mod.ts";
import { modelOf } from "../models/registry.ts";
import { resolveScenario } from "../scenario/scenario.ts";
import { DEFAULT_STEPS, run, type RunObserver, type RunRequest } from "./run.ts";
import type { TaskKind } from "./task.ts";

/** A saved state that survives JSON: each column's type, and its bytes in base64. */
export type StateText = Readonly<Record<string, readonly [ColumnType, string]>>;

export interface RunInput extends Omit<RunRequest, "state"> {
  readonly state?: StateText;
}

export function stateText(state: StoredSnapshot): StateText {
  return Object.fromEntries(
    Object.entries(state).map(([name, [type, bytes]]) => [name, [type, toBase64(bytes)]]),
  );
}

function storedState(state: StateText): StoredSnapshot {
  return Object.fromEntries(
    Object.entries(state).map(([name, [type, text]]) => [name, [type, fromBase64(text)!]]),
  );
}

/** What is kept of a run. */
export interface RunSummary {
  readonly hash: string;
  readonly metrics: Readonly<Record<string, number | null>>;
  readonly measures?: Readonly<MeasureValues>;
}

/** Roughly the nanoseconds of one core that a run takes, given every parameter. */
export function runCost(
  model: ModelRef,
  params: Params,
  steps: number,
  measure?: RunRequest["measure"],
): number {
  const { nanoseconds, agents } = modelOf(model).load(params);
  // Making the world and its hash takes about as long as a step.
  return nanoseconds * (steps + 1) + measureCost(readMeasures(measure), agents) * steps;
}

export function performRun({ state, ...rest }: RunInput, observe?: RunObserver): RunSummary {
  const request = { ...rest, state: state && storedState(state) };
  const { hash, metrics, measures } = run(request, undefined, observe);
  return { hash, metrics, ...measures && { measures } };
}

/** One run, exactly as `hoik run` does it. */
export const RUN: TaskKind<RunInput, RunSummary> = {
  name: "run",
  perform: (input) => performRun(input),
  cost({ model, source, preset, params, measure, steps = DEFAULT_STEPS }) {
    const setup = resolveScenario({ model, source, preset, params });
    return runCost(setup, setup.params, Number(steps), measure);
  },
};
