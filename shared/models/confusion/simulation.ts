import { type Agents, AgentTable, type Floats } from "../../engine/agents.ts";
import { MISS } from "../../engine/events.ts";
import { Body } from "../../engine/body.ts";
import { explainPrey } from "../../engine/flocking/describe.ts";
import { drawHeading } from "../../engine/flocking/draws.ts";
import { offsetTo } from "../../engine/flocking/geometry.ts";
import type { PreyHandling } from "../../engine/flocking/simulation.ts";
import { SteeredFlock } from "../../engine/flocking/steered_flock.ts";
import { atan2, TAU } from "../../engine/math.ts";
import type { Inspection, StateRules } from "../../engine/model.ts";
import type { Snapshot } from "../../engine/snapshot.ts";
import { COUNT, FLAG, REAL } from "../../engine/state_rules.ts";
import type { Tally } from "../../engine/tally.ts";
import { Vector } from "../../engine/vector.ts";
import { boxOf, type ConfusionParams, FLOCKER, LONER, PREDATOR_RADIUS } from "./params.ts";
import { Risk } from "./risk.ts";
import { type Field, FIELDS, Steering } from "./steering.ts";

/** A fright weaker than this, in px/step², is over. Neighbours would echo it for ever. */
const LEAST_FRIGHT = 0.01;

/** Flockers and loners differ only in alignment and cohesion. No shark can tell them apart. */
export class ConfusionSimulation extends SteeredFlock<ConfusionParams, Field> {
  protected override readonly strikeShare: number = 0.45;
  readonly #steering: Steering;
  readonly #risk = new Risk();
  /** Each fish's next fright, as `x` and `y`, kept apart until all have seen the present ones. */
  readonly #frights: AgentTable;
  readonly #scratch = new Vector();

  constructor(params: ConfusionParams, seed: number) {
    super(params, seed, boxOf(params), PREDATOR_RADIUS, [...FIELDS], ["misses"]);
    this.#steering = new Steering(this.prey, this.params, this.box, this.hazards);
    this.#frights = new AgentTable(params.prey);
    this.prey.fields.group.fill(LONER).fill(
      FLOCKER,
      0,
      Math.round(params.flockerShare * params.prey),
    );
    this.launchAll();
    for (let i = 0; i < params.predators; i++) {
      const { x, y } = this.#drawPlace(this.#scratch);
      this.place("predator", this.claimId(), x, y);
    }
  }

  override snapshot(): Snapshot {
    return { ...super.snapshot(), ...this.#risk.columns() };
  }

  override restore(snapshot: Snapshot): void {
    super.restore(snapshot);
    for (const [name, column] of Object.entries(this.#risk.columns())) column.set(snapshot[name]);
  }

  override stateRules(): StateRules {
    const sums = Object.keys(this.#risk.columns()).map((name) => [name, { ...REAL, min: 0 }]);
    const fright = { min: -1e6, max: 1e6 };
    return {
      ...super.stateRules(),
      ...Object.fromEntries(sums),
      "prey.group": FLAG,
      "prey.alarm": { min: 0, max: 1 },
      "prey.frightX": fright,
      "prey.frightY": fright,
      "predators.misses": COUNT,
    };
  }

  protected override launch({ position, velocity }: Body): void {
    this.#drawPlace(position);
    drawHeading(velocity, this.random).scale(this.params.speed);
  }

  protected override advance(): void {
    const { prey, body, params, random } = this;
    const { position, velocity } = body;
    const steering = this.#steering;
    const { separation, alignment, cohesion, fear, alarm, avoidance } = steering.terms;
    const flockers = this.#countFlockers();
    this.#risk.beginStep(flockers, prey.count - flockers);
    steering.prepare();
    for (let row = 0; row < prey.count; row++) {
      steering.weigh(body.load(prey, row), row);
      const fright = alarm.dot(alarm) > 0 ? alarm : fear;
      this.#frights.x[row] = fright.x;
      this.#frights.y[row] = fright.y;
      velocity.add(separation).add(alignment).add(cohesion).add(fear).add(alarm).add(avoidance);
      if (!velocity.normalise()) drawHeading(velocity, random);
      const turn = this.#scratch.setAngle(random.between(-params.noise, params.noise));
      const { x, y } = velocity;
      velocity.set(x * turn.x - y * turn.y, x * turn.y + y * turn.x).scale(params.speed);
      position.add(velocity);
      body.store(this.moved, row);
    }
    for (let row = 0; row < prey.count; row++) {
      this.#frighten(row, this.#frights.x[row], this.#frights.y[row]);
    }
  }

  protected override strike(shark: number, target: number): void {
    const { params } = this;
    if (this.random.next() >= this.#chance(target)) {
      const { id, x, y } = this.prey;
      this.events.misses?.add(MISS, this.predators.id[shark], id[target], x[target], y[target]);
      this.#misses[shark]++;
      this.predators.fields.rest[shark] = params.missRest;
      return;
    }
    const others = params.gulp === "on" ? this.#around(target, params.gulpRadius) : [];
    this.#misses[shark] = 0;
    for (const row of [target, ...others]) super.strike(shark, row);
  }

  /** A caught fish is replaced by the young of another, which starts beside its parent. */
  protected override respawn(row: number): void {
    const { prey, params, random, body } = this;
    const { group } = prey.fields;
    const inherits = params.inheritance === "on";
    this.#risk.addCatch(group[row]);
    this.#frighten(row, 0, 0);
    const parent = this.#drawParent(row, inherits);
    if (parent < 0) return super.respawn(row);
    group[row] = inherits && random.next() < params.mutation ? 1 - group[parent] : group[parent];
    body.load(prey, parent).position.add(
      drawHeading(this.#scratch, random),
      params.separationRadius,
    );
    this.confine(body);
    body.store(prey, row);
  }

  protected override preyHandling(): PreyHandling {
    const { speed, maxForce, fear, radius } = this.params;
    // As tightly as its strongest force, which is fear, can turn it.
    const turn = atan2(Math.max(maxForce, fear), speed);
    return { speed, turn, company: radius, stored: speed };
  }

  protected override measurePrey(tally: Tally): void {
    const flockers = this.#countFlockers();
    this.#risk.measure(tally);
    tally.add("flockers", flockers);
    tally.add("loners", this.prey.count - flockers);
  }

  protected override inspectPrey(row: number): Inspection {
    const body = new Body().load(this.prey, row);
    const steering = this.#steering;
    steering.prepare();
    steering.weigh(body, row);
    const notes = [
      this.prey.fields.group[row] === FLOCKER
        ? "It is a flocker: it swims with other flockers."
        : "It is a loner: it neither aligns with others nor seeks them.",
      `It has ${this.#odds(row)}.`,
    ];
    const neighbours = steering.listNeighbours(body.position, row);
    const vision = { radius: this.params.radius, angle: TAU };
    return explainPrey(this.hazards, body.position, vision, neighbours, steering.terms, notes);
  }

  protected override inspectPredator(shark: number): Inspection {
    const inspection = super.inspectPredator(shark);
    const target = this.predators.fields.target[shark] - 1;
    if (target < 0 || target >= this.prey.count) return inspection;
    const notes = [...inspection.notes ?? [], `Its target has ${this.#odds(target)}.`];
    return { ...inspection, notes };
  }

  /** How often each shark has missed since its last catch. */
  get #misses(): Floats {
    return (this.predators as Agents).fields.misses;
  }

  #countFlockers(): number {
    const { count, fields: { group } } = this.prey;
    let flockers = 0;
    for (let row = 0; row < count; row++) flockers += +(group[row] === FLOCKER);
    return flockers;
  }

  #drawPlace(out: Vector): Vector {
    return out.set(this.random.next() * this.box.width, this.random.next() * this.box.height);
  }

  /** A random other fish, of any kind or of the same kind as the one in a row, or -1 if none is. */
  #drawParent(row: number, anyKind: boolean): number {
    const { count, fields: { group } } = this.prey;
    const fits = (other: number) => other !== row && (anyKind || group[other] === group[row]);
    let fitting = 0;
    for (let other = 0; other < count; other++) fitting += +fits(other);
    let skip = Math.floor(this.random.next() * fitting);
    for (let other = 0; other < count; other++) if (fits(other) && skip-- === 0) return other;
    return -1;
  }

  #frighten(row: number, x: number, y: number): void {
    const { alarm, frightX, frightY } = this.prey.fields;
    const strength = Math.sqrt(x * x + y * y);
    const shown = this.params.sharedAlarm === "on" && strength >= LEAST_FRIGHT;
    frightX[row] = shown ? x : 0;
    frightY[row] = shown ? y : 0;
    alarm[row] = shown ? Math.min(1, strength) : 0;
  }

  /** The other fish, of either kind, within a radius of the one in a row. */
  #around(row: number, radius: number): number[] {
    const { prey, box } = this;
    const { position } = new Body().load(prey, row);
    const rows: number[] = [];
    for (let other = 0; other < prey.count; other++) {
      const { length } = offsetTo(this.#scratch, box, position, prey, other);
      if (length < radius && other !== row) rows.push(other);
    }
    return rows;
  }

  /** The chance that a strike at the fish in a row succeeds. */
  #chance(row: number): number {
    const { confusion, confusionRadius } = this.params;
    return 1 / (1 + confusion * this.#around(row, confusionRadius).length);
  }

  #odds(row: number): string {
    const radius = this.params.confusionRadius;
    const others = this.#around(row, radius).length;
    const percent = Math.round(100 * this.#chance(row));
    return `${others} ${others === 1 ? "other" : "others"} within ${+radius.toFixed(1)} px, ` +
      `and a strike at it succeeds ${percent} times in 100`;
  }
}
