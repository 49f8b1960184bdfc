import type { Box } from "../../engine/cell_grid.ts";
import { hazardSchema } from "../../engine/flocking/params.ts";
import { TAU } from "../../engine/math.ts";
import { choice, fixed, integer, number, type ParamsOf } from "../../engine/params.ts";

export const SCHEMA = {
  prey: fixed(integer(256, 0, 200_000, "", "Number of particles.")),
  width: fixed(number(6.4, 1, 1024, "units", "Width of the box, which wraps around.")),
  height: fixed(number(6.4, 1, 1024, "units", "Height of the box, which wraps around.")),
  radius: number(1, 0.1, 5, "units", "How far a particle sees, with metric neighbours."),
  speed: number(0.03, 0, 1, "units/step", "Speed of every particle."),
  noise: number(2, 0, TAU, "rad", "Full width of the random kick to a heading."),
  noiseKind: choice(
    ["angular", "vectorial"],
    "Whether noise turns the chosen heading, or is added to the neighbours' headings.",
  ),
  neighbours: choice(
    ["metric", "topological"],
    "Whether a particle follows everyone within the radius, or its k nearest.",
  ),
  k: integer(7, 1, 32, "", "How many others a particle follows, with topological neighbours."),
  ...hazardSchema({
    fearRadius: 1,
    fear: 3,
    predatorSpeed: 0.045,
    predatorTurn: 0.1,
    catchRadius: 0.08,
    predatorRest: 30,
    obstacleRadius: 0.4,
  }, "units"),
};

export type VicsekParams = ParamsOf<typeof SCHEMA>;

/** Positions travel as multiples of this. */
export const GRID = 0.004;
/** Only for drawing. */
export const PREDATOR_RADIUS = 0.1;

export function boxOf({ width, height }: VicsekParams): Box {
  return { width, height, depth: 0, periodic: true };
}

/** How far a particle usually has to look for its neighbours. */
export function usualReach({ neighbours, radius, k, width, height, prey }: VicsekParams): number {
  if (neighbours === "metric") return radius;
  return Math.sqrt((1.5 * (k + 1) * width * height) / (Math.PI * Math.max(1, prey)));
}
