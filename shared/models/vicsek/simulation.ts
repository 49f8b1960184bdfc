import { Body } from "../../engine/body.ts";
import { explainPrey } from "../../engine/flocking/describe.ts";
import { drawHeading } from "../../engine/flocking/draws.ts";
import { offsetTo } from "../../engine/flocking/geometry.ts";
import type { PreyHandling } from "../../engine/flocking/simulation.ts";
import { type Flock, IndexedSimulation, type World } from "../../engine/kernel/flock.ts";
import { TAU } from "../../engine/math.ts";
import type { Inspection } from "../../engine/model.ts";
import { freeTurn } from "../../engine/steering.ts";
import type { Tally } from "../../engine/tally.ts";
import { Vector } from "../../engine/vector.ts";
import { polarization } from "../../measures/model_metrics.ts";
import { INFO } from "./info.ts";
import { boxOf, PREDATOR_RADIUS, type VicsekParams } from "./params.ts";
import { Steering } from "./steering.ts";

/** Particles in a periodic box. A stored velocity is a unit heading, which a speed of 0 keeps. */
export class VicsekSimulation extends IndexedSimulation<VicsekParams, Flock> {
  readonly #body = new Body();

  constructor(
    params: VicsekParams,
    seed: number,
    makeFlock: (world: World<VicsekParams>) => Flock,
  ) {
    super(params, seed, boxOf(params), PREDATOR_RADIUS, makeFlock);
    this.prey.count = params.prey;
    for (let row = 0; row < params.prey; row++) {
      this.prey.id[row] = row;
      this.redraw(row);
    }
    this.settle();
  }

  protected redraw(row: number): void {
    const { random, box } = this;
    const body = this.#body;
    body.position.set(random.between(0, box.width), random.between(0, box.height));
    drawHeading(body.velocity, random);
    this.confine(body);
    body.store(this.prey, row);
  }

  protected override preyHandling(): PreyHandling {
    const { speed, radius } = this.params;
    return { speed, turn: freeTurn(INFO.stepsPerSecond), company: radius / 2, stored: 1 };
  }

  protected measurePrey(tally: Tally): void {
    tally.add("polarization", polarization(this.prey));
  }

  protected inspectPrey(row: number): Inspection {
    const { prey, params, box, flock } = this;
    const steering = new Steering(this.world, flock);
    const count = steering.consider(row);
    const { position } = steering.body;
    const others = Array.from(flock.found.subarray(0, count)).filter((other) => other !== row);
    const farthest = offsetTo(new Vector(), box, position, prey, others.at(-1) ?? row).length;
    const vision = {
      radius: params.neighbours === "metric" ? params.radius : farthest,
      angle: TAU,
    };
    const note = params.noiseKind === "angular"
      ? `Noise then turns it by up to ${Math.round((180 * params.noise) / TAU)}° either way.`
      : `Noise adds an arrow of length ${(params.noise / TAU).toFixed(2)} in a random direction.`;
    const ids = others.map((other) => prey.id[other]);
    return explainPrey(this.hazards, position, vision, ids, steering.forces, [note]);
  }
}
