import { InputError, quote, unknownName } from "../../engine/errors.ts";
import type { Model, ModelInfo, ModelRef } from "../../engine/model.ts";
import { integer, number, type NumberSpec, type Params, readNumber } from "../../engine/params.ts";
import { type MeasureOptions, metricsAndMeasures } from "../../measures/mod.ts";
import { modelOf, MODELS, refOf } from "../../models/registry.ts";
import { resolveScenario, type ScenarioRequest, type WildPiece } from "../../scenario/scenario.ts";
import { matchName } from "../../text/names.ts";
import { readMeasureOptions } from "../measuring.ts";
import { checkColumns, nameOf, rulesOf } from "../model_files.ts";
import { DEFAULT_STEPS, MAX_STEPS } from "../run.ts";
import type { Json } from "../task.ts";

/** The strategy's own settings. The defaults are the paper's. */
export const STRATEGY: Readonly<Record<keyof Strategy, NumberSpec>> = {
  population: integer(30, 2, 1000, "", "Individuals in a generation."),
  generations: integer(30, 1, 10_000, "", "Generations bred after the first, random one."),
  elite: integer(2, 0, 999, "", "How many of the fittest pass on unchanged."),
  mutationRate: number(0.3, 0, 1, "", "The chance that a child's gene mutates."),
  mutationStep: number(0.1, 0, 1, "", "The largest mutation, as a share of the gene's range."),
  repeats: integer(1, 1, 1000, "", "Runs whose mean is an individual's fitness."),
  trials: integer(1, 1, 100, "", "Independent evolutions."),
};

interface Strategy {
  readonly population: number;
  readonly generations: number;
  readonly elite: number;
  readonly mutationRate: number;
  readonly mutationStep: number;
  readonly repeats: number;
  readonly trials: number;
}

/** A parameter to evolve. Its range is the schema's unless given. */
export interface GeneRequest {
  readonly name: string;
  readonly min?: number | string;
  readonly max?: number | string;
}

/** An evolution as a person asks for it. The default model is the first that names its genes. */
export interface EvolveRequest
  extends ScenarioRequest, Readonly<Partial<Record<keyof Strategy, number | string>>> {
  /** In their order on the chromosome. @default The model's own. */
  readonly genes?: readonly (string | GeneRequest)[];
  /** A metric of the model, or a measure. @default The model's own fitness. */
  readonly metric?: string;
  /** For a measure of groups or risk: prey this near are in one group. */
  readonly groupDistance?: number | string;
  /** @default "max" */
  readonly goal?: "max" | "min";
  /** @default As the model has it for its own fitness, and else "mean". */
  readonly measure?: "mean" | "final";
  readonly steps?: number | string;
  /** The first steps, which a mean leaves out. */
  readonly burnIn?: number | string;
}

export interface Gene {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  readonly whole: boolean;
}

/** An evolution in full, and checked. A final value is a mean whose burn-in leaves one step. */
export interface Plan extends Strategy, ModelRef, MeasureOptions {
  readonly model: string;
  /** Every parameter that is not a gene. */
  readonly params: Params;
  readonly pieces: readonly WildPiece[];
  readonly genes: readonly Gene[];
  readonly metric: string;
  readonly goal: "max" | "min";
  readonly steps: number;
  readonly burnIn: number;
  readonly seed: number;
}

function readGene({ params }: ModelInfo, asked: string | GeneRequest): Gene {
  const given: GeneRequest = typeof asked === "string" ? { name: asked } : asked;
  const name = matchName("parameter", given.name, Object.keys(params));
  const spec = params[name];
  if (spec.kind === "choice") {
    throw new InputError(`Cannot evolve "${name}": it is a choice, and a gene is a number.`);
  }
  const min = readNumber(name, given.min ?? spec.min, spec);
  const max = readNumber(name, given.max ?? spec.max, spec);
  if (min < max) return { name, min, max, whole: spec.kind === "integer" };
  throw new InputError(
    `Cannot evolve "${name}" from ${min} to ${max}: expected a lower number, then a higher.`,
    "out_of_range",
  );
}

function readGenes(model: Model, request: EvolveRequest): Gene[] {
  const { info } = model;
  const genes = (request.genes ?? info.evolution?.genes ?? []).map((one) => readGene(info, one));
  if (genes.length === 0) {
    throw new InputError(
      `There is nothing to evolve: name a parameter of ${nameOf(model)} as a gene.`,
    );
  }
  const twice = genes.find(({ name }, i) => genes.findIndex((gene) => gene.name === name) < i);
  if (twice) throw new InputError(`The gene ${quote(twice.name)} is named twice.`);
  const names = genes.map(({ name }) => name);
  checkColumns("individuals", ["trial", "generation", "individual", "fitness", ...names]);
  checkColumns("runs", ["repeat", "score", ...names]);
  return genes;
}

function readFitness(
  model: Model,
  request: EvolveRequest,
): Pick<Plan, "metric" | "goal" | "steps" | "burnIn"> {
  const { metrics, evolution } = model.info;
  const { goal = "max", measure } = request;
  const names = metricsAndMeasures(metrics).map(({ name }) => name);
  const asked = request.metric ?? evolution?.metric;
  if (asked === undefined) {
    throw new InputError(`Name the metric of ${nameOf(model)} to evolve for: ${names.join(", ")}.`);
  }
  const metric = matchName("metric", asked, names);
  if (goal !== "max" && goal !== "min") throw unknownName("goal", String(goal), ["max", "min"]);
  if (measure !== undefined && measure !== "mean" && measure !== "final") {
    throw unknownName("measure", String(measure), ["mean", "final"]);
  }
  if (measure === "final" && request.burnIn !== undefined) {
    throw new InputError("A final value has no burn-in. Leave out one or the other.");
  }
  const length = request.steps ?? evolution?.steps ?? DEFAULT_STEPS;
  const steps = readNumber("steps", length, { kind: "integer", min: 1, max: MAX_STEPS });
  const own = measure === undefined && metric === evolution?.metric;
  const measured = measure === "final" ? 1 : own ? evolution.steps - evolution.burnIn : steps;
  const range = { kind: "integer", min: 0, max: steps - 1 } as const;
  const burnIn = readNumber("burn-in", request.burnIn ?? Math.max(0, steps - measured), range);
  return { metric, goal, steps, burnIn };
}

function readStrategy(request: EvolveRequest): Strategy {
  const read = (name: keyof Strategy, usual = STRATEGY[name].default) =>
    readNumber(name, request[name] ?? usual, STRATEGY[name]);
  const population = read("population");
  const elite = read("elite", Math.min(STRATEGY.elite.default, population - 1));
  if (elite >= population) {
    throw new InputError(
      `An elite of ${elite} leaves no room for children in a population of ${population}.`,
      "out_of_range",
    );
  }
  return {
    population,
    generations: read("generations"),
    elite,
    mutationRate: read("mutationRate"),
    mutationStep: read("mutationStep"),
    repeats: read("repeats"),
    trials: read("trials"),
  };
}

/** Fills in and checks a request. Throws an `InputError` that names what is wrong. */
export function planOf(request: EvolveRequest = {}): Plan {
  if (request.state !== undefined) {
    throw new InputError('Each run starts from its own seed, so remove the scenario\'s "state".');
  }
  const named = (request.model ?? request.source) !== undefined;
  const model = named ? modelOf(request) : MODELS.find(({ info }) => info.evolution)!;
  const { params, pieces, seed } = resolveScenario({ ...request, ...refOf(model) });
  const genes = readGenes(model, request);
  const others = Object.entries(params).filter(([key]) => genes.every(({ name }) => name !== key));
  return {
    ...refOf(model),
    params: Object.fromEntries(others),
    pieces,
    genes,
    ...readFitness(model, request),
    ...readMeasureOptions(request),
    ...readStrategy(request),
    seed,
  };
}

/** A plan for a manifest, with a fingerprint in place of a model file's text. */
export function protocolOf({ source, ...plan }: Plan): Json {
  return { ...plan, ...rulesOf({ source }) } as unknown as Json;
}
