import type { AgentTable } from "../../engine/agents.ts";
import type { NeighbourSums } from "../../engine/neighbour_sums.ts";
import type { RadiusSearch } from "../../engine/point_index.ts";
import type { HoikParams } from "./params.ts";
import { Threats } from "./threats.ts";
import type { World } from "./world.ts";

/** Cohesion is the offset to the neighbours' middle over this, whatever the vision. */
export const COHESION_DIVISOR = 100;
/** Alignment is the difference of velocities over this. */
export const ALIGNMENT_DIVISOR = 8;

/** Adds cohesion, separation and alignment to a prey's velocity. */
export function steer(
  params: HoikParams,
  { sums }: NeighbourSums,
  prey: AgentTable,
  row: number,
): void {
  const { cohesion, separation, alignment } = params;
  const { x, y, vx, vy } = prey;
  const n = sums[0];
  const towardX = n > 0 ? (sums[1] / n - x[row]) / COHESION_DIVISOR : 0;
  const towardY = n > 0 ? (sums[2] / n - y[row]) / COHESION_DIVISOR : 0;
  // The study divides by n - 1, not by n.
  const alongX = n > 1 ? (sums[3] / (n - 1) - vx[row]) / ALIGNMENT_DIVISOR : 0;
  const alongY = n > 1 ? (sums[4] / (n - 1) - vy[row]) / ALIGNMENT_DIVISOR : 0;
  vx[row] += cohesion * towardX + separation * sums[5] + alignment * alongX;
  vy[row] += cohesion * towardY + separation * sums[6] + alignment * alongY;
}

/** The rest of a prey's turn, once it has steered by its neighbours. */
export class PreyMover {
  readonly #params: HoikParams;
  readonly #hoiks: Threats;
  readonly #obstacles: Threats;

  constructor(world: World) {
    this.#params = world.params;
    this.#hoiks = new Threats(world, "hoiks", "prey");
    this.#obstacles = new Threats(world, "obstacles", "prey");
  }

  /** Call in each step, before `finish`. */
  prepare(): void {
    this.#hoiks.prepare();
    this.#obstacles.prepare();
  }

  /** Marks the prey that need `finish`. The rest only have to `move`. */
  markThreatened(prey: RadiusSearch, marks: Uint8Array): void {
    this.#hoiks.markInReach(prey, marks);
    this.#obstacles.markInReach(prey, marks);
  }

  /** Avoids the hoiks, then the obstacles, then moves. */
  finish(prey: AgentTable, row: number): void {
    this.#hoiks.avoid(prey, row);
    this.#obstacles.avoid(prey, row);
    move(this.#params, prey, row, this.#params.preySpeed);
  }
}

/** Moves an agent at exactly `speed`, then nudges its velocity inward if it is near an edge. */
export function move(params: HoikParams, agents: AgentTable, row: number, speed: number): void {
  let vx = agents.vx[row];
  let vy = agents.vy[row];
  const length = Math.sqrt(vx * vx + vy * vy);
  if (length > 0) {
    vx = (speed * vx) / length;
    vy = (speed * vy) / length;
  }
  const x = agents.x[row] += vx;
  const y = agents.y[row] += vy;
  agents.vx[row] = vx + edgeNudge(params, x, params.width);
  agents.vy[row] = vy + edgeNudge(params, y, params.height);
}

/** The soft boundary's change to one component of a velocity. */
export function edgeNudge(params: HoikParams, position: number, extent: number): number {
  if (position < params.margin) return params.edgeTurn;
  return position > extent - params.margin ? -params.edgeTurn : 0;
}
