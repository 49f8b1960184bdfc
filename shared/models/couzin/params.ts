import type { Box } from "../../engine/cell_grid.ts";
import { hazardSchema } from "../../engine/flocking/params.ts";
import { fixed, integer, number, type ParamSchema, type ParamsOf } from "../../engine/params.ts";

/** Seconds in a step. */
export const STEP_TIME = 0.1;
export const GRID = 0.05;
export const PREDATOR_RADIUS = 1.1;

export const SCHEMA = {
  prey: fixed(integer(100, 0, 20_000, "", "Number of fish.")),
  width: fixed(number(100, 70, 1000, "units", "Width of the world, which wraps around.")),
  height: fixed(number(100, 70, 1000, "units", "Length of the world, which wraps around.")),
  depth: fixed(number(100, 70, 1000, "units", "Depth of the world, which wraps around.")),

  repulsionRadius: number(
    1,
    0.5,
    2,
    "units",
    "Radius of the innermost zone, which a fish keeps clear.",
  ),
  orientationWidth: number(1, 0, 15, "units", "Width of the middle zone, in which it aligns."),
  attractionWidth: number(14, 0, 15, "units", "Width of the outer zone, which attracts it."),
  speed: number(3, 1, 5, "units/s", "Speed of a fish."),
  turnRate: number(40, 10, 100, "°/s", "How fast a fish can turn."),
  fieldOfView: number(270, 200, 360, "°", "The cone that a fish sees. It is blind behind."),
  noise: number(0.05, 0, 0.2, "rad", "The error in the direction that a fish chooses."),
  ...hazardSchema({
    fearRadius: 8,
    fear: 2,
    predatorSpeed: 0.45,
    predatorTurn: 0.06,
    catchRadius: 0.7,
    predatorRest: 30,
    obstacleRadius: 5,
  }, "units"),
} as const satisfies ParamSchema;

export type CouzinParams = ParamsOf<typeof SCHEMA>;

export function boxOf({ width, height, depth }: CouzinParams): Box {
  return { width, height, depth, periodic: true };
}

/** The outer radius of the outermost zone. */
export function sightOf(params: CouzinParams): number {
  return params.repulsionRadius + params.orientationWidth + params.attractionWidth;
}
