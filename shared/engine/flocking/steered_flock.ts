import { AgentTable } from "../agents.ts";
import type { Box } from "../cell_grid.ts";
import type { Params } from "../params.ts";
import { Body } from "../body.ts";
import type { Vector } from "../vector.ts";
import { wrap } from "./geometry.ts";
import type { HazardParams } from "./params.ts";
import { FlockSimulation } from "./simulation.ts";
import { TargetSearch } from "./target_search.ts";

/**
 * A flock of a constant number of prey that are steered one at a time, all from the state at the
 * start of the step. A prey's row is its id.
 */
export abstract class SteeredFlock<
  P extends HazardParams & Params & { readonly prey: number },
  Field extends string = never,
> extends FlockSimulation<P> {
  readonly prey: AgentTable<Field>;
  /** Where each prey is going, before the obstacles and the boundary. */
  protected readonly moved: AgentTable;
  /** Scratch for the prey in hand. */
  protected readonly body: Body = new Body();
  readonly #targets: TargetSearch;

  /** The prey start at rest in the corner: a model goes on to give them their places. */
  constructor(
    params: P,
    seed: number,
    box: Box,
    predatorRadius: number,
    fields: Field[] = [],
    predatorFields: readonly string[] = [],
  ) {
    super(params, seed, box, predatorRadius, predatorFields);
    const dimensions = box.depth > 0 ? 3 : 2;
    this.prey = new AgentTable(params.prey, fields, dimensions);
    this.moved = new AgentTable(params.prey, [], dimensions);
    this.moved.count = params.prey;
    this.#targets = new TargetSearch(this.prey, box, (row) => this.lureOf(row));
    for (let id = 0; id < params.prey; id++) this.prey.add(id, 0, 0, 0, 0);
  }

  /** Steers and moves every prey, from `prey` into `moved`. */
  protected abstract advance(): void;
  /** Draws a place and a velocity for a prey by the model's initial rule. */
  protected abstract launch(body: Body, row: number): void;

  /** A predator goes for the prey whose distance, less this, is the least. */
  protected lureOf(_row: number): number {
    return 0;
  }

  /** Gives every prey its first place and velocity. */
  protected launchAll(): void {
    for (let row = 0; row < this.prey.count; row++) {
      this.launch(this.body, row);
      this.body.store(this.prey, row);
    }
  }

  protected override movePrey(): void {
    const { body, moved, prey } = this;
    this.#targets.reset();
    this.advance();
    for (let row = 0; row < prey.count; row++) {
      this.confine(body.load(moved, row));
      body.store(prey, row);
    }
  }

  protected override chooseTarget(from: Vector, nearest: boolean): number {
    return this.#targets.find(from, nearest);
  }

  protected override strike(predator: number, row: number): void {
    super.strike(predator, row);
    this.#targets.moved(row);
  }

  /** For a periodic box. A model with walls has its own. */
  protected override confine(body: Body): void {
    this.hazards.repel(body);
    wrap(body.position, this.box);
  }

  protected override respawn(row: number): void {
    this.launch(this.body, row);
    this.confine(this.body);
    this.body.store(this.prey, row);
  }
}
