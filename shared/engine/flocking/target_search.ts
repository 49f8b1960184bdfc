import type { Agents } from "../agents.ts";
import { type Box, CellGrid } from "../cell_grid.ts";
import { Vector } from "../vector.ts";
import { offsetTo } from "./geometry.ts";

/** So many searches look at every prey, which costs as much as filing the prey once. */
const PLAIN_SEARCHES = 4;
/** Covers the rounding of a distance, as a share of the world's size. */
const SLACK = 1e-9;

/** Finds the prey with the lowest score, which is its distance less its lure. */
export class TargetSearch {
  readonly #prey: Agents;
  readonly #box: Box;
  readonly #lure: (row: number) => number;
  readonly #grid = new CellGrid();
  /** The rows that have moved since they were filed. */
  readonly #moved: number[] = [];
  readonly #offset = new Vector();
  #searches = 0;
  #greatestLure = 0;
  #chosen = -1;
  #least = Infinity;

  constructor(prey: Agents, box: Box, lure: (row: number) => number) {
    this.#prey = prey;
    this.#box = box;
    this.#lure = lure;
  }

  /** Must follow any change to the prey or their lures, except one that `moved` is told of. */
  reset(): void {
    this.#searches = 0;
  }

  moved(row: number): void {
    if (this.#searches > PLAIN_SEARCHES) this.#moved.push(row);
  }

  /**
   * The row with the lowest score from a point, the lowest id on a tie, or -1 if there are no prey.
   *
   * @param nearest Whether the score is only the distance.
   */
  find(from: Vector, nearest: boolean): number {
    const { count } = this.#prey;
    this.#chosen = -1;
    this.#least = Infinity;
    if (this.#searches === PLAIN_SEARCHES) this.#file();
    if (this.#searches++ < PLAIN_SEARCHES || count === 0) {
      for (let row = 0; row < count; row++) this.#weigh(from, row, nearest);
      return this.#chosen;
    }
    const grid = this.#grid;
    const { width, height, depth } = this.#box;
    // Any prey's score bounds the distance at which a better one can be.
    grid.nearest(from.x, from.y, from.z, 1);
    this.#weigh(from, grid.found[0], nearest);
    for (const row of this.#moved) this.#weigh(from, row, nearest);
    const bound = this.#least + (nearest ? 0 : this.#greatestLure);
    const found = grid.within(from.x, from.y, from.z, bound + SLACK * (width + height + depth));
    for (let i = 0; i < found; i++) this.#weigh(from, grid.found[i], nearest);
    return this.#chosen;
  }

  #file(): void {
    this.#grid.rebuild(this.#prey, this.#box, 0);
    this.#moved.length = 0;
    let greatest = 0;
    for (let row = 0; row < this.#prey.count; row++) greatest = Math.max(greatest, this.#lure(row));
    this.#greatestLure = greatest;
  }

  #weigh(from: Vector, row: number, nearest: boolean): void {
    const { id } = this.#prey;
    const { length } = offsetTo(this.#offset, this.#box, from, this.#prey, row);
    const score = nearest ? length : length - this.#lure(row);
    if (score > this.#least || (score === this.#least && id[row] > id[this.#chosen])) return;
    this.#least = score;
    this.#chosen = row;
  }
}
