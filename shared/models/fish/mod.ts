import { chanceOrder } from "../../engine/flocking/describe.ts";
import { schoolLoad } from "../../engine/flocking/load.ts";
import type { Model } from "../../engine/model.ts";
import { INFO } from "./info.ts";
import { boxOf, type FishParams, GRID, PREDATOR_RADIUS } from "./params.ts";
import { FishSimulation } from "./simulation.ts";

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
  load: schoolLoad,
  create: (params, seed) => new FishSimulation(params, seed),
};
