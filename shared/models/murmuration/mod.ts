import { chanceOrder } from "../../engine/flocking/describe.ts";
import type { Model } from "../../engine/model.ts";
import { HASTE } from "./constants.ts";
import { INFO } from "./info.ts";
import { KernelBirds } from "./kernel/flock.ts";
import { boxOf, FALCON_RADIUS, FALCON_SPEED, GRID, type MurmurationParams } from "./params.ts";
import { MurmurationSimulation } from "./simulation.ts";

const BIRD_RADIUS = 0.5;
/** Nanoseconds for each bird, and for each neighbour that it has to find. */
const COST = { bird: 400, neighbour: 30 };

export const murmuration: Model<MurmurationParams> = {
  info: INFO,
  version: 1,
  check: () => {},
  space: (params) => ({
    ...boxOf(params),
    grid: GRID,
    maxStep: Math.max((1 + HASTE) * params.speed, params.predatorSpeed, FALCON_SPEED),
    stepTime: 1,
  }),
  look: ({ obstacleRadius, prey }) => ({
    preyRadius: BIRD_RADIUS,
    predatorRadius: FALCON_RADIUS,
    obstacleRadius,
    margin: 0,
    baselines: { polarization: chanceOrder(prey, 3) },
  }),
  variant: ({ nearNeighbours, farNeighbours, falconEvery }) =>
    `${nearNeighbours} near and ${farNeighbours} far neighbours` +
    (falconEvery > 0 ? ", with a wild falcon" : ""),
  load: ({ prey, nearNeighbours, farNeighbours, falconEvery }) => ({
    agents: prey + +(falconEvery > 0),
    nanoseconds: prey * (COST.bird + COST.neighbour * Math.max(nearNeighbours, farNeighbours)),
  }),
  create: (params, seed, pool) =>
    new MurmurationSimulation(params, seed, (sky) => new KernelBirds(sky, pool)),
};
