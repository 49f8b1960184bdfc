import type { Params } from "../engine/params.ts";
import { MAX_PLAYERS } from "../rules/limits.ts";
import type { FlatSettings } from "../rules/settings.ts";

/** A preset for an occasion. Beside a model's own presets, it also brings settings. */
export interface ScenarioPreset {
  readonly help: string;
  readonly model: string;
  readonly params: Params;
  readonly settings: Partial<FlatSettings>;
}

export const SCENARIO_PRESETS: Readonly<Record<string, ScenarioPreset>> = {
  classroom: {
    help: "Generated names only, and a flock big enough for thirty hunters.",
    model: "hoik",
    params: { prey: 1000, width: 3600, height: 2400, obstacles: 12 },
    settings: { generatedNames: true },
  },
  machine: {
    help: "An empty yard, whose chickens a program sends: a computer's processes, for example.",
    model: "yard",
    params: { input: "feed", prey: 1000, flocks: 8, width: 120, height: 120, homeRange: 12 },
    settings: {},
  },
  stadium: {
    help: "Room for 10,000 players on four sides, who each place and steer a hoik.",
    model: "hoik",
    params: {
      ...{ prey: 30_000, width: 24_000, height: 17_000, obstacles: 300, update: "synchronous" },
      // Nothing breeds, so a player has one hoik and the few wild ones stay few.
      ...{ predators: 60, minPredators: 60, maxPredators: 60, starveChance: 0, deathChance: 0 },
    },
    settings: {
      ...{ mode: "stadium", queue: true, players: MAX_PLAYERS },
      ...{ predators: MAX_PLAYERS, obstacles: MAX_PLAYERS },
      ...{ predatorsPerPlayer: 1, obstaclesPerPlayer: 1 },
      ...{ cupRounds: 5, breakSeconds: 25 },
    },
  },
};
