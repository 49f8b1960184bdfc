import { type Agents, type AgentTable, rowOf } from "../agents.ts";
import type { Box } from "../cell_grid.ts";
import { CAPTURE, EventLog } from "../events.ts";
import type {
  AgentKind,
  Inspection,
  PieceKind,
  Simulation,
  StateRules,
  SteeringRule,
} from "../model.ts";
import type { Params } from "../params.ts";
import { Random } from "../random.ts";
import { columnsOf, restoreColumns, type Snapshot } from "../snapshot.ts";
import { COUNT, FLAG, wholeUpTo } from "../state_rules.ts";
import { type Direction, Directions, type Handling } from "../steering.ts";
import type { Tally } from "../tally.ts";
import { Vector } from "../vector.ts";
import { Body } from "../body.ts";
import { centroidOf, offsetTo } from "./geometry.ts";
import { Hazards } from "./hazards.ts";
import type { HazardParams } from "./params.ts";

/** The one rule of the predator that `FlockSimulation` provides, for a model's `info.rules`. */
export const PURSUIT: SteeringRule = {
  name: "pursuit",
  label: "Pursuit",
  sentence: "It turns towards its target as fast as it can, and coasts for a while after a catch.",
};

/** How a model's prey are steered. `stored` is the length of their velocity as it stores that. */
export type PreyHandling = Handling["prey"] & { readonly stored: number };

/** Moves a new row back to its place in id order. Pieces may enter in another order than claimed. */
function sinkById(table: Agents, row: number): void {
  const place = table.id.subarray(0, row).findIndex((id) => id > table.id[row]);
  if (place < 0) return;
  for (const column of Object.values(columnsOf("", table))) {
    const value = column[row];
    column.copyWithin(place + 1, place, row)[place] = value;
  }
}

/**
 * A flock with the stock predator and obstacle, for models whose source has none. A model supplies
 * its prey and how they move. Each step moves the prey, and then each predator in turn.
 */
export abstract class FlockSimulation<P extends HazardParams & Params> implements Simulation {
  abstract readonly prey: Agents & { count: number; reserve(capacity: number): void };
  readonly events: EventLog = new EventLog();
  steps = 0;
  /** A live change is written into this same object. */
  protected readonly params: P;
  protected readonly random: Random;
  protected readonly hazards: Hazards;
  /** The model makes a steered predator's strike from this share of the range at which prey flee. */
  protected readonly strikeShare: number = 0.9;
  readonly #directions: Directions;
  #nextId = 1;
  readonly #body = new Body();
  readonly #offset = new Vector();

  /** @param predatorRadius Only for drawing. */
  constructor(
    params: P,
    protected seed: number,
    readonly box: Box,
    readonly predatorRadius: number,
    predatorFields: readonly string[] = [],
  ) {
    this.params = { ...params };
    this.random = new Random(seed);
    this.hazards = new Hazards(box, this.params, predatorFields);
    this.#directions = new Directions(box.depth > 0 ? 3 : 2);
  }

  get predators(): Hazards["predators"] {
    return this.hazards.predators;
  }

  get obstacles(): Hazards["obstacles"] {
    return this.hazards.obstacles;
  }

  /** Steers and moves every prey, and applies the obstacles and the boundary. */
  protected abstract movePrey(): void;
  /** Applies the solid obstacles, then the boundary, to a prey or a predator that has moved. */
  protected abstract confine(body: Body): void;
  /** Gives a caught prey a new place and velocity, and confines it. */
  protected abstract respawn(row: number): void;
  /**
   * The row of the prey that a predator at a point goes for, the lowest id on a tie, or -1.
   *
   * @param nearest Whether only the distance counts, as it does for a steered predator.
   */
  protected abstract chooseTarget(from: Vector, nearest: boolean): number;
  protected abstract inspectPrey(row: number): Inspection;
  protected abstract preyHandling(): PreyHandling;
  /** Adds the model's own metrics. `catches` is added for it. */
  protected abstract measurePrey(tally: Tally): void;

  /** Called after a catch, a live change or a restore, for a model that keeps an index of its prey. */
  protected settle(): void {}

  /** The greatest radius that `confine` gives a body. */
  protected get bodyRadius(): number {
    return 0;
  }

  /** The predator in one row has reached the prey in another. By default it catches it, and rests. */
  protected strike(predator: number, row: number): void {
    const { predators, prey: { id, x, y, z } } = this;
    this.events.add(CAPTURE, predators.id[predator], id[row], x[row], y[row], z?.[row]);
    this.respawn(row);
    predators.fields.rest[predator] = this.params.predatorRest;
  }

  step(): void {
    this.events.count = 0;
    const steered = this.#directions.prey.size > 0;
    if (steered) this.#directions.markPrey(this.prey);
    this.hazards.file(this.bodyRadius);
    this.movePrey();
    if (steered) {
      const prey = this.preyHandling();
      this.#directions.movePrey(
        this.prey,
        this.events,
        prey,
        prey.stored,
        (body) => this.confine(body),
      );
      this.settle();
    }
    for (let row = 0; row < this.predators.count; row++) {
      if (this.predators.fields.wild[row] === 0) this.#hunt(row);
    }
    this.hazards.release();
    if (this.events.count > 0) this.settle();
    this.steps++;
  }

  claimId(): number {
    return this.#nextId++;
  }

  place(kind: PieceKind, id: number, x: number, y: number): void {
    const table: AgentTable<"size"> = kind === "predator" ? this.predators : this.obstacles;
    const row = table.add(id, x, y, kind === "predator" ? 1 : 0, 0);
    table.fields.size[row] = kind === "predator" ? this.predatorRadius : this.params.obstacleRadius;
    if (table.z && kind === "predator") {
      table.z[row] = centroidOf(this.#offset, this.box, this.prey).z;
    }
    sinkById(table, row);
  }

  steer(kind: AgentKind, id: number, dx: number, dy: number, dz?: number, dash?: boolean): void {
    this.#directions.set(kind, id, dx, dy, dz, dash);
  }

  handling(): Handling {
    const { predatorSpeed: speed, predatorTurn: turn } = this.params;
    const { stored: _, ...prey } = this.preyHandling();
    return { predator: { speed, turn, strike: this.#strike }, prey };
  }

  /** A predator's stored velocity is its heading. */
  predatorStepTime(_row: number): number {
    return this.params.predatorSpeed;
  }

  remove(kind: PieceKind, id: number): void {
    if (kind === "predator") this.predators.removeId(id);
    else if (!this.obstacles.fields.fixed[rowOf(this.obstacles, id)]) this.obstacles.removeId(id);
  }

  configure(params: Params): void {
    Object.assign(this.params, params);
    const { count, fields: { size, fixed } } = this.obstacles;
    for (let row = 0; row < count; row++) if (!fixed[row]) size[row] = this.params.obstacleRadius;
    this.settle();
  }

  measure(tally: Tally): void {
    this.measurePrey(tally);
    tally.add("catches", this.events.countOf(CAPTURE));
    tally.samples++;
  }

  inspect(kind: AgentKind, id: number): Inspection | null {
    const row = rowOf(kind === "prey" ? this.prey : this.predators, id);
    if (row < 0) return null;
    return kind === "prey" ? this.inspectPrey(row) : this.inspectPredator(row);
  }

  snapshot(): Snapshot {
    return {
      ...columnsOf("prey", this.prey),
      ...columnsOf("predators", this.predators),
      ...columnsOf("obstacles", this.obstacles),
      random: this.random.state,
      seed: Float64Array.of(this.seed),
      steps: Float64Array.of(this.steps),
      nextPieceId: Float64Array.of(this.#nextId),
    };
  }

  restore(snapshot: Snapshot): void {
    restoreColumns("prey", this.prey, snapshot);
    restoreColumns("predators", this.predators, snapshot);
    restoreColumns("obstacles", this.obstacles, snapshot);
    this.random.state.set(snapshot.random);
    this.seed = snapshot.seed[0];
    this.steps = snapshot.steps[0];
    this.#nextId = snapshot.nextPieceId[0];
    this.#directions.clear();
    this.events.count = 0;
    this.settle();
  }

  stateRules(): StateRules {
    // A flock never grows, and has room only for the prey that it began with.
    const ids = wholeUpTo(this.prey.count - 1);
    return { "prey.id": ids, "predators.rest": COUNT, "obstacles.fixed": FLAG };
  }

  protected inspectPredator(row: number): Inspection {
    const { position } = new Body().load(this.predators, row);
    const { target, rest } = this.predators.fields;
    const chased = target[row] > 0 ? rowOf(this.prey, target[row] - 1) : -1;
    const pull = new Vector();
    const { width, height, depth } = this.box;
    const notes = ["It picks its target from the whole world, so it has no circle of vision."];
    if (rest[row] > 0) notes.push(`It rests for ${rest[row]} more steps.`);
    if (chased >= 0) offsetTo(pull, this.box, position, this.prey, chased).normalise();
    return {
      ...position,
      vision: { radius: width + height + depth, angle: 2 * Math.PI },
      neighbours: { prey: chased < 0 ? [] : [this.prey.id[chased]], predators: [] },
      neighbourCount: +(chased >= 0),
      forces: [{ rule: PURSUIT.name, ...pull }],
      notes,
    };
  }

  /** Whether a predator goes for the prey at an offset, and not where its player says. */
  #pursues(offset: Vector, direction: Direction | undefined): boolean {
    return direction === undefined || direction.yields(offset, this.#strike);
  }

  get #strike(): number {
    return Math.max(this.strikeShare * this.params.fearRadius, 2 * this.params.catchRadius);
  }

  #hunt(row: number): void {
    const { params, predators, prey, box } = this;
    const { rest, target } = predators.fields;
    const body = this.#body.load(predators, row);
    const { position, velocity: heading } = body;
    const direction = this.#directions.predator.get(predators.id[row]);
    const chased = rest[row] > 0 ? -1 : this.chooseTarget(position, direction !== undefined);
    rest[row] = Math.max(0, rest[row] - 1);
    const pursues = chased >= 0 &&
      this.#pursues(offsetTo(this.#offset, box, position, prey, chased), direction);
    target[row] = pursues ? prey.id[chased] + 1 : 0;
    if (pursues) {
      this.#offset.normalise();
      heading.turnTowards(this.#offset, params.predatorTurn);
    } else if (direction) heading.turnTowards(direction, params.predatorTurn);
    position.add(heading, direction?.pace(params.predatorSpeed) ?? params.predatorSpeed);
    this.confine(body);
    body.store(predators, row);
    if (chased < 0) return;
    if (!(offsetTo(this.#offset, box, position, prey, chased).length < params.catchRadius)) return;
    this.strike(row, chased);
    target[row] = 0;
  }
}
