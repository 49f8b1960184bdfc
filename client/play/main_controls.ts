import type { ModelInfo } from "../../shared/engine/model.ts";
import { spaced } from "../kit/format.ts";

const FALLBACK_COUNT = 5;

/** The parameters that a host sees first, each with its plain name. */
export function mainControls({ controls, params }: ModelInfo): Map<string, string> {
  if (controls !== undefined) return new Map(Object.entries(controls));
  const live = Object.keys(params).filter((name) => params[name].live);
  return new Map(live.slice(0, FALLBACK_COUNT).map((name) => [name, spaced(name)]));
}
