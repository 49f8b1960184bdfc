import { rowOf } from "../../engine/agents.ts";
import { CellGrid } from "../../engine/cell_grid.ts";
import type {
  AgentKind,
  Inspection,
  PieceKind,
  Simulation,
  StateRules,
} from "../../engine/model.ts";
import type { Params } from "../../engine/params.ts";
import type { Random } from "../../engine/random.ts";
import { columnsOf, restoreColumns, type Snapshot } from "../../engine/snapshot.ts";
import { COUNT, FLAG, REAL, wholeUpTo } from "../../engine/state_rules.ts";
import { type Direction, Directions, type Handling } from "../../engine/steering.ts";
import type { Tally } from "../../engine/tally.ts";
import { Vector } from "../../engine/vector.ts";
import { polarization, spacing } from "../../measures/model_metrics.ts";
import { Capture } from "./capture.ts";
import { followFlock } from "./follow.ts";
import { offset } from "./geometry.ts";
import { Hunt } from "./hunt.ts";
import { inspect } from "./inspect.ts";
import { KernelWishes } from "./kernel/wishes.ts";
import { Motion } from "./motion.ts";
import { ATTACKS, type EscapeParams, STEPS_PER_SECOND } from "./params.ts";
import { Sight } from "./sight.ts";
import type { Sightings } from "./sightings.ts";
import { setOut } from "./start.ts";
import { Tendencies } from "./tendencies.ts";
import { World } from "./world.ts";

/** How near, in pixels, a prey is for a steered predator's strike, and as another's company. */
const STRIKE = 175;
const COMPANY = 100;

/** A step is captures, then everyone's wishes from the same state, then everyone's move. */
export class EscapeSimulation implements Simulation {
  readonly prey: World["prey"];
  readonly predators: World["predators"];
  readonly obstacles: World["obstacles"];
  readonly events: World["events"];
  steps = 0;
  readonly #world: World;
  readonly #capture: Capture;
  readonly #tendencies: Tendencies;
  readonly #kernel: KernelWishes | undefined;
  readonly #hunt: Hunt;
  readonly #sight: Readonly<Record<AgentKind, Sight>>;
  readonly #motion: Readonly<Record<AgentKind, Motion>>;
  readonly #grid = new CellGrid();
  readonly #directions = new Directions(2);

  /** @param plain Whether to do without the kernel, which the plain code defines. */
  constructor(params: EscapeParams, random: Random, plain = false) {
    const world = this.#world = new World(params, random, setOut);
    this.prey = world.prey;
    this.predators = world.predators;
    this.obstacles = world.obstacles;
    this.events = world.events;
    this.#capture = new Capture(world);
    this.#tendencies = new Tendencies(world);
    this.#kernel = plain ? undefined : new KernelWishes(world);
    this.#hunt = new Hunt(world);
    this.#sight = { prey: new Sight(world, "prey"), predator: new Sight(world, "predator") };
    this.#motion = { prey: new Motion(world, "prey"), predator: new Motion(world, "predator") };
  }

  step(): void {
    const { prey, predators } = this;
    this.events.count = 0;
    this.#capture.run();
    if (this.#kernel?.fits) this.#kernel.decide(this.#motion.prey.wishes);
    else this.#decidePlainly();
    prey.fields.hidden.fill(0);
    for (let row = 0; row < predators.count; row++) {
      const seen = this.#sight.predator.look(row);
      this.#hunt.decide(row, seen);
      const direction = this.#directions.predator.get(predators.id[row]);
      if (direction === undefined) this.#motion.predator.want(row, this.#hunt.wish);
      else this.#follow(row, seen, direction);
    }
    for (const [id, direction] of this.#directions.prey) {
      const row = rowOf(prey, id);
      if (row >= 0) this.#motion.prey.follow(row, direction);
    }
    this.#motion.prey.move();
    this.#motion.predator.move();
    if (!this.#world.box.periodic) followFlock(this.#world);
    this.#world.elapsed++;
    this.steps++;
  }

  /** A steered predator strikes at the nearest prey that it sees, if that is near and ahead. */
  #follow(self: number, seen: Sightings, direction: Direction): void {
    const { prey, predators } = this;
    let nearest = -1;
    for (let at = 0; at < seen.prey; at++) {
      if (nearest < 0 || seen.distance[at] < seen.distance[nearest]) nearest = at;
    }
    const way = new Vector();
    if (nearest >= 0) offset(way, this.#world.period, predators, self, prey, seen.row[nearest]);
    const strikes = direction.yields(way, STRIKE) && way.normalise();
    predators.fields.target[self] = strikes ? prey.id[seen.row[nearest]] + 1 : 0;
    predators.fields.aiming[self] = 0;
    this.#motion.predator.follow(self, direction, strikes ? way : direction);
  }

  #decidePlainly(): void {
    for (let row = 0; row < this.prey.count; row++) {
      this.#tendencies.weigh(row, this.#sight.prey.look(row));
      this.#motion.prey.want(row, this.#tendencies.wish);
      this.prey.fields.phase[row] = this.#tendencies.phase;
    }
  }

  roundResult(): string | null {
    const { prey: { count }, caught, elapsed, params } = this.#world;
    if (count === 0 && caught > 0) {
      return `No prey survived: the last was caught after ${
        (elapsed / STEPS_PER_SECOND).toFixed(1)
      } s.`;
    }
    if (count > 0 && elapsed < params.roundSteps) return null;
    return `${count} of ${count + caught} prey survived.`;
  }

  nextRound(): void {
    this.#world.startRound();
  }

  claimId(): number {
    return this.#world.nextId++;
  }

  place(kind: PieceKind, id: number, x: number, y: number, option?: string): void {
    if (kind === "predator") this.#world.release(id, x, y, option);
    else this.#world.addObstacle(id, x, y);
  }

  steer(kind: AgentKind, id: number, dx: number, dy: number, dz?: number, dash?: boolean): void {
    this.#directions.set(kind, id, dx, dy, dz, dash);
  }

  handling(): Handling {
    return {
      predator: { ...this.#motion.predator.agility, strike: STRIKE },
      prey: { ...this.#motion.prey.agility, company: COMPANY },
    };
  }

  remove(kind: PieceKind, id: number): void {
    (kind === "predator" ? this.predators : this.obstacles).removeId(id);
  }

  configure(params: Params): void {
    const world = this.#world;
    const before = world.params;
    world.params = params as EscapeParams;
    const newRules = params.variant !== before.variant || params.teamwork !== before.teamwork;
    const { target, attack } = this.predators.fields;
    for (let row = 0; row < this.predators.count; row++) {
      const retrained = attack[row] === 0 && params.attack !== before.attack;
      if (retrained || newRules) target[row] = 0;
    }
    this.obstacles.fields.size.fill(world.params.obstacleRadius);
    const parts = [this.#tendencies, ...Object.values(this.#sight), ...Object.values(this.#motion)];
    for (const part of parts) part.tune();
    this.#kernel?.tune();
  }

  measure(tally: Tally): void {
    const { prey, box, params, elapsed, caught, misses } = this.#world;
    tally.add("survivors", prey.count);
    tally.add("timeLeft", Math.max(0, params.roundSteps - elapsed) / STEPS_PER_SECOND);
    tally.add("caught", caught);
    tally.add("misses", misses);
    if (prey.count > 0) tally.add("polarization", polarization(prey));
    if (prey.count > 1) tally.add("spacing", spacing(prey, box, this.#grid));
    tally.samples++;
  }

  inspect(kind: AgentKind, id: number): Inspection | null {
    return inspect(this.#world, kind, id);
  }

  snapshot(): Snapshot {
    const { random, elapsed, caught, misses, nextId } = this.#world;
    return {
      ...columnsOf("prey", this.prey),
      ...columnsOf("predators", this.predators),
      ...columnsOf("obstacles", this.obstacles),
      random: random.state,
      steps: Float64Array.of(this.steps),
      nextPieceId: Float64Array.of(nextId),
      "round.steps": Float64Array.of(elapsed),
      "round.caught": Float64Array.of(caught),
      "round.misses": Float64Array.of(misses),
    };
  }

  stateRules(): StateRules {
    return {
      "prey.phase": REAL,
      "prey.hidden": FLAG,
      "predators.attack": wholeUpTo(ATTACKS.length),
      "predators.aiming": FLAG,
      "predators.aimX": REAL,
      "predators.aimY": REAL,
      "predators.crowd": COUNT,
      "predators.fed": FLAG,
      "predators.misses": COUNT,
      "round.steps": COUNT,
      "round.caught": COUNT,
      "round.misses": COUNT,
    };
  }

  restore(snapshot: Snapshot): void {
    const world = this.#world;
    restoreColumns("prey", this.prey, snapshot);
    restoreColumns("predators", this.predators, snapshot);
    restoreColumns("obstacles", this.obstacles, snapshot);
    world.random.state.set(snapshot.random);
    this.steps = snapshot.steps[0];
    world.nextId = snapshot.nextPieceId[0];
    world.elapsed = snapshot["round.steps"][0];
    world.caught = snapshot["round.caught"][0];
    world.misses = snapshot["round.misses"][0];
    this.#directions.clear();
    this.events.count = 0;
  }
}
