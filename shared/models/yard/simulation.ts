import type { Agents } from "../../engine/agents.ts";
import { Body } from "../../engine/body.ts";
import { explainPrey } from "../../engine/flocking/describe.ts";
import { drawHeading } from "../../engine/flocking/draws.ts";
import { fence, homeOf, ringAngle } from "../../engine/flocking/geometry.ts";
import type { PreyHandling } from "../../engine/flocking/simulation.ts";
import { SteeredFlock } from "../../engine/flocking/steered_flock.ts";
import { clamp, TAU } from "../../engine/math.ts";
import type { Inspection, StateRules } from "../../engine/model.ts";
import { COUNT } from "../../engine/state_rules.ts";
import { freeTurn } from "../../engine/steering.ts";
import type { Tally } from "../../engine/tally.ts";
import { Vector } from "../../engine/vector.ts";
import { INFO } from "./info.ts";
import { jostle } from "./jostle.ts";
import {
  boxOf,
  PREDATOR_RADIUS,
  speedOf,
  STEP_TIME,
  totalNoise,
  type YardParams,
} from "./params.ts";
import { type FlockRows, Steering } from "./steering.ts";

/** A flock starts in a square that lies this far out from its house, and reaches this far each way. */
const PATCH = { distance: 8 * Math.SQRT2, reach: 9 };
/** A sum of headings no longer than this gives no direction. */
const UNDECIDED = 1e-6;
/** Scales 32 signed random bits to lie between -1/2 and 1/2. */
const PER_DRAW = 1 / 4294967296;

/** Polarization weighted by speed, over some rows. */
function order({ vx, vy }: Agents, { first, stride, end }: FlockRows): number {
  let sumX = 0, sumY = 0, speeds = 0;
  for (let row = first; row < end; row += stride) {
    sumX += vx[row];
    sumY += vy[row];
    speeds += Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row]);
  }
  return speeds === 0 ? 0 : Math.sqrt(sumX * sumX + sumY * sumY) / speeds;
}

/** Velocities are per second. A chicken's `bias` is where its load lies in the spread, from -1 to 1. */
export class YardSimulation<Field extends string = never>
  extends SteeredFlock<YardParams, "group" | "bias" | Field> {
  readonly #steering: Steering;
  readonly #wish = new Vector();
  readonly #scratch = new Vector();
  #noise = 0;

  constructor(params: YardParams, seed: number, fields: Field[] = []) {
    super(params, seed, boxOf(params), PREDATOR_RADIUS, ["group", "bias", ...fields]);
    this.#steering = new Steering(this.prey, this.params, this.box, this.hazards);
    for (let flock = 0; flock < params.flocks; flock++) {
      const { x, y } = homeOf(this.#scratch, this.box, flock, params.flocks);
      const house = this.obstacles.add(this.claimId(), x, y, 0, 0);
      this.obstacles.fields.fixed[house] = 1;
    }
    for (let row = 0; row < params.prey; row++) {
      this.prey.fields.group[row] = row % params.flocks;
      this.prey.fields.bias[row] = this.random.between(-1, 1);
    }
    this.settle();
    this.launchAll();
  }

  override stateRules(): StateRules {
    return { ...super.stateRules(), "prey.group": COUNT, "prey.bias": { min: -1, max: 1 } };
  }

  protected override settle(): void {
    const { count, fields: { size, fixed } } = this.obstacles;
    for (let row = 0; row < count; row++) if (fixed[row]) size[row] = this.params.houseRadius;
    this.#noise = totalNoise(this.params);
  }

  /** Chickens are dealt to the flocks in turn. */
  protected flockOf(row: number): number {
    return row % this.params.flocks;
  }

  protected rowsOf(flock: number): FlockRows {
    return { first: flock, stride: this.params.flocks, end: this.prey.count };
  }

  protected speedOf(row: number): number {
    return speedOf(this.params, this.prey.fields.bias[row]);
  }

  protected noiseOf(_row: number): number {
    return this.#noise;
  }

  /** What the inspector says of a chicken beside its speed and noise. */
  protected notesOn(_row: number): string[] {
    return [];
  }

  protected override launch({ position, velocity }: Body, row: number): void {
    const { random, params } = this;
    const { flocks, width, height, bodyRadius } = params;
    const { x, y } = homeOf(position, this.box, this.flockOf(row), flocks)
      .add(this.#scratch.setAngle(ringAngle(this.flockOf(row), flocks)), PATCH.distance);
    position.set(
      clamp(x + random.between(-PATCH.reach, PATCH.reach), bodyRadius, width - bodyRadius),
      clamp(y + random.between(-PATCH.reach, PATCH.reach), bodyRadius, height - bodyRadius),
    );
    drawHeading(velocity, random).scale(this.speedOf(row));
  }

  protected override advance(): void {
    const { prey, body, params } = this;
    const steering = this.#steering;
    steering.prepare();
    for (let flock = 0; flock < params.flocks; flock++) {
      const rows = this.rowsOf(flock);
      steering.attend(flock, rows);
      for (let row = rows.first; row < rows.end; row += rows.stride) {
        this.#chooseHeading(body, row, steering.weigh(body.load(prey, row).position, row));
        this.#walk(body, row);
      }
    }
    jostle(this.moved, this.box, 2 * params.bodyRadius);
  }

  /** Leaves in `velocity` the unit vector along the sum of the terms, with noise. */
  #chooseHeading({ velocity }: Body, row: number, headings: number): void {
    const noise = this.noiseOf(row);
    const { alignment, peer, home, fear } = this.#steering.terms;
    const wish = this.#wish.copy(alignment).add(peer).add(home).add(fear);
    const angular = this.params.noiseKind === "angular";
    if (!angular) wish.add(drawHeading(this.#scratch, this.random), (headings * noise) / TAU);
    if (wish.dot(wish) > UNDECIDED * UNDECIDED) velocity.copy(wish);
    velocity.normalise();
    if (!angular) return;
    const { x: cos, y: sin } = this.#scratch.setAngle(noise * this.random.bits() * PER_DRAW);
    velocity.set(cos * velocity.x - sin * velocity.y, sin * velocity.x + cos * velocity.y);
  }

  #walk(body: Body, row: number): void {
    body.velocity.scale(this.speedOf(row));
    body.position.add(body.velocity, STEP_TIME);
    body.store(this.moved, row);
  }

  protected override get bodyRadius(): number {
    return this.params.bodyRadius;
  }

  protected override confine(body: Body): void {
    body.radius = this.bodyRadius;
    this.hazards.repel(body);
    fence(body, this.box);
  }

  protected override preyHandling(): PreyHandling {
    const stored = speedOf(this.params, 0);
    const turn = freeTurn(INFO.stepsPerSecond);
    return { speed: stored * STEP_TIME, turn, company: this.params.radius, stored };
  }

  protected override measurePrey(tally: Tally): void {
    let [sum, filled] = [0, 0];
    for (let flock = 0; flock < this.params.flocks; flock++) {
      const rows = this.rowsOf(flock);
      sum += order(this.prey, rows);
      filled += +(rows.first < rows.end);
    }
    tally.add("polarization", this.#order);
    tally.add("flockPolarization", sum / Math.max(1, filled));
  }

  get #order(): number {
    return order(this.prey, { first: 0, stride: 1, end: this.prey.count });
  }

  protected override inspectPrey(row: number): Inspection {
    const { prey, params } = this;
    const { position, velocity } = new Body().load(prey, row);
    const flock = this.flockOf(row);
    const steering = this.#steering;
    steering.prepare();
    steering.attend(flock, this.rowsOf(flock));
    const headings = steering.weigh(position, row);
    const { found, squares } = steering.grid;
    const neighbours = [...found.subarray(0, headings)].filter((other) => other !== row);
    const farthest = headings > 1 ? Math.sqrt(squares[headings - 2]) : 0;
    const vision = {
      radius: params.neighbours === "metric" ? params.radius : farthest,
      angle: TAU,
    };
    const peer = steering.peerOf(row);
    if (peer >= 0 && !neighbours.includes(peer)) neighbours.unshift(peer);
    const ids = neighbours.map((other) => prey.id[other]);
    const [own, whole] = [order(prey, this.rowsOf(flock)), this.#order];
    return explainPrey(this.hazards, position, vision, ids, steering.terms, [
      `Its flock has a polarization of ${own.toFixed(2)}, and the whole yard ${whole.toFixed(2)}.`,
      `It walks at ${velocity.length.toFixed(1)} units a second, with a noise of ${
        this.noiseOf(row).toFixed(2)
      } radians.`,
      ...this.notesOn(row),
    ]);
  }
}
