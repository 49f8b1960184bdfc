import { type Checkpoint, decodeCheckpoint } from "../../shared/arena/checkpoint.ts";
import { restorable } from "../../shared/arena/restorable.ts";
import { modelOf } from "../../shared/models/registry.ts";
import type { Setup } from "../../shared/models/setup.ts";
import { checkLive } from "../../shared/rules/live_limits.ts";
import type { ArenaStart } from "../../shared/runtime/calls.ts";

export const DEFAULT_MAX_ARENAS = 250;
export const DEFAULT_MAX_AGENTS = 1_000_000;

export function agentsIn(setup: Setup): number {
  return modelOf(setup).load(setup.params).agents;
}

/** Nanoseconds of stepping in each second, at full speed. */
export function workIn(setup: Setup): number {
  const model = modelOf(setup);
  return model.load(setup.params).nanoseconds * model.info.stepsPerSecond;
}

/** The agents of a new arena. Throws an `InputError` if it could not run in real time. */
export function admit(start: ArenaStart): number {
  const restored = (saved: Checkpoint) => restorable(modelOf(saved.setup), saved).start;
  const world = "scenario" in start ? start.scenario : restored(decodeCheckpoint(start.checkpoint));
  checkLive(modelOf(world), world.params);
  return agentsIn(world);
}
