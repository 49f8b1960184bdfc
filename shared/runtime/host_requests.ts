/** Reads what a host asks of an arena, whether a server or a page runs it. */
import * as v from "valibot";
import { InputError } from "../engine/errors.ts";
import { FILE_MODEL } from "../engine/model.ts";
import { modelOf } from "../models/registry.ts";
import { VALUES } from "../protocol/request_body.ts";
import { SCENARIO_PRESETS } from "../scenario/presets.ts";
import { readScenarioRequest } from "../scenario/read.ts";
import { resolveScenario, type Scenario, type ScenarioRequest } from "../scenario/scenario.ts";

/** A change to a running arena. */
export const EDIT = v.object({
  source: v.optional(v.string("text")),
  params: v.optional(VALUES),
  paused: v.optional(v.boolean("true or false")),
  settings: v.optional(VALUES),
});

/** A world for a new arena, or for a reset. */
export const WORLD = v.object({
  model: v.optional(v.string("text")),
  source: v.optional(v.string("text")),
  preset: v.optional(v.string("text")),
  params: v.optional(VALUES),
  seed: v.optional(v.number("a number")),
  settings: v.optional(VALUES),
  scenario: v.optional(v.union([v.string(), VALUES], "an object, or a file in base64")),
});

export type World = v.InferOutput<typeof WORLD>;

export interface WorldServices {
  /** Reads a scenario file that is given in base64. */
  readFile(base64: string): ScenarioRequest | Promise<ScenarioRequest>;
  randomSeed(): number;
}

function amend(base: Scenario, { params, seed = base.seed, settings }: World): Scenario {
  const request = { ...base, params: { ...base.params, ...params }, seed, settings };
  return resolveScenario(request, base.settings);
}

/**
 * The scenario that a request asks for. Throws an `InputError`.
 *
 * @param origin For a reset, the arena's own. It supplies what the request leaves out.
 */
export async function resolveWorld(
  world: World,
  services: WorldServices,
  origin?: Scenario,
): Promise<Scenario> {
  const { model, source, preset, params, seed, settings, scenario } = world;
  const named = (model ?? source ?? preset) !== undefined;
  if (scenario !== undefined) {
    if (named) {
      throw new InputError(
        'A scenario names its own model, so leave out "model", "source" and "preset".',
      );
    }
    const request = typeof scenario === "string"
      ? await services.readFile(scenario)
      : readScenarioRequest(JSON.stringify(scenario));
    return amend(resolveScenario(request, origin?.settings), world);
  }
  if (origin !== undefined && !named) return amend(origin, world);
  const occasion = preset === undefined ? undefined : SCENARIO_PRESETS[preset];
  // A model file may have a preset that is named like an occasion.
  const own = origin?.source !== undefined && preset !== undefined &&
    Object.hasOwn(modelOf(origin).info.presets, preset);
  const id = model ?? (own ? undefined : occasion?.model) ?? origin?.model;
  return resolveScenario({
    ...source === undefined
      ? { model: id, source: id === FILE_MODEL ? origin?.source : undefined }
      : { model, source },
    preset,
    params,
    seed: seed ?? origin?.seed ?? services.randomSeed(),
    settings,
  }, origin?.settings);
}
