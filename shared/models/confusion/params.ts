import type { Box } from "../../engine/cell_grid.ts";
import { hazardSchema } from "../../engine/flocking/params.ts";
import {
  choice,
  fixed,
  integer,
  number,
  type ParamSchema,
  type ParamsOf,
} from "../../engine/params.ts";

export const GRID = 0.5;
export const PREDATOR_RADIUS = 12;
export const STEPS_PER_SECOND = 60;

/** The values of a prey's `group`. */
export const FLOCKER = 0;
export const LONER = 1;

export const SCHEMA = {
  prey: fixed(integer(200, 0, 50_000, "", "Number of fish, flockers and loners together.")),
  flockerShare: fixed(number(0.5, 0, 1, "", "Share of the fish that are flockers at the start.")),
  predators: fixed(integer(6, 0, 64, "", "Sharks at the start.")),
  width: fixed(number(1400, 200, 20_000, "px", "Width of the sea, which wraps around.")),
  height: fixed(number(1000, 200, 20_000, "px", "Height of the sea, which wraps around.")),

  confusion: number(
    1,
    0,
    5,
    "",
    "How much a crowd confuses a shark. At 0 every strike succeeds, and at 1 a strike at one of ten succeeds one time in ten.",
  ),
  confusionRadius: number(50, 1, 100, "px", "How near its target other fish confuse a shark."),
  missRest: integer(60, 0, 240, "steps", "How long a shark coasts after a miss."),
  sharedAlarm: choice(["off", "on"], "Whether a fish also flees when it sees another flee."),
  alarmStrength: number(0.8, 0, 0.95, "", "Share of a neighbour's fright that a fish takes on."),
  gulp: choice(["off", "on"], "Whether a shark takes every fish near the one that it catches."),
  gulpRadius: number(50, 1, 100, "px", "How near the caught fish the others in a gulp are."),
  inheritance: choice(
    ["off", "on"],
    "Whether the young that replaces a caught fish is of any survivor, or only of one of its own kind.",
  ),
  mutation: number(
    0.02,
    0,
    0.5,
    "",
    "Under inheritance, the chance that a young is not of its parent's kind.",
  ),

  speed: number(3, 0.5, 8, "px/step", "Speed of every fish."),
  maxForce: number(0.1, 0.01, 1, "px/step²", "The most that one rule steers, unweighted."),
  radius: number(50, 1, 100, "px", "How far a fish sees its neighbours."),
  separationRadius: number(25, 1, 100, "px", "The distance at which others are too close."),
  separation: number(2, 0, 5, "", "How strongly any fish steers off those that are too close."),
  alignment: number(1, 0, 5, "", "How strongly a flocker matches other flockers' heading."),
  cohesion: number(1, 0, 5, "", "How strongly a flocker steers to the middle of other flockers."),
  noise: number(0.05, 0, 0.5, "rad/step", "The most that any fish turns at random."),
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

export type ConfusionParams = ParamsOf<typeof SCHEMA>;

export function boxOf({ width, height }: ConfusionParams): Box {
  return { width, height, depth: 0, periodic: true };
}
