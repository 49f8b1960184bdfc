import { indexFor } from "../../engine/choose_index.ts";
import { NeighbourLists } from "../../engine/neighbour_lists.ts";
import type { PlanePoints, PointIndex } from "../../engine/point_index.ts";
import { hoikSight, preyLimit } from "./params.ts";
import { TablePrey } from "./table_flock.ts";
import { searchRadius } from "./threats.ts";
import type { World } from "./world.ts";

/** Fewer prey are found quickly enough at each step, and more would need too much memory. */
const LISTED = { least: 250, most: 50_000 };

/** The study's update: prey move one by one, and each sees the new places of those before it. */
export class SequentialFlock extends TablePrey {
  readonly #index: PointIndex;
  readonly #lists: NeighbourLists | null;

  constructor(world: World) {
    super(world);
    const prey = preyLimit(world.params);
    this.#index = indexFor(prey, "crowded");
    this.#lists = prey >= LISTED.least && prey <= LISTED.most ? new NeighbourLists() : null;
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
    this.#lists?.expire();
  }

  advance(): void {
    this.beginTurns();
    const { prey, survey } = this;
    const { width, height, preySpeed } = this.world.params;
    const index = this.#index;
    const lists = this.#lists;
    lists?.prepare(prey, { width, height, depth: 0, periodic: false }, survey.radius, preySpeed);
    for (let row = 0; row < prey.count; row++) {
      if (!lists?.survey(prey, row, survey)) index.survey(prey, row, survey);
      this.takeTurn(row);
      index.refile(row);
      lists?.moved(prey, row);
    }
    this.endTurns();
  }
}
