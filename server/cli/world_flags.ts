import { InputError } from "../../shared/engine/errors.ts";
import { readSets } from "../../shared/lab/flag_text.ts";
import type { SetupRequest } from "../../shared/models/setup.ts";
import { MAX_SCENARIO_BYTES, readScenarioRequest } from "../../shared/scenario/read.ts";
import {
  resolveScenario,
  type Scenario,
  type ScenarioRequest,
} from "../../shared/scenario/scenario.ts";
import { MAX_THREADS } from "../threads/worker_pool.ts";
import type { Flag, ParsedArgs } from "./command.ts";
import { readInput } from "./input_file.ts";
import { readModelWord } from "./model_flag.ts";

/** The flags that choose a world. Each command adds `seed`, with its own default. */
export const WORLD_FLAGS: Readonly<Record<string, Flag>> = {
  scenario: { value: "FILE", help: "Start from a scenario file. --seed and --set change it." },
  model: { value: "ID|FILE", help: 'One of "hoik models", or a .flock file. Default: hoik.' },
  preset: { value: "NAME", help: "Start from one of the model's presets." },
  set: { value: "NAME=VALUE", help: "Set a parameter. May be repeated." },
  threads: { value: "N", help: "Threads for large flocks. No result changes. Default: all cores." },
};

export function threadCount(given: ParsedArgs): number {
  return given.integer("threads", 1, MAX_THREADS) ??
    Math.min(MAX_THREADS, navigator.hardwareConcurrency);
}

export function worldRequest(given: ParsedArgs): SetupRequest {
  return {
    ...readModelWord(given.text("model")),
    preset: given.text("preset"),
    seed: given.text("seed"),
    params: readSets(given.all("set")),
  };
}

/** The world that the flags ask for, on top of any scenario file. */
export function scenarioRequest(given: ParsedArgs): ScenarioRequest {
  const asked = worldRequest(given);
  const path = given.text("scenario");
  if (path === undefined) return asked;
  const file = readInput(path, MAX_SCENARIO_BYTES, readScenarioRequest);
  const same = asked.model === file.model && asked.source === file.source;
  if (asked.preset !== undefined || (asked.model !== undefined && !same)) {
    throw new InputError(
      "A scenario names its own model and preset: leave out --model and --preset.",
    );
  }
  if (asked.seed !== undefined && file.state !== undefined) {
    throw new InputError(
      `${path} goes on from a saved state, which --seed cannot change. Leave out one or the other.`,
    );
  }
  return { ...file, seed: asked.seed ?? file.seed, params: { ...file.params, ...asked.params } };
}

/** @param seedIfNone For when neither a flag nor a file gives a seed. */
export function worldScenario(given: ParsedArgs, seedIfNone?: number): Scenario {
  const request = scenarioRequest(given);
  return resolveScenario({ ...request, seed: request.seed ?? seedIfNone });
}
