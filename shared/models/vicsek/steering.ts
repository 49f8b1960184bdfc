import { Body } from "../../engine/body.ts";
import type { Flock, World } from "../../engine/kernel/flock.ts";
import { Vector } from "../../engine/vector.ts";
import type { VicsekParams } from "./params.ts";

/** The rules for one particle, term by term. The plain step and the inspector both use them. */
export class Steering {
  /** Named as in `ModelInfo.rules`. Each is divided by the number of headings that it follows. */
  readonly forces = { alignment: new Vector(), flight: new Vector(), avoidance: new Vector() };
  /** The particle last considered. */
  readonly body: Body = new Body();
  readonly #world: World<VicsekParams>;
  readonly #flock: Flock;

  constructor(world: World<VicsekParams>, flock: Flock) {
    this.#world = world;
    this.#flock = flock;
  }

  /** Works out every term for one particle. Leaves those it follows, itself too, in `found`. */
  consider(row: number): number {
    const { params, hazards } = this.#world;
    const { alignment, flight, avoidance } = this.forces;
    const flock = this.#flock;
    const { prey: { vx, vy }, found } = flock;
    const { position } = this.body.load(flock.prey, row);
    let count: number;
    if (params.neighbours === "metric") {
      count = flock.within(position, params.radius);
    } else {
      count = flock.nearest(position, params.k, row);
      found[count++] = row;
    }
    let sumX = 0;
    let sumY = 0;
    for (let i = 0; i < count; i++) {
      sumX += vx[found[i]];
      sumY += vy[found[i]];
    }
    alignment.set(sumX / count, sumY / count);
    hazards.fear(flight, position, 1).scale(params.fear);
    hazards.avoid(avoidance, position);
    return count;
  }
}
