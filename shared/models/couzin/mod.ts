import { chanceOrder } from "../../engine/flocking/describe.ts";
import type { Load, Model } from "../../engine/model.ts";
import { INFO } from "./info.ts";
import { boxOf, type CouzinParams, GRID, PREDATOR_RADIUS, STEP_TIME } from "./params.ts";
import { CouzinSimulation } from "./simulation.ts";

/** Nanoseconds for each fish, and for each other in the school. */
const COST = { fish: 2200, look: 8 };

/** The fish start as one school and stay so, however large the world, and most see most of it. */
function load({ prey }: CouzinParams): Load {
  return { agents: prey, nanoseconds: prey * (COST.fish + COST.look * prey) };
}

export const couzin: Model<CouzinParams> = {
  info: INFO,
  version: 1,
  check: () => {},
  space: (params) => ({
    ...boxOf(params),
    grid: GRID,
    maxStep: Math.max(params.speed * STEP_TIME, params.predatorSpeed),
    stepTime: params.speed * STEP_TIME,
  }),
  look: ({ prey, obstacleRadius }) => ({
    preyRadius: 0.4,
    predatorRadius: PREDATOR_RADIUS,
    obstacleRadius,
    margin: 0,
    baselines: { polarization: chanceOrder(prey, 3) },
  }),
  variant: ({ orientationWidth, attractionWidth }) =>
    `orientation zone ${orientationWidth} wide, attraction zone ${attractionWidth} wide`,
  load,
  create: (params, seed) => new CouzinSimulation(params, seed),
};
