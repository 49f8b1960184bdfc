import { AgentTable } from "../../engine/agents.ts";
import { uniform } from "../../engine/kernel/draws.ts";
import { confine, type World } from "../../engine/kernel/flock.ts";
import { TableFlock } from "../../engine/kernel/table_flock.ts";
import { TAU } from "../../engine/math.ts";
import type { Simulation } from "../../engine/model.ts";
import { Vector } from "../../engine/vector.ts";
import { UNDECIDED } from "./kernel/layout.ts";
import { usualReach, type VicsekParams } from "./params.ts";
import { VicsekSimulation } from "./simulation.ts";
import { Steering } from "./steering.ts";

/**
 * The step in plain TypeScript and double precision. It defines what the kernel has to compute, and
 * is the baseline that the kernel's speed is measured against. No arena runs it.
 */
class PlainParticles extends TableFlock {
  readonly #world: World<VicsekParams>;
  readonly #steering: Steering;
  /** The particles as the step leaves them. */
  readonly #next: AgentTable;
  readonly #wish = new Vector();
  readonly #kick = new Vector();

  constructor(world: World<VicsekParams>) {
    super(world.box, world.params.prey);
    this.#world = world;
    this.#steering = new Steering(world, this);
    this.#next = new AgentTable(world.params.prey);
  }

  advance(key: number): void {
    const { prey } = this;
    const { body } = this.#steering;
    for (let at = 0; at < prey.count; at++) this.#move(this.grid.order[at], key);
    for (let row = 0; row < prey.count; row++) body.load(this.#next, row).store(prey, row);
    this.settle();
  }

  protected side(): number {
    return usualReach(this.#world.params);
  }

  #move(row: number, key: number): void {
    const { noise, noiseKind, speed } = this.#world.params;
    const count = this.#steering.consider(row);
    const { body, forces: { alignment, flight, avoidance } } = this.#steering;
    const draw = uniform(key, this.prey.id[row], 0);
    const wish = this.#wish.copy(alignment).add(flight).add(avoidance);
    if (noiseKind === "vectorial") wish.add(this.#kick.setAngle(TAU * draw), noise / TAU);
    const heading = body.velocity;
    if (count * wish.length > UNDECIDED) heading.copy(wish).scale(1 / wish.length);
    if (noiseKind === "angular") {
      const { x, y } = this.#kick.setAngle(noise * (draw - 0.5));
      heading.set(x * heading.x - y * heading.y, x * heading.y + y * heading.x);
    }
    body.position.add(heading, speed);
    confine(this.#world, body);
    body.store(this.#next, row);
  }
}

/** A Vicsek world that runs on the plain step. */
export function createPlain(params: VicsekParams, seed: number): Simulation {
  return new VicsekSimulation(params, seed, (world) => new PlainParticles(world));
}
