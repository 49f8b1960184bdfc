import { InputError } from "../../engine/errors.ts";
import type { NumberSpec, ParamSchema, ParamsOf } from "../../engine/params.ts";

export const MAX_PREY = 1_000_000;
export const MAX_PIECES = 100_000;
const MAX_SIDE = 200_000;

function count(value: number, max: number, live: boolean, help: string): NumberSpec {
  return { kind: "integer", default: value, min: 0, max, unit: "", live, help };
}

function live(value: number, min: number, max: number, unit: string, help: string): NumberSpec {
  return { kind: "number", default: value, min, max, unit, live: true, help };
}

function side(value: number, help: string): NumberSpec {
  return { kind: "number", default: value, min: 10, max: MAX_SIDE, unit: "px", live: false, help };
}

export const SCHEMA = {
  prey: count(100, MAX_PREY, false, "Prey at the start."),
  predators: count(2, MAX_PIECES, false, "Hoiks at the start."),
  obstacles: count(4, MAX_PIECES, false, "Obstacles at the start."),
  width: side(1400, "Width of the arena; more than twice the margin."),
  height: side(1000, "Height of the arena; more than twice the margin."),

  cohesion: live(0.2, 0, 5, "", "How strongly prey steer to the middle of their neighbours."),
  separation: live(0.4, 0, 5, "", "How strongly prey steer off those that are too close."),
  alignment: live(0.3, 0, 5, "", "How strongly prey match their neighbours' heading."),
  avoidance: live(0.6, 0, 5, "", "How strongly prey steer away from hoiks and obstacles."),
  preySpeed: live(5, 0, 50, "px/step", "Speed of prey."),
  preyVision: live(100, 0, 1000, "px", "How far prey see."),
  separationRange: live(9, 0, 200, "px", "The distance at which other prey are too close."),

  pursuit: live(0.7, 0, 5, "", "How strongly a hoik steers to the nearest prey."),
  predatorSeparation: live(0.5, 0, 5, "", "How strongly a hoik steers off other hoiks."),
  predatorAlignment: live(0.4, 0, 5, "", "How strongly a hoik matches the whole flock's heading."),
  predatorAvoidance: live(1, 0, 5, "", "How strongly a hoik steers away from obstacles."),
  predatorVision: live(100, 0, 1000, "px", "How far hoiks see."),
  predatorSeparationRange: live(50, 0, 500, "px", "The distance at which hoiks are too close."),
  fastSpeed: live(7, 0, 50, "px/step", "Speed of a small hoik."),
  slowSpeed: live(2, 0, 50, "px/step", "Speed of a large hoik."),

  minSize: live(5, 0, 100, "px", "Radius of a newborn hoik, and the least it shrinks to."),
  starveSize: live(6, 0, 100, "px", "Below this radius a hoik may starve."),
  slowSize: live(10, 0, 100, "px", "Above this radius a hoik is large: slow, and able to breed."),
  maxSize: live(20, 0, 100, "px", "The most a hoik grows to."),
  reachBonus: live(2, 0, 50, "px", "How far beyond its radius a hoik feeds."),
  growth: live(1, 0, 20, "px", "Radius gained at each contact with prey."),
  shrinkRate: live(0.01, 0, 1, "px/step", "Radius lost at each step."),

  birthChance: live(1e-3, 0, 1, "per step", "Chance that a large hoik breeds."),
  starveChance: live(5e-4, 0, 1, "per step", "Chance that a starving hoik dies."),
  deathChance: live(1e-4, 0, 1, "per step", "Chance that any hoik dies."),
  minPredators: count(2, MAX_PIECES, true, "Deaths stop at this many hoiks."),
  maxPredators: count(10, MAX_PIECES, true, "Births stop at this many hoiks."),

  obstacleRadius: live(10, 0, 200, "px", "Radius of every obstacle."),
  margin: live(100, 0, 1000, "px", "Width of the band along the edge where agents turn back."),
  edgeTurn: live(0.7, 0, 10, "px/step", "The inward nudge at each step in that band."),

  update: {
    kind: "choice",
    default: "sequential",
    options: ["sequential", "synchronous"],
    live: false,
    help: "Prey move one by one, as in the study, or all at once, for large flocks.",
  },
  predation: {
    kind: "choice",
    default: "respawn",
    options: ["respawn", "atomic"],
    live: false,
    help: "Caught prey reappear elsewhere, as in the study, or are eaten while the rest breed.",
  },
  minPrey: count(2, MAX_PREY, true, "With atomic predation, feeding stops at this many prey."),
  preyBirthChance: live(1e-3, 0, 1, "per step", "With atomic predation, the prey's growth rate."),
  preyCapacity: count(300, MAX_PREY, false, "With atomic predation, breeding stops at this many."),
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
