import { chanceOrder } from "../../engine/flocking/describe.ts";
import type { Load, Model } from "../../engine/model.ts";
import { INFO } from "./info.ts";
import { boxOf, GRID, PREDATOR_RADIUS, type ReefParams, STEP_TIME, topSpeed } from "./params.ts";
import { ReefSimulation } from "./simulation.ts";

/** Nanoseconds for each fish, and for each schoolmate that it looks at. */
const COST = { fish: 450, look: 6 };

/** A school starts in one tight clump, in which every fish looks at every other. */
function load({ prey, schools }: ReefParams): Load {
  return { agents: prey, nanoseconds: prey * (COST.fish + (COST.look * prey) / schools) };
}

export const reef: Model<ReefParams> = {
  info: INFO,
  version: 1,
  check: () => {},
  space: (params) => ({
    ...boxOf(params),
    grid: GRID,
    maxStep: Math.max(STEP_TIME * topSpeed(params), params.predatorSpeed),
    stepTime: STEP_TIME,
  }),
  look: ({ prey, schools, obstacleRadius }) => ({
    preyRadius: 0.3,
    predatorRadius: PREDATOR_RADIUS,
    obstacleRadius,
    margin: 0,
    baselines: {
      polarization: chanceOrder(prey, 3),
      flockPolarization: chanceOrder(Math.ceil(prey / schools), 3),
    },
  }),
  variant: ({ radius, noise }) =>
    radius === 0 && noise === 0
      ? "whole-school alignment, as in the source"
      : `${radius > 0 ? "local" : "whole-school"} alignment${
        noise > 0 ? " with noise" : ""
      }, not in the source`,
  load,
  create: (params, seed) => new ReefSimulation(params, seed),
};
