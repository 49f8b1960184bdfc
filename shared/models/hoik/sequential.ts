import { indexFor } from "../../engine/choose_index.ts";
import type { PlanePoints, PointIndex } from "../../engine/point_index.ts";
import { hoikSight, preyLimit } from "./params.ts";
import { TablePrey } from "./table_flock.ts";
import { searchRadius } from "./threats.ts";
import type { World } from "./world.ts";

/** The study's update: prey move one by one, and each sees the new places of those before it. */
export class SequentialFlock extends TablePrey {
  readonly #index: PointIndex;

  constructor(world: World) {
    super(world);
    this.#index = indexFor(preyLimit(world.params), "crowded");
  }

  get found(): Int32Array {
    return this.#index.found;
  }

  within(points: PlanePoints, from: number, radius: number): number {
    return this.#index.within(points, from, radius);
  }

  settle(): void {
    const { params } = this.world;
    const { preyVision, separationRange, obstacleRadius } = params;
    const reach = searchRadius(
      Math.max(preyVision, separationRange, obstacleRadius, hoikSight(params)),
    );
    this.#index.rebuild(this.prey, params.width, params.height, reach);
  }

  advance(): void {
    this.beginTurns();
    const { prey, survey } = this;
    const index = this.#index;
    for (let row = 0; row < prey.count; row++) {
      index.survey(prey, row, survey);
      this.takeTurn(row);
      index.refile(row);
    }
    this.endTurns();
  }
}
