import type { Box } from "../../engine/cell_grid.ts";
import { hazardSchema } from "../../engine/flocking/params.ts";
import { fixed, integer, number, type ParamSchema, type ParamsOf } from "../../engine/params.ts";

/** Seconds in a step. */
export const STEP_TIME = 1 / 60;
export const GRID = 0.01;
export const PREDATOR_RADIUS = 1;
const DEPTH = 14;

export const SCHEMA = {
  prey: fixed(integer(120, 0, 20_000, "", "Number of fish.")),
  schools: fixed(integer(3, 1, 64, "", "Number of schools. They ignore each other.")),
  width: fixed(number(60, 20, 600, "units", "Width of the reef.")),
  height: fixed(number(60, 20, 600, "units", "Length of the reef.")),

  load: number(40, 0, 400, "%", "How busy the fish are. It sets their top speed."),
  targetPull: number(0.4, 0, 2, "", "How strongly a fish is drawn to its school's moving target."),
  separation: number(1.5, 0, 6, "", "How strongly a fish steers off schoolmates that are close."),
  alignment: number(0.5, 0, 4, "", "How strongly a fish matches its school's velocity."),
  radius: number(
    0,
    0,
    20,
    "units",
    "A fish aligns with schoolmates this near. 0 is the whole school.",
  ),
  noise: number(0, 0, 4, "", "Strength of the random kicks to a fish's velocity."),
  ...hazardSchema({
    fearRadius: 6,
    fear: 20,
    predatorSpeed: 0.07,
    predatorTurn: 0.03,
    catchRadius: 0.5,
    predatorRest: 120,
    obstacleRadius: 2,
  }, "units"),
} as const satisfies ParamSchema;

export type ReefParams = ParamsOf<typeof SCHEMA>;

export function boxOf({ width, height }: ReefParams): Box {
  return { width, height, depth: DEPTH, periodic: false };
}

/** A fish's top speed, per second. */
export function topSpeed({ load }: ReefParams): number {
  return 0.8 + (5 * load) / (load + 40);
}
