import { InputError } from "../engine/errors.ts";
import type { Model } from "../engine/model.ts";
import type { Params } from "../engine/params.ts";

/** The most agents and obstacles in a live arena. */
export const MAX_LIVE_AGENTS = 500_000;
/** The most cores' worth of stepping that a live arena may be expected to need. */
export const MAX_LIVE_CORES = 3;

/** Throws an `InputError` for a world that could not run in real time. */
export function checkLive(model: Model, params: Params): void {
  const { agents, nanoseconds } = model.load(params);
  if (agents > MAX_LIVE_AGENTS) {
    throw new InputError(
      `Cannot run ${agents} agents live: the limit is ${MAX_LIVE_AGENTS}. "hoik run" takes more.`,
      "too_large",
    );
  }
  const cores = (nanoseconds * model.info.stepsPerSecond) / 1e9;
  if (cores > MAX_LIVE_CORES) {
    throw new InputError(
      `This world is too dense to run live: its neighbour work would need about ` +
        `${Math.ceil(cores)} cores, and the limit is ${MAX_LIVE_CORES}. Use fewer agents, a ` +
        `larger width and height, shorter ranges, or a preset made for large flocks.`,
      "too_dense",
    );
  }
}
