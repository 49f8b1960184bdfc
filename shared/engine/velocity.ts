/**
 * Models store a velocity as their sources do: as the travel in a step, as lengths per second, or
 * as a heading of length 1. Every output gives the model's lengths per second.
 */
import type { LayerName, Model, Simulation } from "./model.ts";
import type { Params } from "./params.ts";
import { listBodies, type PieceState } from "./state.ts";

/** A simulation, with the model and the parameters that it has now. */
export interface RunningWorld {
  readonly model: Model;
  readonly params: Params;
  readonly simulation: Simulation;
}

/** For a row of a layer, what turns its stored velocity into lengths per second. */
export function velocityFactors(
  { model, params, simulation }: RunningWorld,
  layer: LayerName,
): (row: number) => number {
  const { stepTime } = model.space(params);
  const { stepsPerSecond } = model.info;
  if (layer !== "predators") return () => stepTime * stepsPerSecond;
  return (row) => (simulation.predatorStepTime?.(row) ?? stepTime) * stepsPerSecond;
}

/** Each predator or obstacle as a plain object, with its velocity in lengths per second. */
export function listPieces(world: RunningWorld, layer: "predators" | "obstacles"): PieceState[] {
  const agents = world.simulation[layer];
  const factorOf = velocityFactors(world, layer);
  return listBodies(agents).map((body, row) => ({
    ...body,
    vx: agents.vx[row] * factorOf(row),
    vy: agents.vy[row] * factorOf(row),
    ...agents.vz && { vz: agents.vz[row] * factorOf(row) },
  }));
}
