/** Reads what a host says about an arena's world. */
import { randomInt } from "node:crypto";
import * as v from "valibot";
import { InputError } from "../../../shared/engine/errors.ts";
import { MAX_SEED } from "../../../shared/models/setup.ts";
import { SCENARIO_PRESETS } from "../../../shared/scenario/presets.ts";
import {
  MAX_SCENARIO_BYTES,
  readScenarioBase64,
  readScenarioRequest,
} from "../../../shared/scenario/read.ts";
import {
  resolveScenario,
  type Scenario,
  type ScenarioRequest,
} from "../../../shared/scenario/scenario.ts";
import type { JobPool } from "../../recordings/job_pool.ts";
import { MAX_BODY_BYTES, VALUES } from "../bodies.ts";

/** Room for the largest scenario file, in base64. */
export const MAX_WORLD_BYTES = Math.ceil(MAX_SCENARIO_BYTES * 4 / 3) + MAX_BODY_BYTES;
/** A larger file would hold up every socket while it is read, so a worker reads it. */
const QUICK_BYTES = 256 * 1024;

export const WORLD = v.object({
  model: v.optional(v.string("text")),
  preset: v.optional(v.string("text")),
  params: v.optional(VALUES),
  seed: v.optional(v.number("a number")),
  settings: v.optional(VALUES),
  scenario: v.optional(v.union([v.string(), VALUES], "an object, or a file in base64")),
});

type World = v.InferOutput<typeof WORLD>;

async function readFile(
  scenario: string | Record<string, unknown>,
  workshop: JobPool,
): Promise<ScenarioRequest> {
  if (typeof scenario !== "string") return readScenarioRequest(JSON.stringify(scenario));
  if (scenario.length <= QUICK_BYTES) return readScenarioBase64(scenario);
  return await workshop.run(() => ({ type: "scenario", base64: scenario }));
}

function amend(base: Scenario, { params, seed = base.seed, settings }: World): Scenario {
  return resolveScenario({
    ...base,
    params: { ...base.params, ...params },
    seed,
    settings: { ...base.settings, ...settings },
  });
}

/**
 * The scenario that a request asks for. Throws an `InputError`.
 *
 * @param origin For a reset, the arena's own. It supplies what the request leaves out.
 */
export async function readWorld(
  world: World,
  workshop: JobPool,
  origin?: Scenario,
): Promise<Scenario> {
  const { model, preset, params, seed, settings, scenario } = world;
  const named = model !== undefined || preset !== undefined;
  if (scenario !== undefined) {
    if (!named) {
      return amend(resolveScenario(await readFile(scenario, workshop), origin?.settings), world);
    }
    throw new InputError('A scenario names its own model, so leave out "model" and "preset".');
  }
  if (origin !== undefined && !named) return amend(origin, world);
  const occasion = preset === undefined ? undefined : SCENARIO_PRESETS[preset];
  return resolveScenario({
    model: model ?? occasion?.model ?? origin?.model,
    preset,
    params,
    seed: seed ?? origin?.seed ?? randomInt(MAX_SEED),
    settings,
  }, origin?.settings);
}
