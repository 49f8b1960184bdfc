import { InputError, unknownName } from "../engine/errors.ts";
import type { Model } from "../engine/model.ts";
import { defaultParams, type Params, readNumber, readParams } from "../engine/params.ts";
import { findModel, MODELS } from "./registry.ts";

export const MAX_SEED = 2 ** 32 - 1;

/** A world as a person asks for it. */
export interface SetupRequest {
  /** @default "hoik" */
  readonly model?: string;
  readonly preset?: string;
  /** Values that replace the defaults and the preset's. Numbers may come as text. */
  readonly params?: Readonly<Record<string, unknown>>;
  /** @default 1 */
  readonly seed?: number | string;
}

/** A world in full, and checked: all that its course depends on. */
export interface Setup {
  readonly model: string;
  readonly params: Params;
  readonly seed: number;
}

/** Fills in and checks a request. Throws an `InputError` that names what is wrong. */
export function resolveSetup(request: SetupRequest): Setup {
  return setupFor(request.model === undefined ? MODELS[0] : findModel(request.model), request);
}

/** As `resolveSetup`, for a model that is at hand. */
export function setupFor(model: Model, request: Omit<SetupRequest, "model">): Setup {
  const { id, params: schema, presets } = model.info;
  const { preset } = request;
  if (preset !== undefined && !Object.hasOwn(presets, preset)) {
    throw unknownName("preset", preset, Object.keys(presets));
  }
  const given = {
    ...(preset === undefined ? {} : presets[preset].params),
    ...readParams(schema, request.params ?? {}),
  };
  const params = { ...defaultParams(schema, given), ...given };
  model.check(params);
  const seed = readNumber("seed", request.seed ?? 1, { kind: "integer", min: 0, max: MAX_SEED });
  return { model: id, params, seed };
}

/**
 * A running world's parameters after a change. A value that is at its default follows a change of
 * that default. Throws an `InputError` if the change cannot be made live.
 */
export function changeParams(
  model: Model,
  current: Params,
  changes: Readonly<Record<string, unknown>>,
): Params {
  const schema = model.info.params;
  const asked = readParams(schema, changes);
  const before = defaultParams(schema, current);
  const following = Object.entries(defaultParams(schema, { ...current, ...asked }))
    .filter(([name]) => current[name] === before[name]);
  const given = { ...Object.fromEntries(following), ...asked };
  for (const [name, value] of Object.entries(given)) {
    if (schema[name].live || value === current[name]) continue;
    throw new InputError(
      `Cannot change "${name}" in a running arena: start a new one.`,
      "not_live",
    );
  }
  const params = { ...current, ...given };
  model.check(params);
  return params;
}
