import { Body } from "../../engine/body.ts";
import { explainPrey } from "../../engine/flocking/describe.ts";
import { drawHeading } from "../../engine/flocking/draws.ts";
import { offsetTo } from "../../engine/flocking/geometry.ts";
import type { PreyHandling } from "../../engine/flocking/simulation.ts";
import { SteeredFlock } from "../../engine/flocking/steered_flock.ts";
import { atan2, TAU } from "../../engine/math.ts";
import type { Inspection, StateRules } from "../../engine/model.ts";
import { COUNT } from "../../engine/state_rules.ts";
import type { Tally } from "../../engine/tally.ts";
import { Vector } from "../../engine/vector.ts";
import { polarization } from "../../measures/model_metrics.ts";
import { boxOf, type FishParams, PREDATOR_RADIUS } from "./params.ts";
import { Steering } from "./steering.ts";

/** A fish's `neighbours` are as counted in its latest steering, and `isolated` is how many it lacks. */
export class FishSimulation extends SteeredFlock<FishParams, "neighbours" | "isolated"> {
  protected override readonly strikeShare: number = 0.35;
  readonly #steering: Steering;

  constructor(params: FishParams, seed: number) {
    super(params, seed, boxOf(params), PREDATOR_RADIUS, ["neighbours", "isolated"]);
    this.#steering = new Steering(this.prey, this.params, this.box, this.hazards);
    this.launchAll();
    for (let i = 0; i < params.predators; i++) {
      const { x, y } = this.#drawPlace(new Vector());
      this.place("predator", this.claimId(), x, y);
    }
    // This moves nobody yet, and counts the neighbours that a world shows before its first step.
    this.advance();
  }

  override stateRules(): StateRules {
    return { ...super.stateRules(), "prey.neighbours": COUNT, "prey.isolated": COUNT };
  }

  protected override launch({ position, velocity }: Body): void {
    this.#drawPlace(position);
    drawHeading(velocity, this.random).scale(this.params.maxSpeed);
  }

  protected override advance(): void {
    const { prey, body, params } = this;
    const { position, velocity } = body;
    const steering = this.#steering;
    const { separation, alignment, cohesion, fear, avoidance } = steering.terms;
    const { neighbours, isolated } = prey.fields;
    steering.prepare();
    for (let at = 0; at < prey.count; at++) {
      const row = steering.grid.order[at];
      neighbours[row] = steering.weigh(body.load(prey, row), row);
      isolated[row] = Math.max(0, params.isolationCount - neighbours[row]);
      velocity.add(separation).add(alignment).add(cohesion).add(fear).add(avoidance);
      position.add(velocity.cap(params.maxSpeed));
      body.store(this.moved, row);
    }
  }

  protected override lureOf(row: number): number {
    return this.params.isolationWeight * this.prey.fields.isolated[row];
  }

  protected override preyHandling(): PreyHandling {
    const { maxSpeed: speed, maxForce, fear, radius } = this.params;
    // As tightly as its strongest force, which is fear, can turn it.
    const turn = atan2(Math.max(maxForce, fear), speed);
    return { speed, turn, company: radius, stored: speed };
  }

  protected override measurePrey(tally: Tally): void {
    const { count, fields: { neighbours, isolated } } = this.prey;
    let seen = 0;
    let alone = 0;
    for (let row = 0; row < count; row++) {
      seen += neighbours[row];
      alone += +(isolated[row] > 0);
    }
    tally.add("polarization", polarization(this.prey));
    tally.add("meanNeighbours", seen / Math.max(1, count));
    tally.add("isolated", alone / Math.max(1, count));
  }

  protected override inspectPrey(row: number): Inspection {
    const { predators, params } = this;
    const body = new Body().load(this.prey, row);
    const steering = this.#steering;
    steering.prepare();
    steering.weigh(body, row);
    const notes = [`It ${this.#company(row)}.`];
    for (let shark = 0; shark < predators.count; shark++) {
      if (predators.fields.target[shark] !== row + 1) continue;
      notes.push(`A shark is after it, for its score: ${this.#sum(shark, row)}.`);
    }
    const neighbours = steering.listNeighbours(body.position, row);
    const vision = { radius: params.radius, angle: TAU };
    return explainPrey(this.hazards, body.position, vision, neighbours, steering.terms, notes);
  }

  protected override inspectPredator(shark: number): Inspection {
    const inspection = super.inspectPredator(shark);
    const target = this.predators.fields.target[shark] - 1;
    if (target < 0) return inspection;
    const notes = [
      ...inspection.notes ?? [],
      `Its target has the lowest score: ${this.#sum(shark, target)}.`,
      `That fish ${this.#company(target)}.`,
    ];
    let nearest = target;
    let least = this.#distance(shark, target);
    for (let row = 0; row < this.prey.count; row++) {
      const distance = this.#distance(shark, row);
      if (distance < least) [nearest, least] = [row, distance];
    }
    if (this.prey.fields.isolated[nearest] < this.prey.fields.isolated[target]) {
      notes.push(`It passes over the nearest fish: ${this.#sum(shark, nearest)}.`);
    }
    return { ...inspection, notes };
  }

  #drawPlace(out: Vector): Vector {
    return out.set(this.random.next() * this.box.width, this.random.next() * this.box.height);
  }

  #distance(shark: number, row: number): number {
    const { position, velocity: scratch } = this.body.load(this.predators, shark);
    return offsetTo(scratch, this.box, position, this.prey, row).length;
  }

  /** A fish's score with a shark, written out with both of its terms. */
  #sum(shark: number, row: number): string {
    const distance = Math.round(this.#distance(shark, row));
    const weight = +this.params.isolationWeight.toFixed(1);
    const score = Math.round(distance - this.lureOf(row));
    const isolation = this.prey.fields.isolated[row];
    return `distance ${distance} − ${weight} × isolation ${isolation} = ${score}`.replace("-", "−");
  }

  #company(row: number): string {
    const { neighbours, isolated } = this.prey.fields;
    const has = `has ${neighbours[row]} ${neighbours[row] === 1 ? "neighbour" : "neighbours"}`;
    return isolated[row] > 0
      ? `${has}, ${isolated[row]} short of ${neighbours[row] + isolated[row]}, so it is isolated`
      : `${has}, enough not to be isolated`;
  }
}
