import { type Checkpoint, decodeCheckpoint } from "../../shared/arena/checkpoint.ts";
import { restorable } from "../../shared/arena/restorable.ts";
import { findModel } from "../../shared/models/registry.ts";
import type { Setup } from "../../shared/models/setup.ts";
import { checkLive } from "../../shared/rules/live_limits.ts";
import type { ArenaStart } from "../../shared/runtime/calls.ts";

export const DEFAULT_MAX_ARENAS = 32;
export const DEFAULT_MAX_AGENTS = 1_000_000;

type SizedWorld = Pick<Setup, "model" | "params">;

export function agentsIn({ model, params }: SizedWorld): number {
  return findModel(model).load(params).agents;
}

/** Nanoseconds of stepping in each second, at full speed. */
export function workIn({ model: id, params }: SizedWorld): number {
  const model = findModel(id);
  return model.load(params).nanoseconds * model.info.stepsPerSecond;
}

/** The agents of a new arena. Throws an `InputError` if it could not run in real time. */
export function admit(start: ArenaStart): number {
  const restored = (saved: Checkpoint) => restorable(findModel(saved.setup.model), saved).start;
  const world = "scenario" in start ? start.scenario : restored(decodeCheckpoint(start.checkpoint));
  checkLive(findModel(world.model), world.params);
  return agentsIn(world);
}
