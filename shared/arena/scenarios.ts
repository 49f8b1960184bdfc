/** From scenarios to arenas, and back. */
import { storeSnapshot } from "../engine/stored_snapshot.ts";
import type { ThreadPool } from "../engine/thread_pool.ts";
import { modelOf, refOf } from "../models/registry.ts";
import type { Setup } from "../models/setup.ts";
import type { Limits } from "../rules/limits.ts";
import type { Piece } from "../rules/placement.ts";
import { flatSettings } from "../rules/settings.ts";
import type { Scenario, WildPiece } from "../scenario/scenario.ts";
import { Arena } from "./arena.ts";
import type { Checkpoint } from "./checkpoint.ts";

/** A new arena. */
export function arenaFrom(scenario: Setup & Partial<Scenario>, limits?: Limits): Arena {
  return new Arena(modelOf(scenario), scenario, limits);
}

/** The arena in a checkpoint. */
export function restoreArena(checkpoint: Checkpoint, pool?: ThreadPool): Arena {
  return Arena.restore(modelOf(checkpoint.setup), checkpoint, pool);
}

/** An arena's world from its start, with the parameters and settings that it has now. */
export function originOf({ model, params, seed, settings, scenery }: Arena): Scenario {
  return { ...refOf(model), params, seed, settings: flatSettings(settings), pieces: scenery };
}

function wild({ kind, x, y, option }: Piece): WildPiece {
  return { kind, x, y, ...option !== undefined && { option } };
}

/**
 * An arena as a scenario. Players' pieces become nobody's.
 *
 * @param withState Whether it goes on from this very moment, or starts again with the pieces
 *   where they were placed.
 */
export function scenarioOf(arena: Arena, withState: boolean): Scenario {
  const origin = originOf(arena);
  if (withState) {
    const state = storeSnapshot(arena.simulation.snapshot());
    return { ...origin, pieces: arena.eggs.map(wild), state };
  }
  const placed = [...arena.pieces.values()].filter(({ born }) => !born);
  return { ...origin, pieces: [...origin.pieces, ...placed.map(wild)] };
}
