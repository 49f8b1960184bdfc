/**
 * The model language. `check/` turns a file's text into a graph of arithmetic (`ir/`), `lower/` adds
 * moving, hunting and breeding, `wasm/` compiles the result, and `world/` runs it.
 */
import { InputError } from "../../engine/errors.ts";
import { chanceOrder } from "../../engine/flocking/describe.ts";
import type { Look, Model } from "../../engine/model.ts";
import { defaultParams } from "../../engine/params.ts";
import type { ThreadPool } from "../../engine/thread_pool.ts";
import { checkFile } from "./check/file.ts";
import { infoOf } from "./info.ts";
import { lower, type Rules } from "./lower/rules.ts";
import { Mistake, SourceError } from "./source_error.ts";
import { WasmBackend } from "./wasm/backend.ts";
import type { Backend } from "./world/backend.ts";
import type { Layout } from "./world/layout.ts";
import { Plan } from "./world/plan.ts";
import { FileSimulation } from "./world/simulation.ts";

export { MAX_SOURCE_LENGTH } from "./limits.ts";
export { SourceError };

/** Rises whenever any file would get another hash. */
const VERSION = 1;

function lookOf({ rules: { header, definition: { kinds } }, valueOf, counts }: Plan): Look {
  const prey = counts.prey.reduce((sum, count) => sum + count);
  return {
    preyRadius: valueOf(kinds.prey[0].numbers.size),
    predatorRadius: valueOf(kinds.predators[0].numbers.size),
    obstacleRadius: valueOf(header.obstacleRadius),
    margin: valueOf(header.geometry.margin),
    baselines: { polarization: chanceOrder(prey, header.geometry.dimensions) },
  };
}

function rulesOf(source: string): Rules {
  const rules = lower(checkFile(source));
  const { params, kinds } = rules.definition;
  try {
    new Plan(rules, defaultParams(Object.fromEntries(params))).check();
  } catch (error) {
    throw error instanceof InputError ? new Mistake(error.message, kinds.prey[0].at) : error;
  }
  return rules;
}

/**
 * The model that a file describes. Throws a `SourceError`.
 *
 * @param makeBackend What its worlds run on. Tests compare the usual one with the interpreter.
 */
export function compileModel(
  source: string,
  makeBackend = (layout: Layout, pool?: ThreadPool): Backend => new WasmBackend(layout, pool),
): Model {
  let rules: Rules;
  try {
    rules = rulesOf(source);
  } catch (error) {
    throw error instanceof Mistake ? new SourceError(error.message, source, error.at) : error;
  }
  return {
    info: infoOf(rules),
    version: VERSION,
    source,
    check: (params) => new Plan(rules, params).check(),
    space: (params) => new Plan(rules, params).space(),
    look: (params) => lookOf(new Plan(rules, params)),
    variant: () => "model file",
    load: (params) => new Plan(rules, params).load(),
    create: (params, seed, pool) =>
      new FileSimulation(new Plan(rules, params), seed, (layout) => makeBackend(layout, pool)),
  };
}
