import type { Box } from "../../engine/cell_grid.ts";
import { hazardSchema } from "../../engine/flocking/params.ts";
import { fixed, integer, number, type ParamSchema, type ParamsOf } from "../../engine/params.ts";

export const GRID = 0.5;
export const PREDATOR_RADIUS = 12;

export const SCHEMA = {
  prey: fixed(integer(200, 0, 50_000, "", "Number of fish.")),
  predators: fixed(integer(1, 0, 16, "", "Sharks at the start.")),
  width: fixed(number(1000, 200, 20_000, "px", "Width of the sea, which wraps around.")),
  height: fixed(number(700, 200, 20_000, "px", "Height of the sea, which wraps around.")),

  maxSpeed: number(3, 0.5, 8, "px/step", "Top speed of a fish."),
  maxForce: number(
    0.1,
    0.01,
    1,
    "px/step²",
    "The most that one schooling rule steers, unweighted.",
  ),
  radius: number(50, 1, 100, "px", "How far a fish sees its neighbours."),
  separationRadius: number(25, 1, 100, "px", "The distance at which others are too close."),
  separation: number(2, 0, 5, "", "How strongly a fish steers off those that are too close."),
  alignment: number(1, 0, 5, "", "How strongly a fish matches its neighbours' heading."),
  cohesion: number(0.6, 0, 5, "", "How strongly a fish steers to the middle of its neighbours."),

  isolationWeight: number(
    30,
    0,
    120,
    "px",
    "How much nearer each missing neighbour makes a fish seem to a shark.",
  ),
  isolationCount: integer(5, 1, 20, "", "A fish with fewer neighbours than this is isolated."),
  ...hazardSchema({
    fearRadius: 100,
    fear: 1,
    predatorSpeed: 4,
    predatorTurn: 0.06,
    catchRadius: 8,
    predatorRest: 60,
    obstacleRadius: 30,
  }, "px"),
} as const satisfies ParamSchema;

export type FishParams = ParamsOf<typeof SCHEMA>;

export function boxOf({ width, height }: FishParams): Box {
  return { width, height, depth: 0, periodic: true };
}
