import { chanceOrder } from "../../engine/flocking/describe.ts";
import type { Load, Model } from "../../engine/model.ts";
import { INFO } from "./info.ts";
import { boxOf, type FishParams, GRID, PREDATOR_RADIUS } from "./params.ts";
import { FishSimulation } from "./simulation.ts";

/** Nanoseconds for each fish, for each other that it looks at, and for each shark. */
const COST = { fish: 700, look: 12, shark: 25 };

function load({ prey, predators, width, height, radius, separationRadius }: FishParams): Load {
  const span = 3 * Math.max(radius, separationRadius);
  const looks = prey * Math.min(1, span / width) * Math.min(1, span / height);
  return {
    agents: prey + predators,
    nanoseconds: prey * (COST.fish + COST.look * looks + COST.shark * predators),
  };
}

export const fish: Model<FishParams> = {
  info: INFO,
  version: 1,
  check: () => {},
  space: (params) => ({
    ...boxOf(params),
    grid: GRID,
    maxStep: Math.max(params.maxSpeed, params.predatorSpeed),
    stepTime: 1,
  }),
  look: ({ prey, obstacleRadius }) => ({
    preyRadius: 5,
    predatorRadius: PREDATOR_RADIUS,
    obstacleRadius,
    margin: 0,
    baselines: { polarization: chanceOrder(prey, 2) },
  }),
  variant: ({ isolationWeight }) =>
    isolationWeight > 0 ? "sharks prefer isolated fish" : "sharks chase the nearest fish",
  load,
  create: (params, seed) => new FishSimulation(params, seed),
};
