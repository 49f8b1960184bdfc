import { AgentTable } from "../agents.ts";
import { type Box, CellGrid } from "../cell_grid.ts";
import type { Vector } from "../vector.ts";
import type { Flock } from "./flock.ts";

/**
 * The plain counterpart of `SortedFlock`: prey in double precision and in the order of their ids,
 * searched with a `CellGrid`.
 */
export abstract class TableFlock<Field extends string = never> implements Flock {
  readonly prey: AgentTable<Field>;
  protected readonly grid: CellGrid = new CellGrid();
  readonly #box: Box;

  constructor(box: Box, capacity: number, fields: readonly Field[] = []) {
    this.#box = box;
    this.prey = new AgentTable(capacity, fields, box.depth > 0 ? 3 : 2);
  }

  get found(): Int32Array {
    return this.grid.found;
  }

  abstract advance(key: number): void;
  /** The cell size to aim for, or 0 to go by density. */
  protected abstract side(): number;

  settle(): void {
    this.grid.rebuild(this.prey, this.#box, this.side());
  }

  nearest({ x, y, z }: Vector, k: number, skip: number): number {
    return this.grid.nearest(x, y, z, k, skip);
  }

  within({ x, y, z }: Vector, radius: number): number {
    return this.grid.within(x, y, z, radius);
  }
}
