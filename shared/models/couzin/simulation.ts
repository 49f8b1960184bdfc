import { Body } from "../../engine/body.ts";
import { explainPrey } from "../../engine/flocking/describe.ts";
import { drawNormal } from "../../engine/flocking/draws.ts";
import { centroidOf, offsetTo, wrap } from "../../engine/flocking/geometry.ts";
import type { PreyHandling } from "../../engine/flocking/simulation.ts";
import { SteeredFlock } from "../../engine/flocking/steered_flock.ts";
import { cbrt } from "../../engine/math.ts";
import type { Inspection } from "../../engine/model.ts";
import type { Tally } from "../../engine/tally.ts";
import { Vector } from "../../engine/vector.ts";
import { polarization } from "../../measures/model_metrics.ts";
import { boxOf, type CouzinParams, PREDATOR_RADIUS, sightOf, STEP_TIME } from "./params.ts";
import { Steering } from "./steering.ts";

const DEGREE = Math.PI / 180;
/** The cube of the radius of the ball in which fish start, per fish. */
const ROOM = 1.25;

/** A fish's stored velocity is its unit heading. */
export class CouzinSimulation extends SteeredFlock<CouzinParams> {
  readonly #steering: Steering;
  /** The middle of the ball in which fish are launched. */
  readonly #nursery = new Vector();
  readonly #turnLimit = new Vector();
  readonly #error = new Vector();

  constructor(params: CouzinParams, seed: number) {
    super(params, seed, boxOf(params), PREDATOR_RADIUS);
    this.#steering = new Steering(this.prey, this.params, this.box, this.hazards);
    this.#nursery.set(params.width / 2, params.height / 2, params.depth / 2);
    this.launchAll();
  }

  protected override launch({ position, velocity }: Body): void {
    const { random } = this;
    drawNormal(position, random).normalise();
    position.scale(cbrt(ROOM * this.prey.count * random.next())).add(this.#nursery);
    wrap(position, this.box);
    drawNormal(velocity, random).normalise();
  }

  protected override respawn(row: number): void {
    centroidOf(this.#nursery, this.box, this.prey);
    super.respawn(row);
  }

  protected override advance(): void {
    const { prey, body, params } = this;
    const steering = this.#steering;
    this.#turnLimit.setAngle(params.turnRate * DEGREE * STEP_TIME);
    steering.prepare();
    for (let row = 0; row < prey.count; row++) {
      steering.weigh(body.load(prey, row));
      this.#swim(body, steering.wish);
      body.store(this.moved, row);
    }
  }

  #swim({ position, velocity: heading }: Body, wish: Vector): void {
    const { noise, speed } = this.params;
    wish.add(drawNormal(this.#error, this.random), noise).normalise();
    position.add(heading.turnWithin(wish, this.#turnLimit), speed * STEP_TIME);
  }

  protected override preyHandling(): PreyHandling {
    const { speed, turnRate, repulsionRadius } = this.params;
    const turn = turnRate * DEGREE * STEP_TIME;
    return { speed: speed * STEP_TIME, turn, company: 4 * repulsionRadius, stored: 1 };
  }

  protected override measurePrey(tally: Tally): void {
    const { prey, box } = this;
    const { count, vx, vy } = prey;
    const vz = prey.vz!;
    const centroid = centroidOf(new Vector(), box, prey);
    const arm = new Vector();
    const momentum = new Vector();
    let squares = 0;
    for (let row = 0; row < count; row++) {
      squares += offsetTo(arm, box, centroid, prey, row).dot(arm);
      arm.normalise();
      momentum.x += arm.y * vz[row] - arm.z * vy[row];
      momentum.y += arm.z * vx[row] - arm.x * vz[row];
      momentum.z += arm.x * vy[row] - arm.y * vx[row];
    }
    tally.add("polarization", polarization(prey));
    tally.add("angularMomentum", momentum.length / Math.max(1, count));
    tally.add("spread", Math.sqrt(squares / Math.max(1, count)));
  }

  protected override inspectPrey(row: number): Inspection {
    const { params } = this;
    const body = new Body().load(this.prey, row);
    const steering = this.#steering;
    const neighbours: number[] = [];
    steering.prepare();
    steering.weigh(body, neighbours);
    const { repulsion, orientation, attraction } = steering.heeded;
    const note = repulsion > 0
      ? `With ${repulsion} fish too close, it heeds no others.`
      : `It sees ${orientation} fish in its zone of orientation and ${attraction} in that of attraction.`;
    const vision = { radius: sightOf(params), angle: params.fieldOfView * DEGREE };
    return explainPrey(this.hazards, body.position, vision, neighbours, steering.terms, [note]);
  }
}
