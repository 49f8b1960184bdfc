import { AgentTable } from "../../engine/agents.ts";
import { Body } from "../../engine/body.ts";
import { normals } from "../../engine/kernel/draws.ts";
import { confine } from "../../engine/kernel/flock.ts";
import { TableFlock } from "../../engine/kernel/table_flock.ts";
import type { Simulation } from "../../engine/model.ts";
import { Vector } from "../../engine/vector.ts";
import type { Birds, Sky } from "./birds.ts";
import { HASTE, LINKS, PANIC } from "./constants.ts";
import type { MurmurationParams } from "./params.ts";
import { MurmurationSimulation } from "./simulation.ts";
import { Steering } from "./steering.ts";

/** About the distance to a bird's 21st nearest inside the flock. */
const CELL_SIDE = 3;

/**
 * The step in plain TypeScript and double precision. It defines what the kernel has to compute, and
 * is the baseline that the kernel's speed is measured against. No arena runs it.
 */
class PlainBirds extends TableFlock<"alarm" | "group" | "busy"> implements Birds {
  readonly #sky: Sky;
  readonly #steering: Steering;
  readonly #forces: readonly Vector[];
  /** The birds as the step leaves them. */
  readonly #next: AgentTable<"alarm">;
  readonly #links: Int32Array;
  readonly #body = new Body();
  readonly #wish = new Vector();

  constructor(sky: Sky) {
    super(sky.box, sky.params.prey, ["alarm", "group", "busy"]);
    this.#sky = sky;
    this.#steering = new Steering(sky, this);
    this.#forces = Object.values(this.#steering.forces);
    this.#next = new AgentTable(sky.params.prey, ["alarm"], 3);
    this.#links = new Int32Array(LINKS * sky.params.prey);
  }

  advance(key: number): void {
    const { prey } = this;
    this.#steering.prepare();
    for (let at = 0; at < prey.count; at++) this.#fly(this.grid.order[at], key);
    for (let row = 0; row < prey.count; row++) this.#body.load(this.#next, row).store(prey, row);
    prey.fields.alarm.set(this.#next.fields.alarm);
    this.settle();
  }

  links(): Int32Array {
    for (let row = 0; row < this.prey.count; row++) {
      const count = this.nearest(this.#body.load(this.prey, row).position, LINKS, row);
      for (let i = 0; i < count; i++) this.#links[LINKS * row + i] = this.found[i];
    }
    return this.#links;
  }

  protected side(): number {
    return CELL_SIDE;
  }

  #fly(row: number, key: number): void {
    const { noise, speed } = this.#sky.params;
    this.#steering.consider(row);
    const { body, alarm } = this.#steering;
    const swerve = Math.sqrt(noise * noise + PANIC * alarm * PANIC * alarm);
    const wish = normals(this.#wish, key, this.prey.id[row]).scale(swerve).add(body.velocity);
    for (let i = 0; i < this.#forces.length; i++) wish.add(this.#forces[i]);
    if (!wish.normalise()) wish.copy(body.velocity).normalise();
    body.velocity.copy(wish).scale(speed * (1 + HASTE * this.prey.fields.busy[row]));
    body.position.add(body.velocity);
    confine(this.#sky, body);
    body.store(this.#next, row);
    this.#next.fields.alarm[row] = alarm;
  }
}

/** A murmuration that runs on the plain step. */
export function createPlain(params: MurmurationParams, seed: number): Simulation {
  return new MurmurationSimulation(params, seed, (sky) => new PlainBirds(sky));
}
