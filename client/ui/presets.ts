import type { ModelInfo } from "../../shared/engine/model.ts";
import { defaultParams, type Params } from "../../shared/engine/params.ts";

/** How a preset stands to a running arena. */
export interface PresetPlan {
  /** The values that the arena would have to take. None if it has them all. */
  readonly changes: Params;
  /** Whether a running arena can take all of them. */
  readonly live: boolean;
}

/**
 * Works out the way to a preset. What any other preset sets goes back to its default, and what no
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
