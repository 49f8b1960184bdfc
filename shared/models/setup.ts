import { InputError, unknownName } from "../engine/errors.ts";
import type { Model, ModelRef } from "../engine/model.ts";
import { clamp } from "../engine/math.ts";
import { defaultParams, type Params, readNumber, readParams } from "../engine/params.ts";
import { modelOf, refOf } from "./registry.ts";

export const MAX_SEED = 2 ** 32 - 1;

/** A world as a person asks for it. */
export interface SetupRequest extends ModelRef {
  readonly preset?: string;
  /** Values that replace the defaults and the preset's. Numbers may come as text. */
  readonly params?: Readonly<Record<string, unknown>>;
  /** @default 1 */
  readonly seed?: number | string;
}

/** A world in full, and checked: all that its course depends on. */
export interface Setup extends ModelRef {
  readonly model: string;
  readonly params: Params;
  readonly seed: number;
}

/** Fills in and checks a request. Throws an `InputError` that names what is wrong. */
export function resolveSetup(request: SetupRequest): Setup {
  return setupFor(modelOf(request), request);
}

/** As `resolveSetup`, for a model that is at hand. */
export function setupFor(model: Model, request: Omit<SetupRequest, keyof ModelRef>): Setup {
  const { params: schema, presets } = model.info;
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
  return { ...refOf(model), params, seed };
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

/**
 * A running world's parameters once its model file has been edited. A value that was moved from its
 * default stays, within its new range, unless the edit gives it another default. The others follow
 * the file. Throws an `InputError` if they do not fit together.
 */
function carryParams(before: Model, current: Params, after: Model): Params {
  const usual = defaultParams(before.info.params, current);
  const moved = Object.entries(after.info.params).flatMap(([name, spec]) => {
    if (!Object.hasOwn(current, name) || current[name] === usual[name]) return [];
    if (spec.default !== before.info.params[name].default) return [];
    const value = current[name];
    if (spec.kind === "choice") {
      return spec.options.includes(value as string) ? [[name, value]] : [];
    }
    if (typeof value !== "number") return [];
    return [[name, clamp(spec.kind === "integer" ? Math.round(value) : value, spec.min, spec.max)]];
  });
  return setupFor(after, { params: Object.fromEntries(moved) }).params;
}

/** A model with a full set of its parameters. */
export interface Tuned {
  readonly model: Model;
  readonly params: Params;
}

/** A running world after an edit of its file, then of its parameters. Throws an `InputError`. */
export function afterChange(
  now: Tuned,
  { source, params: changes }: Pick<SetupRequest, "source" | "params">,
): Tuned {
  let { model, params } = now;
  if (source !== undefined && source !== model.source) {
    if (model.source === undefined) {
      const message = `This arena runs the built-in model "${model.info.id}", which has no text ` +
        'to edit. Reset it with "source" first.';
      throw new InputError(message, "not_a_file");
    }
    model = modelOf({ source });
    params = carryParams(now.model, params, model);
  }
  return { model, params: changes === undefined ? params : changeParams(model, params, changes) };
}
