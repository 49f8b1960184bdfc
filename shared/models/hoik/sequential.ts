import { AgentTable } from "../../engine/agents.ts";
import { CellGrid } from "../../engine/cell_grid.ts";
import { indexFor } from "../../engine/choose_index.ts";
import { spacing } from "../../engine/metrics.ts";
import type { PointIndex } from "../../engine/point_index.ts";
import { ALIGNMENT_DIVISOR, COHESION_DIVISOR, move, Threats } from "./motion.ts";
import { type HoikParams, preyLimit } from "./params.ts";
import type { Flock, World } from "./world.ts";

/** The study's update: prey move one by one, and each sees the new places of those before it. */
export class SequentialFlock implements Flock {
  readonly prey: AgentTable;
  sumVx = 0;
  sumVy = 0;
  readonly #index: PointIndex;
  readonly #hoiks: Threats;
  readonly #obstacles: Threats;
  readonly #spacingGrid = new CellGrid();

  constructor(world: World) {
    const capacity = preyLimit(world.params);
    this.prey = new AgentTable(capacity);
    this.#index = indexFor(capacity);
    this.#hoiks = new Threats(world.hoiks, true);
    this.#obstacles = new Threats(world.obstacles, false);
  }

  get found(): Int32Array {
    return this.#index.found;
  }

  within(x: number, y: number, radius: number): number {
    return this.#index.within(x, y, radius);
  }

  advance(world: World): void {
    const { params } = world;
    const { preyVision, avoidance } = params;
    const prey = this.prey;
    const reach = Math.max(
      preyVision,
      params.separationRange,
      params.predatorVision,
      params.maxSize + params.reachBonus,
    );
    this.#index.rebuild(prey, params.width, params.height, reach);
    this.#hoiks.prepare(params, preyVision);
    this.#obstacles.prepare(params, preyVision);
    const respawns = params.predation === "respawn";
    let sumVx = 0;
    let sumVy = 0;
    for (let row = 0; row < prey.count; row++) {
      this.#steer(params, row);
      this.#hoiks.avoid(world, prey, row, preyVision, avoidance, respawns);
      this.#obstacles.avoid(world, prey, row, preyVision, avoidance, true);
      move(params, prey, row, params.preySpeed);
      this.#index.refile(row);
      sumVx += prey.vx[row];
      sumVy += prey.vy[row];
    }
    this.sumVx = sumVx;
    this.sumVy = sumVy;
  }

  add(id: number, x: number, y: number, vx: number, vy: number): void {
    this.prey.add(id, x, y, vx, vy);
  }

  removeMarked(marks: Uint8Array): void {
    this.prey.removeMarked(marks);
  }

  spacing({ width, height }: HoikParams): number {
    return spacing(this.prey, { width, height, depth: 0, periodic: false }, this.#spacingGrid);
  }

  /** Adds cohesion, separation and alignment to one prey's velocity. */
  #steer(params: HoikParams, row: number): void {
    const { x, y, vx, vy } = this.prey;
    const px = x[row];
    const py = y[row];
    const seeing = params.preyVision * params.preyVision;
    const crowding = params.separationRange * params.separationRange;
    const nearby = this.#index.within(px, py, Math.max(params.preyVision, params.separationRange));
    const found = this.#index.found;
    let n = 0;
    let sumX = 0, sumY = 0, sumVx = 0, sumVy = 0, awayX = 0, awayY = 0;
    for (let i = 0; i < nearby; i++) {
      const other = found[i];
      if (other === row) continue;
      const dx = x[other] - px;
      const dy = y[other] - py;
      const square = dx * dx + dy * dy;
      if (square < seeing) {
        n++;
        sumX += x[other];
        sumY += y[other];
        sumVx += vx[other];
        sumVy += vy[other];
      }
      if (square < crowding) {
        awayX -= dx;
        awayY -= dy;
      }
    }
    const towardX = n > 0 ? (sumX / n - px) / COHESION_DIVISOR : 0;
    const towardY = n > 0 ? (sumY / n - py) / COHESION_DIVISOR : 0;
    // The study divides by n - 1, not by n.
    const alongX = n > 1 ? (sumVx / (n - 1) - vx[row]) / ALIGNMENT_DIVISOR : 0;
    const alongY = n > 1 ? (sumVy / (n - 1) - vy[row]) / ALIGNMENT_DIVISOR : 0;
    vx[row] += params.cohesion * towardX + params.separation * awayX + params.alignment * alongX;
    vy[row] += params.cohesion * towardY + params.separation * awayY + params.alignment * alongY;
  }
}
