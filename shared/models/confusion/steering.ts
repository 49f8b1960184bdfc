import type { AgentTable } from "../../engine/agents.ts";
import { type Box, CellGrid } from "../../engine/cell_grid.ts";
import type { Body } from "../../engine/body.ts";
import { steerTowards } from "../../engine/flocking/geometry.ts";
import type { Hazards } from "../../engine/flocking/hazards.ts";
import { Vector } from "../../engine/vector.ts";
import { type ConfusionParams, FLOCKER } from "./params.ts";

/** The push off an obstacle, in units of `maxForce`. */
const AVOID_WEIGHT = 5;

/**
 * `group` is `FLOCKER` or `LONER`. `frightX` and `frightY` are the flight that a fish's neighbours
 * see under shared alarm, and `alarm` is its strength up to 1, for drawing.
 */
export const FIELDS = ["group", "alarm", "frightX", "frightY"] as const;
export type Field = typeof FIELDS[number];

type Rule = "separation" | "alignment" | "cohesion" | "fear" | "alarm" | "avoidance";

/** Works out what steers one fish, for the step and the inspector alike. */
export class Steering {
  /** The weighted accelerations of the fish last weighed. */
  readonly terms: Readonly<Record<Rule, Vector>> = {
    separation: new Vector(),
    alignment: new Vector(),
    cohesion: new Vector(),
    fear: new Vector(),
    alarm: new Vector(),
    avoidance: new Vector(),
  };
  readonly grid: CellGrid = new CellGrid();

  constructor(
    private readonly prey: AgentTable<Field>,
    private readonly params: ConfusionParams,
    private readonly box: Box,
    private readonly hazards: Hazards,
  ) {}

  /** Takes in where the fish are now. */
  prepare(): void {
    const { radius, separationRadius } = this.params;
    this.grid.rebuild(this.prey, this.box, Math.max(radius, separationRadius));
  }

  /** Fills `terms` for the fish in a row. */
  weigh({ position, velocity }: Body, row: number): void {
    const { params, hazards } = this;
    const { separation, alignment, cohesion, fear, alarm, avoidance } = this.terms;
    this.#survey(position, row);
    separation.cap(params.maxForce).scale(params.separation);
    steerTowards(alignment, velocity, params.speed, params.maxForce).scale(params.alignment);
    steerTowards(cohesion, velocity, params.speed, params.maxForce).scale(params.cohesion);
    hazards.fear(fear, position, 2).scale(params.fear);
    alarm.scale(params.sharedAlarm === "on" ? params.alarmStrength : 0);
    if (alarm.dot(alarm) <= fear.dot(fear)) alarm.set(0, 0);
    hazards.avoid(avoidance, position).scale(AVOID_WEIGHT * params.maxForce);
  }

  /** The other fish within `radius` of the one in a row. */
  listNeighbours(position: Vector, row: number): number[] {
    const count = this.grid.within(position.x, position.y, 0, this.params.radius);
    return [...this.grid.found.subarray(0, count)].filter((other) => other !== row);
  }

  /** Leaves the raw sums of the schooling rules in their terms, and the greatest fright in sight. */
  #survey(position: Vector, row: number): void {
    const { grid, prey: { vx, vy, fields }, params: { radius, separationRadius } } = this;
    const { group, frightX, frightY } = fields;
    const count = grid.around(position);
    const { found, squares, dx, dy } = grid;
    const { separation, alignment, cohesion, alarm } = this.terms;
    const flocks = group[row] === FLOCKER;
    let awayX = 0, awayY = 0, sumVx = 0, sumVy = 0, toX = 0, toY = 0, greatest = 0;
    alarm.set(0, 0);
    for (let i = 0; i < count; i++) {
      const other = found[i];
      const square = squares[i];
      if (other === row) continue;
      if (square < separationRadius * separationRadius && square > 0) {
        awayX -= dx[i] / square;
        awayY -= dy[i] / square;
      }
      if (square >= radius * radius) continue;
      const fright = frightX[other] * frightX[other] + frightY[other] * frightY[other];
      if (fright > greatest) {
        greatest = fright;
        alarm.set(frightX[other], frightY[other]);
      }
      if (!flocks || group[other] !== FLOCKER) continue;
      sumVx += vx[other];
      sumVy += vy[other];
      toX += dx[i];
      toY += dy[i];
    }
    separation.set(awayX, awayY);
    alignment.set(sumVx, sumVy);
    cohesion.set(toX, toY);
  }
}
