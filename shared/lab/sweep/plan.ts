import { InputError } from "../../engine/errors.ts";
import type { Model, ModelInfo } from "../../engine/model.ts";
import { type Params, readNumber } from "../../engine/params.ts";
import {
  type MeasureName,
  type MeasureOptions,
  measuresAsMetrics,
  readMeasures,
} from "../../measures/mod.ts";
import { modelOf, refOf } from "../../models/registry.ts";
import { MAX_SEED } from "../../models/setup.ts";
import { resolveScenario } from "../../scenario/scenario.ts";
import { formatDuration } from "../../text/duration.ts";
import { matchName } from "../../text/names.ts";
import { readMeasureOptions } from "../measuring.ts";
import { createSimulation, readLength, type RunRequest } from "../run.ts";
import { runCost } from "../run_task.ts";
import { lengthUnit } from "../units.ts";
import { type Design, designOf } from "./design.ts";
import { DEFAULT_SEEDS, MAX_DAYS, type SweepRequest, within } from "./request.ts";

/** A sweep in full, and checked. Each setting has a value for every factor. */
export interface SweepPlan extends Design {
  readonly model: Model;
  /** The model's, with the measures that are taken as further metrics. */
  readonly info: ModelInfo;
  /** What each run is asked to measure. Empty if nothing. */
  readonly measuring: MeasureOptions & { readonly measure?: readonly MeasureName[] };
  /** The parameters that are the same in every setting. */
  readonly fixed: Params;
  readonly seeds: number;
  /** The one seed of a world that goes on from a saved state. */
  readonly savedSeed?: number;
  readonly steps: number;
  readonly burnIn: number;
  readonly cost: number;
  /** The metrics to draw, if the request names any. */
  readonly drawn: readonly string[];
  /** The run for some values of the factors, with every parameter filled in. */
  runAt(values: Params, seed: number): RunRequest;
}

/** Such as "prey=50, pursuit=0.3". */
export function describeSetting(params: Params): string {
  return Object.entries(params).map(([name, value]) => `${name}=${value}`).join(", ");
}

/** A metric's column. It gives way to a varied parameter of the same name. */
export function metricColumn({ factors }: Design, metric: string): string {
  const taken = [...factors, "seed", "hash", "label", "setting"];
  return taken.includes(metric) ? `metric_${metric}` : metric;
}

function seedsOf({ seeds, rows, state }: SweepRequest): number {
  const own = rows?.some(({ seed }) => seed !== undefined);
  const usual = own || state ? 1 : DEFAULT_SEEDS;
  const count = readNumber("seeds", seeds ?? usual, { kind: "integer", min: 1, max: MAX_SEED });
  if (own && count > 1) {
    throw new InputError('The rows have their own seeds. Leave out --seeds, or the column "seed".');
  }
  if (state && (own || count > 1)) {
    throw new InputError(
      "This scenario goes on from a saved state, so every seed would run alike.",
    );
  }
  return count;
}

/** Throws an `InputError` if the sweep is wrong, empty or absurdly large, or any setting invalid. */
export function planSweep(request: SweepRequest): SweepPlan {
  const { preset, pieces, state } = request;
  const model = modelOf(request);
  const ref = refOf(model);
  const measure = readMeasures(request.measure);
  const options = readMeasureOptions(request);
  const measuring = measure.length > 0 ? { measure, ...options } : {};
  // What was asked for is drawn ahead of the model's lesser metrics.
  const measured = measuresAsMetrics(model.info.metrics, measure, lengthUnit(model.info))
    .map((spec) => ({ ...spec, headline: true }));
  const info = { ...model.info, metrics: [...model.info.metrics, ...measured] };
  const { steps, burnIn } = readLength(request);
  const seeds = seedsOf(request);
  const names = info.metrics.map(({ name }) => name);
  const drawn = [...new Set(request.metrics?.map((name) => matchName("metric", name, names)))];
  const scenarioAt = (values: Params) =>
    resolveScenario({ ...ref, preset, pieces, params: { ...request.params, ...values } });
  const design = designOf(request, info.params, seeds, () => scenarioAt({}).params);

  let cost = 0;
  let fixed: [string, Params[string]][] | undefined;
  const settings = design.settings.map((setting) => {
    const { line, params: values } = setting;
    const place = () =>
      line === undefined ? `With ${describeSetting(values) || "nothing varied"}` : `Line ${line}`;
    const { params } = within(place, () => scenarioAt(values));
    cost += seeds * runCost(ref, params, steps, measure);
    fixed = (fixed ?? Object.entries(params).filter(([name]) => !design.factors.includes(name)))
      .filter(([name, value]) => params[name] === value);
    return { ...setting, params: Object.fromEntries(design.factors.map((n) => [n, params[n]])) };
  });
  if (cost / 1e9 > MAX_DAYS * 24 * 3600) {
    throw new InputError(
      `This sweep would take about ${formatDuration(cost / 1e9)} of one core, and the limit is ` +
        `${MAX_DAYS} days. Use fewer steps, seeds or values, or a smaller world.`,
      "too_large",
    );
  }
  const runAt = (values: Params, seed: number): RunRequest => {
    const { params, pieces } = scenarioAt(values);
    return {
      ...ref,
      params,
      seed,
      steps,
      burnIn,
      ...measuring,
      ...pieces.length && { pieces },
      ...state && { state },
    };
  };
  const savedSeed = state && resolveScenario({ seed: request.seed }).seed;
  // A state that does not fit would fail every run.
  if (savedSeed !== undefined) createSimulation(runAt(settings[0].params, savedSeed));
  const length = { seeds, savedSeed, steps, burnIn, cost };
  const world = { model, info, measuring, fixed: Object.fromEntries(fixed!) };
  return { ...design, settings, ...world, ...length, drawn, runAt };
}
