import type { ModelInfo } from "../../shared/engine/model.ts";
import { defaultParams, type Params, type ParamSchema } from "../../shared/engine/params.ts";

/** What it takes to apply a preset to a running arena. */
export interface PresetPlan {
  /** The values that the arena would have to take. None if it has them all. */
  readonly changes: Params;
  /** Whether a running arena can take all of them. */
  readonly live: boolean;
}

/**
 * The changes that apply a preset. What any other preset sets goes back to its default, and what no
 * preset mentions stays as the host has it.
 */
export function planPreset(
  { params: schema, presets }: Pick<ModelInfo, "params" | "presets">,
  name: string,
  current: Params,
): PresetPlan {
  const changes: Record<string, number | string> = {};
  const defaults = defaultParams(schema, presets[name].params);
  for (const key of Object.values(presets).flatMap(({ params }) => Object.keys(params))) {
    const wanted = presets[name].params[key] ?? defaults[key];
    if (wanted !== current[key]) changes[key] = wanted;
  }
  return { changes, live: Object.keys(changes).every((key) => schema[key].live) };
}

/** The parameters after some changes. Those at a default follow it, as when a variant changes. */
export function withChanges(schema: ParamSchema, current: Params, changes: Params): Params {
  const before = defaultParams(schema, current);
  const after = defaultParams(schema, { ...current, ...changes });
  const carried = Object.entries(current)
    .map(([name, value]) => [name, value === before[name] ? after[name] : value]);
  return { ...Object.fromEntries(carried), ...changes };
}
