import { toBase64 } from "../engine/base64.ts";
import { SWITCHES } from "../rules/settings.ts";
import type { Scenario } from "./scenario.ts";

/** Version 2 adds `source`, modes and settings. */
export const SCENARIO_VERSION = 2;

/**
 * A scenario as the text of its file: plain JSON that names every value, but for the switches that
 * are off. Importing it must not open a door that the host has closed since.
 */
export function writeScenario(scenario: Scenario): string {
  const { model, source, seed, params, settings, pieces, state } = scenario;
  const columns = state &&
    Object.entries(state).map(([name, [type, bytes]]) => [name, `${type}:${toBase64(bytes)}`]);
  const named = Object.entries(settings).filter(([name, value]) => value || !(name in SWITCHES));
  const file = {
    ...{ version: SCENARIO_VERSION, model, source, seed, params },
    ...{ settings: Object.fromEntries(named), pieces },
  };
  return `${JSON.stringify({ ...file, state: columns && Object.fromEntries(columns) }, null, 2)}\n`;
}
