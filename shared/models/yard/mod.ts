import { chanceOrder } from "../../engine/flocking/describe.ts";
import type { Load, Model } from "../../engine/model.ts";
import { FedYardSimulation, feedSpec, MAX_LOAD } from "./fed_simulation.ts";
import { INFO } from "./info.ts";
import {
  boxOf,
  GRID,
  PREDATOR_RADIUS,
  speedAt,
  speedOf,
  STEP_TIME,
  type YardParams,
} from "./params.ts";
import { YardSimulation } from "./simulation.ts";

/** Nanoseconds for each chicken, for each flockmate that it looks at, and for each of its `k`. */
const COST = { chicken: 800, look: 6, rank: 120 };
/** The side of the square in which a flock starts. It spreads little beyond that. */
const FLOCK_SIDE = 18;
/** The least radius at which a chicken is drawn. */
const VISIBLE_RADIUS = 0.3;

function load({ prey, flocks, input, neighbours, radius, k }: YardParams): Load {
  // A feed may put them all in one flock.
  const flockmates = input === "feed" ? prey : prey / flocks;
  const share = Math.min(1, (3 * radius) / FLOCK_SIDE);
  const search = neighbours === "metric" ? COST.look * flockmates * share * share : COST.rank * k;
  return { agents: prey + flocks, nanoseconds: prey * (COST.chicken + search) };
}

function topSpeed(params: YardParams): number {
  return params.input === "feed" ? speedAt(MAX_LOAD) : speedOf(params, 1);
}

export const yard: Model<YardParams> = {
  info: INFO,
  version: 1,
  check: () => {},
  space: (params) => ({
    ...boxOf(params),
    grid: GRID,
    // In a crowd, a chicken is also shoved by up to its own width.
    maxStep: Math.max(STEP_TIME * topSpeed(params) + 2 * params.bodyRadius, params.predatorSpeed),
    stepTime: STEP_TIME,
  }),
  look: ({ prey, flocks, input, bodyRadius, obstacleRadius }) => ({
    preyRadius: Math.max(bodyRadius, VISIBLE_RADIUS),
    predatorRadius: PREDATOR_RADIUS,
    obstacleRadius,
    margin: 0,
    // What chance would give depends on the number of chickens, which a feed changes.
    ...input === "sliders" && {
      baselines: {
        polarization: chanceOrder(prey, 2),
        flockPolarization: chanceOrder(Math.ceil(prey / flocks), 2),
      },
    },
  }),
  variant: ({ noiseKind, neighbours, input }) =>
    `${noiseKind} noise, ${neighbours} neighbours${
      input === "feed" ? ", chickens from a feed" : ""
    }`,
  load,
  feedSpec,
  create: (params, seed) =>
    params.input === "feed"
      ? new FedYardSimulation(params, seed)
      : new YardSimulation(params, seed),
};
