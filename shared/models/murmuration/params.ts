import type { Box } from "../../engine/cell_grid.ts";
import { hazardSchema } from "../../engine/flocking/params.ts";
import { fixed, integer, number, type ParamsOf } from "../../engine/params.ts";

export const SCHEMA = {
  prey: fixed(integer(2000, 0, 8000, "", "Number of birds.")),
  groups: fixed(integer(10, 1, 64, "", "Number of groups. A bird heeds its own group more.")),
  width: fixed(number(400, 300, 1000, "m", "Width of the sky.")),
  height: fixed(number(400, 300, 1000, "m", "Length of the sky.")),
  depth: fixed(number(200, 150, 400, "m", "Height of the sky above the ground.")),
  speed: number(1, 0.2, 3, "m/step", "Speed of a bird."),
  busyShare: fixed(number(0.2, 0, 1, "", "Chance that a bird is busy, and flies 30% faster.")),
  nearNeighbours: integer(7, 1, 32, "", "How many birds it aligns with and takes alarm from."),
  farNeighbours: integer(21, 1, 32, "", "How many birds it is drawn towards."),
  alignment: number(0.3, 0, 1, "", "How strongly it matches its near neighbours' velocity."),
  cohesion: number(0.02, 0, 0.2, "", "How strongly it is drawn to its far neighbours."),
  separation: number(0.4, 0, 2, "", "How strongly it shuns a near neighbour that is too close."),
  separationRadius: number(1.5, 0, 5, "m", "How close is too close."),
  flockPull: number(0.0006, 0, 0.01, "", "Pull towards the middle of all the birds."),
  groupPull: number(0, 0, 0.01, "", "Pull towards the middle of its own group."),
  verticalDamping: number(0.1, 0, 0.5, "", "How strongly it levels its flight."),
  noise: number(0.02, 0, 0.5, "m/step", "Size of a calm bird's random swerves."),
  roostRadius: number(80, 20, 140, "m", "How far from the roost it flies before turning back."),
  falconEvery: integer(0, 0, 2000, "steps", "Time between the wild falcon's dives. 0 is never."),
  ...hazardSchema({
    fearRadius: 14,
    fear: 0.9,
    predatorSpeed: 2.6,
    predatorTurn: 0.04,
    catchRadius: 1.5,
    predatorRest: 60,
    obstacleRadius: 12,
  }, "m"),
};

export type MurmurationParams = ParamsOf<typeof SCHEMA>;

/** Positions travel as multiples of this. */
export const GRID = 0.1;
/** The wild falcon's speed per step. */
export const FALCON_SPEED = 2.6;
/** Only for drawing. */
export const FALCON_RADIUS = 3;

export function boxOf({ width, height, depth }: MurmurationParams): Box {
  return { width, height, depth, periodic: false };
}
