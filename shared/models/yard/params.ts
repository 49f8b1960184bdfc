import type { Box } from "../../engine/cell_grid.ts";
import { hazardSchema } from "../../engine/flocking/params.ts";
import { TAU } from "../../engine/math.ts";
import {
  choice,
  fixed,
  integer,
  number,
  type ParamSchema,
  type ParamsOf,
} from "../../engine/params.ts";

/** Seconds in a step. */
export const STEP_TIME = 0.05;
export const GRID = 0.01;
export const PREDATOR_RADIUS = 0.9;

export const SCHEMA = {
  prey: fixed(integer(240, 0, 20_000, "", "Number of chickens, or with a feed the most.")),
  flocks: fixed(integer(4, 1, 16, "", "Number of flocks, each with its own house.")),
  width: fixed(number(80, 30, 800, "units", "Width of the yard.")),
  height: fixed(number(80, 30, 800, "units", "Height of the yard.")),
  input: fixed(
    choice(["sliders", "feed"], "The parameters set the chickens and their load, or a feed does."),
  ),

  noise: number(
    0.5,
    0,
    TAU,
    "rad",
    "Full width of the random turn at each step, before the next two add to it.",
  ),
  pressure: number(0, 0, 100, "%", "Strain on the whole yard. It adds up to 4.8 to the noise."),
  cv: number(0, 0, 4, "", "How unsteady the load is. It adds up to 1 to the noise."),
  load: number(25, 0, 400, "%", "Mean load of a chicken. A busier one walks faster."),
  loadSpread: number(
    0.5,
    0,
    1,
    "",
    "How far a chicken's load may differ from the mean, as a share.",
  ),
  noiseKind: choice(
    ["angular", "vectorial"],
    "Noise turns the chosen heading, or blurs what a chicken sees of its neighbours.",
  ),
  neighbours: choice(
    ["metric", "topological"],
    "A chicken follows flockmates within a radius, or its k nearest.",
  ),
  radius: number(4, 0.5, 12, "units", "With metric neighbours, how far a chicken sees."),
  k: integer(7, 1, 32, "", "With topological neighbours, how many a chicken follows."),
  bodyRadius: number(
    0.3,
    0,
    1,
    "units",
    "Radius of a chicken. Those that overlap are pushed apart.",
  ),

  peerPairs: integer(4, 0, 1000, "", "Pairs of chickens that follow each other at any distance."),
  peerWeight: number(0.76, 0, 1.5, "", "How strongly a chicken follows its peer."),
  homeRange: number(
    10,
    0,
    200,
    "units",
    "How far a chicken strays before its house draws it back.",
  ),
  homePull: number(0.6, 0, 3, "", "How strongly its house draws it back."),
  houseRadius: number(4, 0, 8, "units", "Radius of every house."),
  ...hazardSchema({
    fearRadius: 6,
    fear: 1.5,
    predatorSpeed: 0.15,
    predatorTurn: 0.1,
    catchRadius: 0.6,
    predatorRest: 40,
    obstacleRadius: 2,
  }, "units"),
} as const satisfies ParamSchema;

export type YardParams = ParamsOf<typeof SCHEMA>;

export function boxOf({ width, height }: YardParams): Box {
  return { width, height, depth: 0, periodic: false };
}

/** The full width of the random turn, with all that adds to it. */
export function totalNoise(params: YardParams, fedVariation = 0, fedPressure = 0): number {
  const [cv, pressure] = [params.cv + fedVariation, params.pressure + fedPressure];
  return Math.min(TAU, params.noise + 0.5 * Math.min(cv, 2) + (5.5 * pressure) / (pressure + 15));
}

/** The speed per second of a chicken with this load. */
export function speedAt(load: number): number {
  return 0.6 + (3.4 * load) / (load + 25);
}

/** A chicken's speed per second. Its `bias`, from -1 to 1, is where its load lies in the spread. */
export function speedOf({ load, loadSpread }: YardParams, bias: number): number {
  return speedAt(load * (1 + loadSpread * bias));
}
