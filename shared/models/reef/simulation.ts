import type { Agents } from "../../engine/agents.ts";
import { Body } from "../../engine/body.ts";
import { explainPrey } from "../../engine/flocking/describe.ts";
import { drawNormal } from "../../engine/flocking/draws.ts";
import { fence, homeOf } from "../../engine/flocking/geometry.ts";
import type { PreyHandling } from "../../engine/flocking/simulation.ts";
import { SteeredFlock } from "../../engine/flocking/steered_flock.ts";
import { clamp, sin, TAU } from "../../engine/math.ts";
import type { Inspection, StateRules } from "../../engine/model.ts";
import type { Snapshot } from "../../engine/snapshot.ts";
import { COUNT } from "../../engine/state_rules.ts";
import { freeTurn } from "../../engine/steering.ts";
import type { Tally } from "../../engine/tally.ts";
import { Vector } from "../../engine/vector.ts";
import { meanOverGroups, polarization } from "../../measures/model_metrics.ts";
import { INFO } from "./info.ts";
import { boxOf, PREDATOR_RADIUS, type ReefParams, STEP_TIME, topSpeed } from "./params.ts";
import { Steering } from "./steering.ts";

/** The heights between which everything swims. */
const LOWEST = 1;
const HIGHEST = 13.5;
/** The least speed, as a share of the top speed. */
const CRUISE = 0.3;
/** A fish aligns with its whole school, but only those this near are about it. */
const COMPANY = 3;

/** The root mean square distance from their centroid of every `stride`th row from `first`. */
function spread({ count, x, y, z }: Agents, first: number, stride: number): number {
  const members = Math.ceil((count - first) / stride);
  let squares = 0;
  for (const axis of [x, y, z!]) {
    let mean = 0;
    for (let row = first; row < count; row += stride) mean += axis[row] / members;
    for (let row = first; row < count; row += stride) {
      squares += (axis[row] - mean) * (axis[row] - mean);
    }
  }
  return Math.sqrt(squares / members);
}

/** Velocities are per second. */
export class ReefSimulation extends SteeredFlock<ReefParams, "group"> {
  /** For each school, where on its round its target starts. */
  readonly #phases: Float64Array;
  readonly #steering: Steering;
  readonly #target = new Vector();
  readonly #wish = new Vector();
  readonly #scratch = new Vector();

  constructor(params: ReefParams, seed: number) {
    super(params, seed, boxOf(params), PREDATOR_RADIUS, ["group"]);
    this.#steering = new Steering(this.prey, this.params, this.box, this.hazards);
    this.#phases = Float64Array.from({ length: params.schools }, () => this.random.between(0, TAU));
    for (let row = 0; row < params.prey; row++) {
      this.prey.fields.group[row] = row % params.schools;
      // The target of a huge school lies beyond the walls of a small reef, so they too must apply.
      this.respawn(row);
    }
  }

  override snapshot(): Snapshot {
    return { ...super.snapshot(), phases: this.#phases };
  }

  override restore(snapshot: Snapshot): void {
    this.#phases.set(snapshot.phases);
    super.restore(snapshot);
  }

  override stateRules(): StateRules {
    return { ...super.stateRules(), "prey.group": COUNT, phases: { min: 0, max: TAU } };
  }

  protected override launch({ position, velocity }: Body, row: number): void {
    const { random } = this;
    const school = row % this.params.schools;
    position.set(random.between(-2, 2), random.between(-2, 2), random.between(-1, 1));
    position.add(this.#targetOf(school));
    velocity.setAngle(this.#phases[school]);
  }

  /** Where a school's target is now: it circles the home, the wider the larger the school, and bobs. */
  #targetOf(school: number): Vector {
    const { prey, schools } = this.params;
    const time = STEP_TIME * this.steps;
    const phase = this.#phases[school];
    const orbit = 0.4 * (1.6 * Math.sqrt(prey / schools) + 2);
    const target = homeOf(this.#target, this.box, school, schools)
      .add(this.#scratch.setAngle(0.05 * time + phase), orbit);
    target.z = 5 + 2.5 * sin(0.07 * time + phase);
    return target;
  }

  protected override advance(): void {
    const { prey, body, params: { schools } } = this;
    for (let school = 0; school < Math.min(schools, prey.count); school++) {
      this.#steering.attend(school, this.#targetOf(school));
      for (let row = school; row < prey.count; row += schools) {
        this.#steering.weigh(body.load(prey, row));
        this.#accelerate(body);
        this.#swim(body);
        body.store(this.moved, row);
      }
    }
  }

  /** Works out the velocity that the fish would have at any speed. */
  #accelerate({ velocity }: Body): void {
    const { target, separation, alignment, fear, avoidance } = this.#steering.terms;
    const wish = this.#wish.copy(target).add(separation).add(alignment).add(fear).add(avoidance);
    wish.scale(STEP_TIME).add(velocity);
    const { noise } = this.params;
    if (noise > 0) wish.add(drawNormal(this.#scratch, this.random), noise * Math.sqrt(STEP_TIME));
  }

  #swim({ position, velocity }: Body): void {
    const top = topSpeed(this.params);
    const speed = clamp(this.#wish.length, CRUISE * top, top);
    if (this.#wish.normalise()) velocity.copy(this.#wish);
    else velocity.normalise();
    position.add(velocity.scale(speed), STEP_TIME);
  }

  protected override confine(body: Body): void {
    this.hazards.repel(body);
    fence(body, this.box);
    body.position.z = clamp(body.position.z, LOWEST, HIGHEST);
  }

  protected override preyHandling(): PreyHandling {
    const stored = topSpeed(this.params);
    return {
      speed: stored * STEP_TIME,
      turn: freeTurn(INFO.stepsPerSecond),
      company: COMPANY,
      stored,
    };
  }

  protected override measurePrey(tally: Tally): void {
    const { prey, params: { schools } } = this;
    if (tally.wants("polarization")) tally.add("polarization", polarization(prey));
    tally.add("flockPolarization", meanOverGroups(prey, schools, polarization));
    if (tally.wants("spread")) tally.add("spread", meanOverGroups(prey, schools, spread));
  }

  protected override inspectPrey(row: number): Inspection {
    const { prey, params: { schools, radius } } = this;
    const body = new Body().load(prey, row);
    const school = row % schools;
    const steering = this.#steering;
    steering.attend(school, this.#targetOf(school));
    const inSight = steering.weigh(body);
    const { found, order, count } = steering.grid;
    const heeded = radius > 0 ? found.subarray(0, inSight) : order.subarray(0, count);
    const neighbours = [...heeded].filter((other) => other !== row);
    const vision = { radius: steering.sight, angle: TAU };
    return explainPrey(this.hazards, body.position, vision, neighbours, steering.terms, [
      `Its school of ${count} has a polarization of ${
        polarization(prey, school, schools).toFixed(2)
      }.`,
      radius > 0
        ? `It aligns only with schoolmates within ${radius} units.`
        : "It aligns with its whole school, at any distance.",
    ]);
  }
}
