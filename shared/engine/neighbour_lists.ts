import { type Agents, grown } from "./agents.ts";
import { type Box, CellGrid } from "./cell_grid.ts";
import type { NeighbourSums } from "./neighbour_sums.ts";
import { Vector } from "./vector.ts";

/** The steps for which lists are made. With more, each holds more that are out of sight. */
const STEPS = 5;
/** Beyond either, the lists cost more than they save, and are left until they are next due. */
const MOST_STRAYS = 32;
const MOST_PER_AGENT = 128;

/**
 * Verlet lists (Verlet, 1967), for agents in a bounded plane that move one at a time. Each agent's
 * list holds, in row order, all that could come into its sight within a few steps. Finding
 * neighbours in row order costs more than summing them, and this does it once for several steps.
 */
export class NeighbourLists {
  readonly #grid = new CellGrid();
  readonly #point = new Vector();
  /** Where each agent was when the lists were made. */
  #x = new Float64Array(0);
  #y = new Float64Array(0);
  /** An agent's list runs from its start to the next one's, first unsorted and then sorted. */
  #starts = new Int32Array(0);
  #ends = new Int32Array(0);
  #unsorted = new Int32Array(0);
  #sorted = new Int32Array(0);
  /** The agents that have gone further than the lists allow for, as by a teleport. */
  readonly #strays: number[] = [];
  #slack = 0;
  #usable = false;
  #stepsLeft = 0;

  /** Call when agents have changed in any way that `moved` was not told of. */
  expire(): void {
    this.#usable = false;
    // Where that happens at every step, no lists are ever made.
    this.#stepsLeft = 1;
  }

  /**
   * Call before each step.
   *
   * @param stride How far an agent usually goes in a step.
   */
  prepare(agents: Agents, box: Box, radius: number, stride: number): void {
    if (this.#stepsLeft-- > 0) return;
    this.#stepsLeft = STEPS - 1;
    this.#strays.length = 0;
    // The excess covers rounding, here and below.
    this.#slack = STEPS * stride + 0.01;
    this.#usable = this.#make(agents, box, radius + 2 * this.#slack + 0.01);
  }

  /** Call after each agent's move. */
  moved({ x, y }: Agents, row: number): void {
    if (!this.#usable) return;
    const dx = x[row] - this.#x[row];
    const dy = y[row] - this.#y[row];
    if (dx * dx + dy * dy <= this.#slack * this.#slack || this.#strays.includes(row)) return;
    this.#usable = this.#strays.push(row) <= MOST_STRAYS;
  }

  /** As `PointIndex.survey`. Returns false if this agent's list will not do, and does nothing. */
  survey(agents: Agents, from: number, out: NeighbourSums): boolean {
    if (!this.#usable) return false;
    const { x, y } = agents;
    const strays = this.#strays;
    for (let i = 0; i < strays.length; i++) {
      const dx = x[strays[i]] - x[from];
      const dy = y[strays[i]] - y[from];
      if (dx * dx + dy * dy <= out.radius * out.radius) return false;
    }
    out.take(agents, from, this.#sorted, this.#starts[from], this.#starts[from + 1]);
    return true;
  }

  /** Returns false if the agents are too dense. */
  #make(agents: Agents, box: Box, reach: number): boolean {
    const { count, x, y } = agents;
    if (count >= this.#starts.length) {
      [this.#x, this.#y] = [new Float64Array(2 * count), new Float64Array(2 * count)];
      [this.#starts, this.#ends] = [new Int32Array(2 * count + 1), new Int32Array(2 * count + 1)];
    }
    const [grid, starts, ends] = [this.#grid, this.#starts, this.#ends];
    grid.rebuild(agents, box, reach);
    let total = 0;
    for (let row = 0; row < count; row++) {
      const near = grid.around(this.#point.set(this.#x[row] = x[row], this.#y[row] = y[row]));
      if (total + near > MOST_PER_AGENT * count) return false;
      if (total + near > this.#unsorted.length) {
        this.#unsorted = grown(this.#unsorted, 2 * (total + near));
        this.#sorted = new Int32Array(this.#unsorted.length);
      }
      const [{ found }, unsorted] = [grid, this.#unsorted];
      starts[row] = ends[row] = total;
      for (let i = 0; i < near; i++) {
        unsorted[total] = found[i];
        total += +(found[i] !== row);
      }
    }
    starts[count] = total;
    // Being near is mutual, so entering each agent in its neighbours' lists, in order, sorts them.
    const [unsorted, sorted] = [this.#unsorted, this.#sorted];
    for (let row = 0; row < count; row++) {
      for (let at = starts[row], end = starts[row + 1]; at < end; at++) {
        sorted[ends[unsorted[at]]++] = row;
      }
    }
    return true;
  }
}
