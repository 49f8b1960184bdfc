import type { Agents } from "../agents.ts";
import type { Box } from "../cell_grid.ts";
import type { Body } from "../body.ts";
import { mirror, wrap } from "../flocking/geometry.ts";
import type { Hazards } from "../flocking/hazards.ts";
import type { HazardParams } from "../flocking/params.ts";
import { FlockSimulation } from "../flocking/simulation.ts";
import type { Params } from "../params.ts";
import { extendKey } from "../random.ts";
import type { Vector } from "../vector.ts";

/** The spacing of single-precision numbers, as a share of their size at most. */
export const ROUNDING = 1 / 8388608;

/** What a flock lives in. The box is periodic and flat, or has mirror walls and is deep. */
export interface World<P extends HazardParams = HazardParams> {
  readonly params: P;
  readonly box: Box;
  readonly hazards: Hazards;
}

/** A model's prey, their step and searches over them: in a kernel, or in plain TypeScript. */
export interface Flock {
  readonly prey: Agents & { count: number; reserve(capacity: number): void };
  /** The rows that the last search found. */
  readonly found: Int32Array;
  /** Steers, moves and confines every prey, with the draws that belong to `key`. */
  advance(key: number): void;
  /** Must follow any change to the prey or the parameters from outside. It may reorder the rows. */
  settle(): void;
  /** Finds up to 32 prey, nearest first and the lower id first on a tie, except the row `skip`. */
  nearest(from: Vector, k: number, skip: number): number;
  /** Finds the prey strictly within `radius`, in no set order. */
  within(from: Vector, radius: number): number;
}

/** This radius keeps a body outside a rim once its position is rounded to single precision. */
function bodyRadiusIn({ width, height }: Box): number {
  return ROUNDING * Math.max(width, height);
}

/** Applies the solid obstacles, and then the boundary. */
export function confine({ box, hazards }: World, body: Body): void {
  body.radius = bodyRadiusIn(box);
  hazards.repel(body);
  if (box.periodic) return wrap(body.position, box);
  mirror(body, "x", 0, box.width);
  mirror(body, "y", 0, box.height);
  mirror(body, "z", 0, box.depth);
}

/** A simulation that leaves its prey to a `Flock`, and so runs alike on either kind. */
export abstract class IndexedSimulation<P extends HazardParams & Params, F extends Flock>
  extends FlockSimulation<P> {
  readonly prey: Flock["prey"];
  protected readonly world: World<P>;
  protected readonly flock: F;
  /** Whether a prey has been caught since the flock last settled. */
  #stale = false;

  constructor(
    params: P,
    seed: number,
    box: Box,
    predatorRadius: number,
    makeFlock: (world: World<P>) => F,
  ) {
    super(params, seed, box, predatorRadius);
    this.world = { params: this.params, box, hazards: this.hazards };
    this.flock = makeFlock(this.world);
    this.prey = this.flock.prey;
  }

  /** Gives a caught prey a new place and velocity, and confines it. */
  protected abstract redraw(row: number): void;

  protected movePrey(): void {
    this.flock.advance(extendKey(this.seed, this.steps));
  }

  protected override get bodyRadius(): number {
    return bodyRadiusIn(this.box);
  }

  protected confine(body: Body): void {
    confine(this.world, body);
  }

  protected respawn(row: number): void {
    this.redraw(row);
    this.#stale = true;
  }

  protected override settle(): void {
    this.flock.settle();
    this.#stale = false;
  }

  protected override chooseTarget(from: Vector): number {
    if (this.#stale) this.settle();
    return this.flock.nearest(from, 1, -1) > 0 ? this.flock.found[0] : -1;
  }
}
