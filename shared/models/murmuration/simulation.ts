import { Body } from "../../engine/body.ts";
import { explainPrey } from "../../engine/flocking/describe.ts";
import { drawHeading, drawNormal } from "../../engine/flocking/draws.ts";
import { centroidOf, offsetTo } from "../../engine/flocking/geometry.ts";
import type { PreyHandling } from "../../engine/flocking/simulation.ts";
import { IndexedSimulation } from "../../engine/kernel/flock.ts";
import { TAU } from "../../engine/math.ts";
import type { Inspection, StateRules } from "../../engine/model.ts";
import { FLAG, wholeUpTo } from "../../engine/state_rules.ts";
import { freeTurn } from "../../engine/steering.ts";
import type { Tally } from "../../engine/tally.ts";
import { Vector } from "../../engine/vector.ts";
import type { Birds, Sky } from "./birds.ts";
import { ALARMED } from "./constants.ts";
import { INFO } from "./info.ts";
import { BirdMetrics } from "./metrics.ts";
import { boxOf, FALCON_RADIUS, FALCON_SPEED, type MurmurationParams } from "./params.ts";
import { Steering } from "./steering.ts";

/** The height at which birds start, and the scatter of clumps, of birds and of their velocities. */
const START = { height: 60, clumps: 18, birds: 14, velocity: 0.3 };
/** Where the falcon appears, from the centroid, and the steps that its dive lasts. */
const PERCH = new Vector().set(-140, 40, 70);
const DIVE_STEPS = 130;
/** A bird counts its neighbours at any distance, but only those within so many metres are about it. */
const COMPANY = 10;

/** Starlings over a roost. The wild falcon is a predator whose `rest` counts down its dive. */
export class MurmurationSimulation extends IndexedSimulation<MurmurationParams, Birds> {
  readonly #census: BirdMetrics;
  readonly #steering: Steering;
  readonly #body = new Body();
  readonly #draw = new Vector();

  constructor(params: MurmurationParams, seed: number, makeBirds: (sky: Sky) => Birds) {
    super(params, seed, boxOf(params), FALCON_RADIUS, makeBirds);
    this.#census = new BirdMetrics(this.flock, params.prey);
    this.#steering = new Steering(this.world, this.flock);
    this.#release();
  }

  override stateRules(): StateRules {
    return {
      ...super.stateRules(),
      "prey.alarm": { min: 0, max: 1 },
      "prey.group": wholeUpTo(this.params.groups - 1),
      "prey.busy": FLAG,
    };
  }

  protected override movePrey(): void {
    const { predators, flock, steps, params: { falconEvery, fearRadius } } = this;
    const due = falconEvery > 0 && steps > 0 && steps % falconEvery === 0;
    if (due && this.#falconRow() < 0) this.#releaseFalcon();
    const { alarm } = this.prey.fields;
    for (let row = 0; row < predators.count; row++) {
      const count = flock.within(this.#body.load(predators, row).position, fearRadius);
      for (let i = 0; i < count; i++) alarm[flock.found[i]] = 1;
    }
    super.movePrey();
    this.#moveFalcon();
  }

  protected redraw(row: number): void {
    const body = this.#body.load(this.prey, row);
    this.#scatter(centroidOf(body.position, this.box, this.prey), START.birds);
    this.confine(body);
    body.store(this.prey, row);
    this.prey.fields.alarm[row] = 0;
  }

  protected override preyHandling(): PreyHandling {
    const { speed } = this.params;
    return { speed, turn: freeTurn(INFO.stepsPerSecond), company: COMPANY, stored: speed };
  }

  protected measurePrey(tally: Tally): void {
    this.#census.addTo(tally);
  }

  protected inspectPrey(row: number): Inspection {
    const { prey, box } = this;
    const steering = this.#steering;
    steering.prepare();
    const count = steering.consider(row);
    const rows = Array.from(this.flock.found.subarray(0, count));
    const { position } = steering.body;
    const { alarm, busy, group } = prey.fields;
    const radius = count > 0
      ? offsetTo(new Vector(), box, position, prey, rows[count - 1]).length
      : 0;
    const notes = [
      `It belongs to group ${group[row] + 1}, and counts its neighbours at any distance.`,
    ];
    if (busy[row]) notes.push("It is busy, and flies 30% faster than the rest.");
    if (alarm[row] > ALARMED) {
      notes.push(`It is ${Math.round(100 * alarm[row])}% alarmed, and swerves at random.`);
    }
    const ids = rows.map((other) => prey.id[other]);
    return explainPrey(this.hazards, position, { radius, angle: TAU }, ids, steering.forces, notes);
  }

  protected override inspectPredator(row: number): Inspection {
    const inspection = super.inspectPredator(row);
    const { wild, rest } = this.predators.fields;
    if (!wild[row]) return inspection;
    const note = `It is wild: it dives straight on for ${
      rest[row]
    } more steps, and catches nothing.`;
    return { ...inspection, vision: { radius: 0, angle: TAU }, forces: [], notes: [note] };
  }

  /** Adds a normal draw to each component. */
  #scatter(vector: Vector, deviation: number): Vector {
    return vector.add(drawNormal(this.#draw, this.random), deviation);
  }

  #release(): void {
    const { prey, random, params: { width, height, groups, busyShare } } = this;
    const body = this.#body;
    const heading = drawHeading(new Vector(), random);
    const clumps = Array.from(
      { length: groups },
      () => this.#scatter(new Vector().set(width / 2, height / 2, START.height), START.clumps),
    );
    prey.count = this.params.prey;
    for (let row = 0; row < prey.count; row++) {
      this.#scatter(body.position.copy(clumps[row % groups]), START.birds);
      this.#scatter(body.velocity.copy(heading), START.velocity);
      this.confine(body);
      body.store(prey, row);
      prey.id[row] = row;
      prey.fields.group[row] = row % groups;
      prey.fields.busy[row] = +(random.next() < busyShare);
    }
    this.settle();
  }

  override predatorStepTime(row: number): number {
    return this.predators.fields.wild[row] ? FALCON_SPEED : super.predatorStepTime(row);
  }

  #falconRow(): number {
    const { count, fields: { wild } } = this.predators;
    for (let row = 0; row < count; row++) if (wild[row]) return row;
    return -1;
  }

  #releaseFalcon(): void {
    const { predators } = this;
    const body = this.#body;
    centroidOf(body.position, this.box, this.prey).add(PERCH);
    body.velocity.copy(PERCH).scale(-1).normalise();
    const row = predators.add(this.claimId(), 0, 0, 0, 0);
    body.store(predators, row);
    predators.fields.size[row] = FALCON_RADIUS;
    predators.fields.wild[row] = 1;
    predators.fields.rest[row] = DIVE_STEPS;
  }

  #moveFalcon(): void {
    const { predators } = this;
    const row = this.#falconRow();
    if (row < 0) return;
    const body = this.#body.load(predators, row);
    body.position.add(body.velocity, FALCON_SPEED);
    body.store(predators, row);
    if (--predators.fields.rest[row] === 0) predators.removeId(predators.id[row]);
  }
}
