import { InputError } from "../../engine/errors.ts";
import type { Model } from "../../engine/model.ts";
import { type Params, readNumber } from "../../engine/params.ts";
import { extendKey, Random } from "../../engine/random.ts";
import { Measurer } from "../../measures/mod.ts";
import { modelOf, refOf } from "../../models/registry.ts";
import { MAX_SEED } from "../../models/setup.ts";
import {
  resolveScenario,
  type Scenario,
  type ScenarioRequest,
  worldOf,
} from "../../scenario/scenario.ts";
import { formatDuration } from "../../text/duration.ts";
import { findName } from "../../text/names.ts";
import type { Tracks } from "../../tracks/mod.ts";
import { checkColumns, rulesOf } from "../model_files.ts";
import { MAX_STEPS } from "../run.ts";
import { runCost } from "../run_task.ts";
import { type Factor, MAX_DAYS, within } from "../sweep/request.ts";
import type { Json } from "../task.ts";
import { fingerprint } from "../task_key.ts";
import { FEWEST_RUNS } from "./analysis.ts";
import { cautionsOf, descriptionOf } from "./assumptions.ts";
import { type Observation, observationOf } from "./observation.ts";
import { measuringCost, type ObserveInput } from "./observe_task.ts";
import { type Prior, priorsOf } from "./prior.ts";
import { measuresFor, summariesOf, summarise, type Summary } from "./summaries.ts";

export const FIT_DEFAULTS = { runs: 2000, steps: 5000, burnIn: 1000 } as const;
export const MAX_FIT_RUNS = 20_000;
/** How often a run's parameters are drawn again while the model refuses them. */
const MOST_REDRAWS = 200;
/** How many draws' worlds are made in planning, to count their animals. */
const COUNTED_STARTS = 5;

export interface FitRequest extends ScenarioRequest {
  readonly tracks: Tracks;
  /** What the report calls them. */
  readonly tracksName?: string;
  /** Whether their lengths are in the model's unit. @default false */
  readonly scaled?: boolean;
  /** The parameters to fit, each with its prior. */
  readonly vary: readonly Factor[];
  /** The measures to compare. @default DEFAULT_MEASURES */
  readonly measures?: readonly string[];
  /** Draws from the priors, each run once. @default 2000 */
  readonly runs?: number | string;
  /** The longest stretch of the tracks to use, in the model's steps. @default 5000 */
  readonly steps?: number | string;
  /** The steps of a run before it is observed. @default 1000 */
  readonly burnIn?: number | string;
}

/** One draw from the priors. */
export interface Draw {
  readonly seed: number;
  /** Each parameter as a share of the way through its prior, and as its value. */
  readonly shares: readonly number[];
  readonly values: Params;
}

/** A fit in full, and checked. */
export interface FitPlan {
  readonly model: Model;
  readonly tracksName: string;
  readonly priors: readonly Prior[];
  /** The parameters that are the same in every run. */
  readonly fixed: Params;
  readonly seed: number;
  readonly burnIn: number;
  readonly observation: Observation;
  readonly summaries: readonly Summary[];
  /** The tracks' value of each summary. */
  readonly observed: readonly number[];
  /** A plan with more runs begins with the same draws. */
  readonly draws: readonly Draw[];
  readonly cost: number;
  readonly description: string;
  readonly cautions: readonly string[];
  scenarioOf(draw: Draw): Scenario;
  inputOf(draw: Draw): ObserveInput;
}

/** The draw for a key, with its world. Throws an `InputError` if the model refuses every try. */
function drawOf(key: number, priors: readonly Prior[], worldAt: (values: Params) => Scenario) {
  const random = new Random(extendKey(key, 1) >>> 0);
  for (let tries = 1;; tries++) {
    const shares = priors.map(() => random.next());
    const values = Object.fromEntries(priors.map(({ name, at }, p) => [name, at(shares[p])]));
    try {
      const { params } = within(() => "The model refuses these priors", () => worldAt(values));
      return { draw: { seed: key >>> 0, shares, values }, params };
    } catch (error) {
      if (!(error instanceof InputError) || tries === MOST_REDRAWS) throw error;
    }
  }
}

function observedOf({ frames }: Observation, summaries: readonly Summary[]): number[] {
  const measurer = new Measurer(measuresFor(summaries));
  for (const frame of frames) measurer.add(frame);
  return summarise(summaries, measurer.means()).map((value, j) => {
    if (value !== null) return value;
    throw new InputError(
      `The tracks give no value for "${summaries[j].measure}". Choose others with --measure.`,
    );
  });
}

/** Throws an `InputError` if the fit is wrong, or absurdly large. */
export function planFit(request: FitRequest): FitPlan {
  const { tracks, preset, pieces, vary } = request;
  if (request.state) {
    throw new InputError("This scenario goes on from a saved state, so every run would be alike.");
  }
  const model = modelOf(request);
  const [{ info }, ref] = [model, refOf(model)];
  const whole = (name: string, value: number | string, min: number, max: number) =>
    readNumber(name, value, { kind: "integer", min, max });
  const runs = whole("runs", request.runs ?? FIT_DEFAULTS.runs, FEWEST_RUNS, MAX_FIT_RUNS);
  const steps = whole("steps", request.steps ?? FIT_DEFAULTS.steps, 1, MAX_STEPS);
  const burnIn = whole("burn-in", request.burnIn ?? FIT_DEFAULTS.burnIn, 0, MAX_STEPS);
  const seed = whole("seed", request.seed ?? 1, 0, MAX_SEED);

  // A tank has no predators or obstacles, unless the request says so.
  const empty = ["predators", "obstacles"].filter((name) => name in info.params);
  const given = { ...Object.fromEntries(empty.map((name) => [name, 0])), ...request.params };
  const worldWith = (values: Params, seed?: number) =>
    resolveScenario({ ...ref, preset, pieces, seed, params: { ...given, ...values } });
  const space = model.space(worldWith({}).params);
  const observation = observationOf(tracks, info, space, { steps, burnIn });
  const { animals, schedule } = observation;
  if (vary.some(({ name }) => findName(name, Object.keys(info.params)) === "prey")) {
    throw new InputError(`"prey" cannot be fitted: runs have the tracks' ${animals} animals.`);
  }
  const count: Params = "prey" in info.params ? { prey: animals } : {};
  const worldAt = (values: Params, seed?: number) => worldWith({ ...values, ...count }, seed);
  const baseline = () =>
    within(() => `With the tracks' ${animals} animals`, () => worldAt({}).params);
  const priors = priorsOf(vary, info.params, baseline);
  checkColumns("runs", ["seed", ...priors.map(({ name }) => name)]);

  const known = { length: request.scaled ?? false, time: tracks.timeUnit === "s" };
  const summaries = summariesOf(request.measures ?? [], known);
  const observed = observedOf(observation, summaries);
  let cost = runs * measuringCost(schedule);
  let constant = Object.entries(baseline())
    .filter(([name]) => !priors.some((prior) => prior.name === name));
  const draws = Array.from({ length: runs }, (_, index) => {
    const { draw, params } = drawOf(extendKey(extendKey(0, seed), index), priors, worldAt);
    cost += runCost(ref, params, schedule.steps.at(-1)!);
    constant = constant.filter(([name, value]) => params[name] === value);
    return draw;
  });
  if (cost / 1e9 > MAX_DAYS * 24 * 3600) {
    throw new InputError(
      `This fit would take about ${formatDuration(cost / 1e9)} of one core, and the limit is ` +
        `${MAX_DAYS} days. Use fewer runs or steps.`,
      "too_large",
    );
  }
  const fixed = Object.fromEntries(constant);
  // A model with several kinds of prey, or of predators, has a count of its own for each.
  const starts = draws.slice(0, COUNTED_STARTS).map(({ values }) => {
    const { prey, predators } = worldOf(worldAt(values));
    if (prey.count === animals) return predators.count;
    throw new InputError(
      `A run starts with ${prey.count} prey, and the tracks have ${animals}. Use --set to make ` +
        "the counts of the model's kinds add up to that, and vary none of them.",
    );
  });
  const hunted = starts.some((predators) => predators > 0);
  const comparison = { tracks, observation, known, info, space, fixed, burnIn, hunted };
  const measures = measuresFor(summaries);
  const scenarioOf = ({ values, seed }: Draw) => worldAt(values, seed);
  return {
    ...{ model, priors, fixed, seed, burnIn, observation, summaries, observed, draws, cost },
    tracksName: request.tracksName ?? "the tracks",
    description: descriptionOf(comparison),
    cautions: cautionsOf(comparison),
    scenarioOf,
    inputOf(draw) {
      const { params, pieces, seed } = scenarioOf(draw);
      return { ...ref, params, seed, ...pieces.length && { pieces }, schedule, measures };
    },
  };
}

/** All that a fit's findings depend on. */
export function protocolOf(plan: FitPlan): Record<string, Json> {
  const { model, priors, fixed, seed, burnIn, observation, summaries, observed, draws } = plan;
  const { animals, stretch, stride, wraps, schedule } = observation;
  const { pieces } = plan.scenarioOf(draws[0]);
  return {
    model: model.info.id,
    ...rulesOf(model),
    priors: Object.fromEntries(priors.map(({ name, text }) => [name, text])),
    fixed,
    ...pieces.length && { pieces: fingerprint(pieces) },
    runs: draws.length,
    seed,
    burnIn,
    tracks: {
      animals,
      stretch,
      stride,
      wraps,
      framesMeasured: schedule.steps.length,
      stepsPerVelocity: schedule.lag,
      schedule: fingerprint(schedule),
    },
    observed: Object.fromEntries(summaries.map(({ name }, j) => [name, observed[j]])),
  };
}
