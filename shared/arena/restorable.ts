import { InputError } from "../engine/errors.ts";
import type { Model, Simulation } from "../engine/model.ts";
import { type Params, readParams } from "../engine/params.ts";
import { restoreTrusted } from "../engine/stored_snapshot.ts";
import { type Setup, setupFor } from "../models/setup.ts";
import { createWorld, type Scenario } from "../scenario/scenario.ts";
import { type Checkpoint, isReproducible } from "./checkpoint.ts";

/** How this engine makes a checkpoint's world: from `start`, and then with `furnish`. */
export interface Restorable {
  readonly start: Setup & Partial<Scenario>;
  furnish(simulation: Simulation): void;
}

function fails(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

function stillValid({ info }: Model, params: Params): Params {
  return Object.fromEntries(
    Object.entries(params).filter(([name, value]) =>
      !fails(() => readParams(info.params, { [name]: value }))
    ),
  );
}

/**
 * A checkpoint of another engine version keeps the parameters that still exist, and its state if
 * that still fits the model. If not, the flock starts again, and each piece is put where it was
 * placed, under its own id.
 */
export function restorable(model: Model, checkpoint: Checkpoint): Restorable {
  const { setup, world, scenery, pieces, eggs } = checkpoint;
  const exact = isReproducible(checkpoint, model);
  const params = exact ? setup.params : stillValid(model, setup.params);
  const start = setupFor(model, { ...setup, params });
  if (exact) return { start, furnish: (simulation) => restoreTrusted(simulation, world) };
  const whole = { ...start, state: world };
  if (!fails(() => createWorld(model, whole))) return { start: whole, furnish: () => {} };
  return {
    start: { ...start, pieces: scenery },
    furnish(simulation) {
      const last = Math.max(0, ...pieces.map(({ id }) => id));
      while (simulation.claimId() < last);
      for (const { kind, id, x, y, option } of pieces) {
        simulation.remove("predator", id);
        simulation.remove("obstacle", id);
        if (!eggs.includes(id)) simulation.place(kind, id, x, y, option);
      }
    },
  };
}
