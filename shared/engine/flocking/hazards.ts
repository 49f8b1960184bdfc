import { AgentTable } from "../agents.ts";
import type { Box } from "../cell_grid.ts";
import { Vector } from "../vector.ts";
import type { Body } from "../body.ts";
import { offsetTo, shortest } from "./geometry.ts";
import type { HazardParams } from "./params.ts";
import { ReachGrid } from "./reach_grid.ts";

/** A world's predators and obstacles, and what they do to an agent near them. */
export class Hazards {
  /**
   * A predator's velocity is its unit heading. `target` is the id of the prey that it chases plus
   * one, or 0. One that is `wild` belongs to the model, which moves it, and it catches nothing.
   */
  readonly predators: AgentTable<"size" | "rest" | "target" | "wild">;
  /** Discs, or in 3-D columns from z = 0 to the top. One that is `fixed` is the model's own. */
  readonly obstacles: AgentTable<"size" | "fixed">;
  readonly #offset = new Vector();
  readonly #box: Box;
  readonly #params: HazardParams;
  readonly #nearPredators: ReachGrid;
  readonly #nearObstacles: ReachGrid;

  /**
   * @param params Read at each use, so that a live change takes effect.
   * @param predatorFields Further fields that the model keeps for each predator.
   */
  constructor(box: Box, params: HazardParams, predatorFields: readonly string[] = []) {
    this.#box = box;
    this.#params = params;
    const dimensions = box.depth > 0 ? 3 : 2;
    const fields = ["size", "rest", "target", "wild", ...predatorFields];
    this.predators = new AgentTable(16, fields, dimensions);
    this.obstacles = new AgentTable(16, ["size", "fixed"], dimensions);
    this.#nearPredators = new ReachGrid(this.predators, box);
    this.#nearObstacles = new ReachGrid(this.obstacles, box);
  }

  /**
   * Files the pieces by place, so that each agent is tested only against those near it. No result
   * changes. Until `release`, the obstacles must stay as they are, and a predator may move only
   * after the last call of `fear`.
   *
   * @param bodyRadius The greatest of any body that `repel` is given.
   */
  file(bodyRadius: number): void {
    const { count, fields: { size } } = this.obstacles;
    let largest = 0;
    for (let row = 0; row < count; row++) largest = Math.max(largest, size[row]);
    this.#nearObstacles.file(largest + Math.max(largest, bodyRadius));
    this.#nearPredators.file(this.#params.fearRadius);
  }

  release(): void {
    this.#nearPredators.clear();
    this.#nearObstacles.clear();
  }

  /** Sets `out` to the sum of unit vectors away from the predators in range, fading with distance. */
  fear(out: Vector, at: Vector, power: 1 | 2): Vector {
    const { fearRadius } = this.#params;
    const { x } = this.predators;
    const near = this.#nearPredators.aim(at);
    const period = this.#box.periodic ? this.#box.width : 0;
    out.set(0, 0);
    for (let place = near.start; place < near.end; place++) {
      const row = near.rowAt(place);
      // Most are out of range along the first axis alone.
      if (Math.abs(shortest(x[row] - at.x, period)) >= fearRadius) continue;
      const offset = offsetTo(this.#offset, this.#box, at, this.predators, row);
      const nearness = 1 - offset.length / fearRadius;
      if (nearness > 0 && offset.normalise()) {
        out.add(offset, power === 1 ? -nearness : -nearness * nearness);
      }
    }
    return out;
  }

  /** The ids of the predators in range of a point. */
  feared(at: Vector): number[] {
    const { predators } = this;
    return [...predators.id.subarray(0, predators.count)].filter((_, row) =>
      offsetTo(this.#offset, this.#box, at, predators, row).length < this.#params.fearRadius
    );
  }

  /** Sets `out` to the sum of outward pushes: full inside an obstacle, and none at twice its radius. */
  avoid(out: Vector, at: Vector): Vector {
    const { size } = this.obstacles.fields;
    const near = this.#nearObstacles.aim(at);
    out.set(0, 0);
    for (let place = near.start; place < near.end; place++) {
      const row = near.rowAt(place);
      const outward = this.#outward(at, row);
      if (outward.dot(outward) >= 4 * size[row] * size[row]) continue;
      const push = Math.min(1, 2 - outward.length / size[row]);
      if (!outward.normalise()) outward.set(1, 0);
      out.add(outward, push);
    }
    return out;
  }

  /**
   * Puts a body that overlaps an obstacle on its rim, and reflects its velocity if that points in.
   * Placed obstacles come first, then the fixed ones.
   */
  repel({ position, velocity, radius }: Body): void {
    const { size, fixed } = this.obstacles.fields;
    const near = this.#nearObstacles.aim(position);
    for (let pass = 0; pass < 2; pass++) {
      for (let place = near.start, last = -1; place < near.end; place++) {
        const row = near.rowAt(place);
        if (row <= last || fixed[row] !== pass) continue;
        const outward = this.#outward(position, row);
        const rim = size[row] + radius;
        if (outward.dot(outward) >= rim * rim) continue;
        const overlap = rim - outward.length;
        if (!outward.normalise()) outward.set(1, 0);
        position.add(outward, overlap);
        velocity.add(outward, -2 * Math.min(0, velocity.dot(outward)));
        // It goes on with the later obstacles around its new position.
        last = row;
        place = near.aim(position).start - 1;
      }
    }
  }

  /** The level offset from an obstacle to a point, in the scratch vector. */
  #outward(at: Vector, row: number): Vector {
    const { width, height, periodic } = this.#box;
    const out = this.#offset.set(at.x - this.obstacles.x[row], at.y - this.obstacles.y[row]);
    return periodic ? out.set(shortest(out.x, width), shortest(out.y, height)) : out;
  }
}
