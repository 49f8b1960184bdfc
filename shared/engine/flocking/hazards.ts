import { AgentTable } from "../agents.ts";
import type { Box } from "../cell_grid.ts";
import { Vector } from "../vector.ts";
import type { Body } from "./body.ts";
import { offsetTo, shortest } from "./geometry.ts";
import type { HazardParams } from "./params.ts";

/** A world's predators and obstacles, and what they do to an agent near them. */
export class Hazards {
  /**
   * A predator's velocity is its unit heading. `target` is the id of the prey that it chases plus
   * one, or 0. One that is `wild` belongs to the model, which moves it, and it catches nothing.
   */
  readonly predators: AgentTable<"size" | "rest" | "target" | "wild">;
  /** Discs, or in 3-D columns through the whole world. One that is `fixed` is the model's own. */
  readonly obstacles: AgentTable<"size" | "fixed"> = new AgentTable(16, ["size", "fixed"]);
  readonly #offset = new Vector();
  readonly #box: Box;
  readonly #params: HazardParams;

  /** @param params Read at each use, so that a live change takes effect. */
  constructor(box: Box, params: HazardParams) {
    this.#box = box;
    this.#params = params;
    this.predators = new AgentTable(16, ["size", "rest", "target", "wild"], box.depth > 0 ? 3 : 2);
  }

  /** Sets `out` to the sum of unit vectors away from the predators in range, fading with distance. */
  fear(out: Vector, at: Vector, power: 1 | 2): Vector {
    const { fearRadius } = this.#params;
    out.set(0, 0);
    for (let row = 0; row < this.predators.count; row++) {
      const offset = offsetTo(this.#offset, this.#box, at, this.predators, row);
      if (offset.dot(offset) >= fearRadius * fearRadius) continue;
      const nearness = 1 - offset.length / fearRadius;
      if (offset.normalise()) out.add(offset, power === 1 ? -nearness : -nearness * nearness);
    }
    return out;
  }

  /** Sets `out` to the sum of outward pushes: full inside an obstacle, and none at twice its radius. */
  avoid(out: Vector, at: Vector): Vector {
    const { count, fields: { size } } = this.obstacles;
    out.set(0, 0);
    for (let row = 0; row < count; row++) {
      const distance = this.#outward(at, row, 2 * size[row]);
      if (distance >= 0) out.add(this.#offset, Math.min(1, 2 - distance / size[row]));
    }
    return out;
  }

  /**
   * Puts a body that is inside an obstacle on its rim, and reflects its velocity if that points in.
   * Placed obstacles come first, then the fixed ones.
   *
   * @param padding Added to each radius.
   */
  repel({ position, velocity }: Body, padding = 0): void {
    const { count, fields: { size, fixed } } = this.obstacles;
    const normal = this.#offset;
    for (let pass = 0; pass < 2; pass++) {
      for (let row = 0; row < count; row++) {
        if (fixed[row] !== pass) continue;
        const distance = this.#outward(position, row, size[row] + padding);
        if (distance < 0) continue;
        position.add(normal, size[row] + padding - distance);
        velocity.add(normal, -2 * Math.min(0, velocity.dot(normal)));
      }
    }
  }

  /**
   * The level distance from an obstacle to a point within `reach` of it, or else -1. The scratch
   * vector then points outward, or along +x from the very middle.
   */
  #outward(at: Vector, row: number, reach: number): number {
    const { width, height, periodic } = this.#box;
    const dx = shortest(at.x - this.obstacles.x[row], periodic ? width : 0);
    const dy = shortest(at.y - this.obstacles.y[row], periodic ? height : 0);
    if (dx * dx + dy * dy >= reach * reach) return -1;
    const distance = this.#offset.set(dx, dy).length;
    if (!this.#offset.normalise()) this.#offset.set(1, 0);
    return distance;
  }
}
