import { toBase64 } from "../engine/base64.ts";
import { SWITCHES } from "../rules/settings.ts";
import type { Scenario } from "./scenario.ts";

export const SCENARIO_VERSION = 1;

/**
 * A scenario as the text of its file: plain JSON that names every value, but for the switches that
 * are off. Importing it must not open a door that the host has closed since.
 */
export function writeScenario({ model, seed, params, settings, pieces, state }: Scenario): string {
  const columns = state &&
    Object.entries(state).map(([name, [type, bytes]]) => [name, `${type}:${toBase64(bytes)}`]);
  const named = Object.entries(settings).filter(([name, value]) => value || !(name in SWITCHES));
  const file = {
    ...{ version: SCENARIO_VERSION, model, seed, params },
    ...{ settings: Object.fromEntries(named), pieces },
  };
  return `${JSON.stringify({ ...file, state: columns && Object.fromEntries(columns) }, null, 2)}\n`;
}
