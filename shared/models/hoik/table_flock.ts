import { AgentTable } from "../../engine/agents.ts";
import { CellGrid } from "../../engine/cell_grid.ts";
import { polarization, spacing } from "../../engine/metrics.ts";
import { hoikSight, preyLimit } from "./params.ts";
import { type Flock, nearestFound, type World } from "./world.ts";

/** A flock that keeps its prey in double precision and in index order. */
export abstract class TableFlock implements Flock {
  readonly prey: AgentTable;
  sumVx = 0;
  sumVy = 0;
  abstract readonly found: Int32Array;
  readonly #grid = new CellGrid();

  constructor(protected readonly world: World) {
    this.prey = new AgentTable(preyLimit(world.params));
  }

  abstract advance(): void;
  abstract within(x: number, y: number, radius: number): number;
  abstract settle(): void;

  nearestTo(hoik: number): number {
    const { hoiks: { x, y }, params } = this.world;
    return nearestFound(this, this.within(x[hoik], y[hoik], hoikSight(params)), x[hoik], y[hoik]);
  }

  add(id: number, x: number, y: number, vx: number, vy: number): void {
    this.prey.add(id, x, y, vx, vy);
  }

  removeMarked(marks: Uint8Array): void {
    this.prey.removeMarked(marks);
  }

  polarization(): number {
    return polarization(this.prey);
  }

  spacing(): number {
    const { width, height } = this.world.params;
    return spacing(this.prey, { width, height, depth: 0, periodic: false }, this.#grid);
  }
}
