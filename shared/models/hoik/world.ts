import { type Agents, AgentTable } from "../../engine/agents.ts";
import { EventLog } from "../../engine/events.ts";
import type { PlanePoints, RadiusSearch } from "../../engine/point_index.ts";
import { Random } from "../../engine/random.ts";
import { Directions } from "../../engine/steering.ts";
import type { HoikParams } from "./params.ts";

/** The state of a world, apart from its prey. */
export class World {
  readonly random: Random;
  readonly hoiks: AgentTable<"size" | "slow">;
  readonly obstacles: AgentTable<"size">;
  readonly events: EventLog = new EventLog();
  readonly directions: Directions = new Directions(2);
  steps = 0;
  /** Hoiks and obstacles share one run of ids. */
  nextPieceId = 1;
  nextPreyId = 0;
  /** Rises whenever the obstacles or the parameters change, so that indexes of them can be kept. */
  edits = 0;

  constructor(readonly params: HoikParams, public seed: number) {
    this.random = new Random(seed);
    this.hoiks = new AgentTable(Math.max(params.predators, params.maxPredators) + 16, [
      "size",
      "slow",
    ]);
    this.obstacles = new AgentTable(params.obstacles + 16, ["size"]);
  }

  /** Adds a hoik as at birth: of the least size, with a random velocity. */
  addHoik(id: number, x: number, y: number): void {
    const row = this.hoiks.add(id, x, y, this.random.between(-1, 1), this.random.between(-1, 1));
    this.hoiks.fields.size[row] = this.params.minSize;
    this.hoiks.fields.slow[row] = +(this.params.minSize > this.params.slowSize);
  }

  addObstacle(id: number, x: number, y: number): void {
    this.edits++;
    const row = this.obstacles.add(id, x, y, 0, 0);
    this.obstacles.fields.size[row] = this.params.obstacleRadius;
  }
}

/** The prey and the first stage of a step: the part that the `update` variants do differently. */
export interface Flock extends RadiusSearch {
  readonly prey: Agents & { count: number; reserve(capacity: number): void };
  /** The sum of all prey velocities, as `advance` left them. */
  readonly sumVx: number;
  readonly sumVy: number;
  /** Steers and moves every prey. After it, `within` finds prey rows in the order of their ids. */
  advance(): void;
  /** After `advance`, the row of the prey nearest to a hoik that has yet to move, or -1. */
  nearestTo(hoik: number): number;
  add(id: number, x: number, y: number, vx: number, vy: number): void;
  /** Drops the rows whose mark is not zero, and clears the marks. */
  removeMarked(marks: Uint8Array): void;
  /** Files the prey anew. Call it after changing them or the parameters, before anything else. */
  settle(): void;
  /** Needs one prey or more. */
  polarization(): number;
  /** The mean distance from a prey to the nearest other. Needs two prey or more. */
  spacing(): number;
}

/** The nearest of the `count` prey that a search found, the first on a tie, or -1. */
export function nearestFound(
  { prey, found }: Flock,
  count: number,
  hoiks: PlanePoints,
  hoik: number,
  eaten?: Uint8Array,
): number {
  let nearest = -1;
  let least = Infinity;
  for (let i = 0; i < count; i++) {
    const dx = prey.x[found[i]] - hoiks.x[hoik];
    const dy = prey.y[found[i]] - hoiks.y[hoik];
    if (dx * dx + dy * dy >= least || eaten?.[found[i]]) continue;
    least = dx * dx + dy * dy;
    nearest = found[i];
  }
  return nearest;
}
