import { InputError } from "../../engine/errors.ts";
import {
  choice,
  fixed,
  integer,
  number,
  type ParamSchema,
  type ParamsOf,
} from "../../engine/params.ts";

export const MAX_PREY = 1_000_000;
export const MAX_PIECES = 100_000;
const MAX_SIDE = 200_000;

export const SCHEMA = {
  prey: fixed(integer(100, 0, MAX_PREY, "", "Prey at the start.")),
  predators: fixed(integer(2, 0, MAX_PIECES, "", "Hoiks at the start.")),
  obstacles: fixed(integer(4, 0, MAX_PIECES, "", "Obstacles at the start.")),
  width: fixed(number(1400, 10, MAX_SIDE, "px", "Width of the arena; more than twice the margin.")),
  height: fixed(
    number(1000, 10, MAX_SIDE, "px", "Height of the arena; more than twice the margin."),
  ),

  cohesion: number(0.2, 0, 5, "", "How strongly prey steer to the middle of their neighbours."),
  separation: number(0.4, 0, 5, "", "How strongly prey steer off those that are too close."),
  alignment: number(0.3, 0, 5, "", "How strongly prey match their neighbours' heading."),
  avoidance: number(0.6, 0, 5, "", "How strongly prey steer away from hoiks and obstacles."),
  preySpeed: number(5, 0, 50, "px/step", "Speed of prey."),
  preyVision: number(100, 0, 1000, "px", "How far prey see."),
  separationRange: number(9, 0, 200, "px", "The distance at which other prey are too close."),

  pursuit: number(0.7, 0, 5, "", "How strongly a hoik steers to the nearest prey."),
  predatorSeparation: number(0.5, 0, 5, "", "How strongly a hoik steers off other hoiks."),
  predatorAlignment: number(
    0.4,
    0,
    5,
    "",
    "How strongly a hoik matches the whole flock's heading.",
  ),
  predatorAvoidance: number(1, 0, 5, "", "How strongly a hoik steers away from obstacles."),
  predatorVision: number(100, 0, 1000, "px", "How far hoiks see."),
  predatorSeparationRange: number(50, 0, 500, "px", "The distance at which hoiks are too close."),
  fastSpeed: number(7, 0, 50, "px/step", "Speed of a small hoik."),
  slowSpeed: number(2, 0, 50, "px/step", "Speed of a large hoik."),

  minSize: number(5, 0, 100, "px", "Radius of a newborn hoik, and the least it shrinks to."),
  starveSize: number(6, 0, 100, "px", "Below this radius a hoik may starve."),
  slowSize: number(10, 0, 100, "px", "Above this radius a hoik is large: slow, and able to breed."),
  maxSize: number(20, 0, 100, "px", "The most a hoik grows to."),
  reachBonus: number(2, 0, 50, "px", "How far beyond its radius a hoik feeds."),
  growth: number(1, 0, 20, "px", "Radius gained at each contact with prey."),
  shrinkRate: number(0.01, 0, 1, "px/step", "Radius lost at each step."),

  birthChance: number(1e-3, 0, 1, "per step", "Chance that a large hoik breeds."),
  starveChance: number(5e-4, 0, 1, "per step", "Chance that a starving hoik dies."),
  deathChance: number(1e-4, 0, 1, "per step", "Chance that any hoik dies."),
  minPredators: integer(2, 0, MAX_PIECES, "", "Deaths stop at this many hoiks."),
  maxPredators: integer(10, 0, MAX_PIECES, "", "Births stop at this many hoiks."),

  obstacleRadius: number(10, 0, 200, "px", "Radius of every obstacle."),
  margin: number(100, 0, 1000, "px", "Width of the band along the edge where agents turn back."),
  edgeTurn: number(0.7, 0, 10, "px/step", "The inward nudge at each step in that band."),

  update: fixed(
    choice(
      ["sequential", "synchronous"],
      "Prey move one by one, as in the study, or all at once, for large flocks.",
    ),
  ),
  predation: fixed(
    choice(
      ["respawn", "atomic"],
      "Caught prey reappear elsewhere, as in the study, or are eaten while the rest breed.",
    ),
  ),
  minPrey: integer(2, 0, MAX_PREY, "", "With atomic predation, feeding stops at this many prey."),
  preyBirthChance: number(1e-3, 0, 1, "per step", "With atomic predation, the prey's growth rate."),
  preyCapacity: fixed(
    integer(300, 0, MAX_PREY, "", "With atomic predation, breeding stops at this many."),
  ),
} as const satisfies ParamSchema;

export type HoikParams = ParamsOf<typeof SCHEMA>;

/** Throws if values that are each in range do not fit together. */
export function checkParams(params: HoikParams): void {
  for (const name of ["width", "height"] as const) {
    if (params[name] > 2 * params.margin) continue;
    throw new InputError(
      `Cannot set "${name}" to ${params[name]} with "margin" at ${params.margin}: ` +
        `expected more than ${2 * params.margin}, twice the margin.`,
      "out_of_range",
    );
  }
  if (params.maxSize < params.minSize) {
    throw new InputError(
      `Cannot set "maxSize" to ${params.maxSize}: expected at least "minSize", ${params.minSize}.`,
      "out_of_range",
    );
  }
}

/** The most prey that a world with these parameters ever holds. */
export function preyLimit(params: HoikParams): number {
  return params.predation === "atomic" ? Math.max(params.prey, params.preyCapacity) : params.prey;
}

/** The farthest at which a prey can matter to a hoik, rounded up. */
export function hoikSight(params: HoikParams): number {
  return Math.ceil(Math.max(params.predatorVision, params.maxSize + params.reachBonus));
}

/** The study's world for another number of prey: the same density, and the rest in proportion. */
export function scaledStudy(prey: number): Record<string, number> {
  const factor = prey / SCHEMA.prey.default;
  const counts = ["prey", "predators", "obstacles", "minPredators", "maxPredators"] as const;
  return Object.fromEntries([
    ...counts.map((name) => [name, Math.round(SCHEMA[name].default * factor)]),
    ...(["width", "height"] as const).map((name) => [
      name,
      Math.round(SCHEMA[name].default * Math.sqrt(factor)),
    ]),
  ]);
}
