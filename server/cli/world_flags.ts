import { InputError, quote } from "../../shared/engine/errors.ts";
import type { SetupRequest } from "../../shared/models/setup.ts";
import { MAX_THREADS } from "../threads/crew.ts";
import type { Flag, Given } from "./command.ts";

/** The flags that choose a world. Each command adds `seed`, with its own default. */
export const WORLD_FLAGS: Readonly<Record<string, Flag>> = {
  model: { value: "ID", help: 'The model. Default: hoik. "hoik models" lists them.' },
  preset: { value: "NAME", help: "Start from one of the model's presets." },
  set: { value: "NAME=VALUE", help: "Set a parameter. May be repeated." },
  threads: { value: "N", help: "Threads for large flocks. No result changes. Default: all cores." },
};

export function threadCount(given: Given): number {
  return given.integer("threads", 1, MAX_THREADS) ??
    Math.min(MAX_THREADS, navigator.hardwareConcurrency);
}

export function worldRequest(given: Given): SetupRequest {
  const pairs = given.all("set").map((pair) => {
    const at = pair.indexOf("=");
    if (at < 1) throw new InputError(`Cannot read --set ${quote(pair)}: expected NAME=VALUE.`);
    return [pair.slice(0, at).trim(), pair.slice(at + 1).trim()];
  });
  return {
    model: given.text("model"),
    preset: given.text("preset"),
    seed: given.text("seed"),
    params: Object.fromEntries(pairs),
  };
}
