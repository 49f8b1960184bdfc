import { indexFor } from "../../engine/choose_index.ts";
import type { PointIndex } from "../../engine/point_index.ts";
import { PreyMover, Surroundings } from "./motion.ts";
import { hoikSight, preyLimit } from "./params.ts";
import { TableFlock } from "./table_flock.ts";
import type { World } from "./world.ts";

/** The study's update: prey move one by one, and each sees the new places of those before it. */
export class SequentialFlock extends TableFlock {
  readonly #index: PointIndex;
  readonly #mover: PreyMover;
  readonly #surroundings = new Surroundings();

  constructor(world: World) {
    super(world);
    this.#index = indexFor(preyLimit(world.params), "crowded");
    this.#mover = new PreyMover(world);
  }

  get found(): Int32Array {
    return this.#index.found;
  }

  within(x: number, y: number, radius: number): number {
    return this.#index.within(x, y, radius);
  }

  settle(): void {
    const { params } = this.world;
    const reach = Math.max(params.preyVision, params.separationRange, hoikSight(params));
    this.#index.rebuild(this.prey, params.width, params.height, reach);
  }

  advance(): void {
    const { prey } = this;
    const { params } = this.world;
    this.#mover.prepare();
    let sumVx = 0;
    let sumVy = 0;
    for (let row = 0; row < prey.count; row++) {
      this.#look(row);
      this.#surroundings.steer(params, prey, row);
      this.#mover.finish(prey, row);
      this.#index.refile(row);
      sumVx += prey.vx[row];
      sumVy += prey.vy[row];
    }
    this.sumVx = sumVx;
    this.sumVy = sumVy;
  }

  /** Adds up what one prey sees, in index order, so the sums are those of testing all pairs. */
  #look(row: number): void {
    const { x, y, vx, vy } = this.prey;
    const { preyVision, separationRange } = this.world.params;
    const px = x[row];
    const py = y[row];
    const seeing = preyVision * preyVision;
    const crowding = separationRange * separationRange;
    const nearby = this.#index.within(px, py, Math.max(preyVision, separationRange), row);
    const found = this.#index.found;
    let n = 0;
    let sumX = 0, sumY = 0, sumVx = 0, sumVy = 0, awayX = 0, awayY = 0;
    for (let i = 0; i < nearby; i++) {
      const other = found[i];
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
    this.#surroundings.set(n, sumX, sumY, sumVx, sumVy, awayX, awayY);
  }
}
