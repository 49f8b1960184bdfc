import { InputError } from "../engine/errors.ts";
import type { Simulation } from "../engine/model.ts";
import { readNumber } from "../engine/params.ts";
import { hashSnapshot } from "../engine/snapshot.ts";
import { Tally } from "../engine/tally.ts";
import type { ThreadPool } from "../engine/thread_pool.ts";
import type { RunningWorld } from "../engine/velocity.ts";
import type { Distributions, MeasureValues } from "../measures/mod.ts";
import { modelOf } from "../models/registry.ts";
import { resolveScenario, type ScenarioRequest, worldOf } from "../scenario/scenario.ts";
import { stepOrHalt } from "./halt.ts";
import { type MeasureRequest, measurerOf } from "./measuring.ts";

export const DEFAULT_STEPS = 1000;
export const MAX_STEPS = 1_000_000_000;

export interface RunRequest extends ScenarioRequest, MeasureRequest {
  /** All the steps to take, the burn-in among them. @default 1000 */
  readonly steps?: number | string;
  /** The first steps, which the metrics leave out. @default 0 */
  readonly burnIn?: number | string;
}

export interface RunResult {
  readonly model: string;
  /** The text of the model file, if the model is not built in. */
  readonly source?: string;
  readonly seed: number;
  readonly steps: number;
  /** A fingerprint of the final state. */
  readonly hash: string;
  /** Means over the steps after the burn-in, or null where there was nothing to average. */
  readonly metrics: Record<string, number | null>;
  /** The measures that were asked for, over the same steps. */
  readonly measures?: MeasureValues;
  /** With those of neighbours or groups: how often each distance and size was seen. */
  readonly distributions?: Distributions;
  /** The world as the run left it. */
  readonly simulation: Simulation;
}

/** Is shown the world when the burn-in is over, and after each later step. It must change nothing. */
export type RunObserver = (world: RunningWorld, step: number) => void;

/** A world at its start. Throws an `InputError` that names what is wrong with the request. */
export function createSimulation(request: ScenarioRequest = {}): Simulation {
  return worldOf(resolveScenario(request));
}

/** A run's steps and burn-in, filled in and checked. Throws an `InputError`. */
export function readLength(request: RunRequest): { steps: number; burnIn: number } {
  const range = { kind: "integer", min: 0, max: MAX_STEPS } as const;
  const steps = readNumber("steps", request.steps ?? DEFAULT_STEPS, range);
  const burnIn = readNumber("burn-in", request.burnIn ?? 0, range);
  if (burnIn > steps) {
    throw new InputError(
      `Cannot burn in for ${burnIn} steps of a run of ${steps}: expected at most ${steps}.`,
      "out_of_range",
    );
  }
  return { steps, burnIn };
}

/**
 * Runs a model with nobody watching.
 *
 * @example
 * const { hash, metrics } = run({ seed: 7, steps: 600, params: { avoidance: 0.3 } });
 */
export function run(request: RunRequest = {}, pool?: ThreadPool, observe?: RunObserver): RunResult {
  const scenario = resolveScenario(request);
  const { model, source, seed } = scenario;
  const { steps, burnIn } = readLength(request);
  const { info } = modelOf(scenario);
  const measurer = measurerOf(scenario, request);
  const simulation = worldOf(scenario, pool);
  const tally = new Tally(info.metrics.map(({ name }) => name));
  const world = { model: modelOf(scenario), params: scenario.params, simulation };
  if (burnIn === 0) observe?.(world, 0);
  for (let step = 1; step <= steps; step++) {
    if (step > burnIn) measurer?.beforeStep(simulation);
    stepOrHalt(simulation);
    if (step > burnIn) measurer?.afterStep(simulation);
    if (step > burnIn) simulation.measure(tally);
    if (step >= burnIn) observe?.(world, step);
  }
  const hash = hashSnapshot(simulation.snapshot());
  return {
    model,
    ...source && { source },
    seed,
    steps,
    hash,
    metrics: tally.means(),
    ...measurer?.results(),
    simulation,
  };
}
