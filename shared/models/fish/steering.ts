import type { AgentTable } from "../../engine/agents.ts";
import { type Box, CellGrid } from "../../engine/cell_grid.ts";
import type { Body } from "../../engine/body.ts";
import { steerTowards } from "../../engine/flocking/geometry.ts";
import type { Hazards } from "../../engine/flocking/hazards.ts";
import { Vector } from "../../engine/vector.ts";
import type { FishParams } from "./params.ts";

/** The push off an obstacle, in units of `maxForce`. */
const AVOID_WEIGHT = 5;

type Rule = "separation" | "alignment" | "cohesion" | "fear" | "avoidance";

/** Works out what steers one fish, for the step and the inspector alike. */
export class Steering {
  /** The weighted accelerations of the fish last weighed. */
  readonly terms: Readonly<Record<Rule, Vector>> = {
    separation: new Vector(),
    alignment: new Vector(),
    cohesion: new Vector(),
    fear: new Vector(),
    avoidance: new Vector(),
  };
  readonly grid: CellGrid = new CellGrid();

  constructor(
    private readonly prey: AgentTable<string>,
    private readonly params: FishParams,
    private readonly box: Box,
    private readonly hazards: Hazards,
  ) {}

  /** Takes in where the fish are now. */
  prepare(): void {
    const { radius, separationRadius } = this.params;
    this.grid.rebuild(this.prey, this.box, Math.max(radius, separationRadius));
  }

  /** Fills `terms` for the fish in a row, and returns the number of others within `radius`. */
  weigh({ position, velocity }: Body, row: number): number {
    const { params, hazards } = this;
    const { separation, alignment, cohesion, fear, avoidance } = this.terms;
    const neighbours = this.#survey(position, row);
    separation.cap(params.maxForce).scale(params.separation);
    steerTowards(alignment, velocity, params.maxSpeed, params.maxForce).scale(params.alignment);
    steerTowards(cohesion, velocity, params.maxSpeed, params.maxForce).scale(params.cohesion);
    hazards.fear(fear, position, 2).scale(params.fear);
    hazards.avoid(avoidance, position).scale(AVOID_WEIGHT * params.maxForce);
    return neighbours;
  }

  /** The other fish within `radius` of the one in a row. */
  listNeighbours(position: Vector, row: number): number[] {
    const count = this.grid.within(position.x, position.y, 0, this.params.radius);
    return [...this.grid.found.subarray(0, count)].filter((other) => other !== row);
  }

  /** Leaves the raw sums of the three schooling rules in their terms. */
  #survey(position: Vector, row: number): number {
    const { grid, prey: { vx, vy }, params: { radius, separationRadius } } = this;
    const count = grid.around(position);
    const { found, squares, dx, dy } = grid;
    let neighbours = 0;
    let awayX = 0, awayY = 0, sumVx = 0, sumVy = 0, toX = 0, toY = 0;
    for (let i = 0; i < count; i++) {
      const other = found[i];
      const square = squares[i];
      if (other === row) continue;
      if (square < separationRadius * separationRadius && square > 0) {
        awayX -= dx[i] / square;
        awayY -= dy[i] / square;
      }
      if (square >= radius * radius) continue;
      neighbours++;
      sumVx += vx[other];
      sumVy += vy[other];
      toX += dx[i];
      toY += dy[i];
    }
    this.terms.separation.set(awayX, awayY);
    this.terms.alignment.set(sumVx, sumVy);
    this.terms.cohesion.set(toX, toY);
    return neighbours;
  }
}
