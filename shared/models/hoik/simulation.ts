import type { Agents } from "../../engine/agents.ts";
import { BIRTH, CAPTURE, DEATH, type EventLog } from "../../engine/events.ts";
import type {
  AgentKind,
  Inspection,
  PieceKind,
  Simulation,
  StateRules,
} from "../../engine/model.ts";
import { columnsOf, restoreColumns, type Snapshot } from "../../engine/snapshot.ts";
import { FLAG } from "../../engine/state_rules.ts";
import { DASH_FACTOR, type Handling, keepInside } from "../../engine/steering.ts";
import type { Tally } from "../../engine/tally.ts";
import { handlingOf } from "./handling.ts";
import { Hunt, type TurnListener } from "./hunt.ts";
import { inspect } from "./inspect.ts";
import type { HoikParams } from "./params.ts";
import { Population } from "./population.ts";
import { type Flock, World } from "./world.ts";

/** Spacing changes slowly and costs as much as a step, so it is taken this seldom. */
const SPACING_EVERY = 10;

/** A flock and the hoiks that grow by hunting it. */
export class HoikSimulation implements Simulation {
  readonly #world: World;
  readonly #flock: Flock;
  readonly #hunt: Hunt;
  readonly #population = new Population();

  constructor(params: HoikParams, seed: number, makeFlock: (world: World) => Flock) {
    // One fixed shape, whatever order the values came in, keeps the hot loops' reads fast.
    this.#world = new World({ ...params }, seed);
    this.#flock = makeFlock(this.#world);
    this.#hunt = new Hunt(this.#world, this.#flock);
    this.#populate();
    this.#edited();
  }

  get prey(): Agents {
    return this.#flock.prey;
  }

  get predators(): Agents {
    return this.#world.hoiks;
  }

  get obstacles(): Agents {
    return this.#world.obstacles;
  }

  get events(): EventLog {
    return this.#world.events;
  }

  get steps(): number {
    return this.#world.steps;
  }

  step(): void {
    const world = this.#world;
    world.events.count = 0;
    const steered = world.directions.prey.size > 0;
    if (steered) world.directions.markPrey(this.prey);
    this.#flock.advance();
    this.#hunt.run();
    if (steered) this.#steerPrey();
    this.#population.renewHoiks(world);
    if (world.params.predation === "atomic") {
      this.#population.breedPrey(world, this.#flock);
      this.#flock.settle();
    }
    world.steps++;
  }

  /** Tells a listener of every hoik's turn from now on. Changes nothing in the world. */
  watchTurns(listener: TurnListener): void {
    this.#hunt.listener = listener;
  }

  claimId(): number {
    return this.#world.nextPieceId++;
  }

  place(kind: PieceKind, id: number, x: number, y: number): void {
    if (kind === "predator") this.#world.addHoik(id, x, y);
    else this.#world.addObstacle(id, x, y);
  }

  steer(kind: AgentKind, id: number, dx: number, dy: number, dz?: number, dash?: boolean): void {
    this.#world.directions.set(kind, id, dx, dy, dz, dash);
  }

  handling(): Handling {
    return handlingOf(this.#world.params);
  }

  remove(kind: PieceKind, id: number): void {
    (kind === "predator" ? this.#world.hoiks : this.#world.obstacles).removeId(id);
    this.#world.edits++;
  }

  configure(params: HoikParams): void {
    const { hoiks, obstacles } = this.#world;
    Object.assign(this.#world.params, params);
    obstacles.fields.size.fill(params.obstacleRadius);
    const { size, slow } = hoiks.fields;
    for (let row = 0; row < hoiks.count; row++) {
      size[row] = Math.min(params.maxSize, Math.max(params.minSize, size[row]));
      slow[row] = +(size[row] > params.slowSize);
    }
    this.#edited();
  }

  measure(tally: Tally): void {
    const { params, hoiks, events } = this.#world;
    const { prey } = this.#flock;
    const hunt = this.#hunt;
    const hoikSteps = hunt.small + hunt.large;
    if (prey.count > 0) tally.add("polarization", this.#flock.polarization());
    if (prey.count > 1 && tally.samples % SPACING_EVERY === 0) {
      tally.add("spacing", this.#flock.spacing());
    }
    tally.add("feedRateFast", hunt.smallContacts, hunt.small);
    tally.add("feedRateSlow", hunt.largeContacts, hunt.large);
    tally.add("load", params.growth * hunt.smallContacts, params.shrinkRate * hunt.small);
    tally.add("captureRate", events.countOf(CAPTURE), hoikSteps);
    tally.add("birthRate", events.countOf(BIRTH), hoikSteps);
    tally.add("deathRate", events.countOf(DEATH), hoikSteps);
    tally.add("timeLarge", hunt.large, hoikSteps);
    tally.add("timeStarving", hunt.starving, hoikSteps);
    tally.add("timeAtFloor", hunt.atFloor, hoikSteps);
    tally.add("meanSize", hunt.totalSize, hoikSteps);
    tally.add("predatorCount", hoiks.count);
    tally.add("preyCount", prey.count);
    tally.add("timeAtMinCount", +(hoiks.count <= params.minPredators));
    tally.samples++;
  }

  inspect(kind: AgentKind, id: number): Inspection | null {
    return inspect(this.#world, this.#flock.prey, kind, id);
  }

  snapshot(): Snapshot {
    const world = this.#world;
    return {
      ...columnsOf("prey", this.#flock.prey),
      ...columnsOf("predators", world.hoiks),
      ...columnsOf("obstacles", world.obstacles),
      random: world.random.state,
      seed: Float64Array.of(world.seed),
      steps: Float64Array.of(world.steps),
      nextPieceId: Float64Array.of(world.nextPieceId),
      nextPreyId: Float64Array.of(world.nextPreyId),
    };
  }

  restore(snapshot: Snapshot): void {
    const world = this.#world;
    restoreColumns("prey", this.#flock.prey, snapshot);
    restoreColumns("predators", world.hoiks, snapshot);
    restoreColumns("obstacles", world.obstacles, snapshot);
    world.random.state.set(snapshot.random);
    world.seed = snapshot.seed[0];
    world.steps = snapshot.steps[0];
    world.nextPieceId = snapshot.nextPieceId[0];
    world.nextPreyId = snapshot.nextPreyId[0];
    world.events.count = 0;
    world.directions.clear();
    this.#edited();
  }

  stateRules(): StateRules {
    return { "predators.slow": FLAG };
  }

  #steerPrey(): void {
    const { directions, events, params } = this.#world;
    const { prey } = this.#flock;
    // The model's move and the player's end this near each other, unless an obstacle teleported it.
    const apart = (2 + DASH_FACTOR) * params.preySpeed;
    directions.movePrey(
      prey,
      events,
      this.handling().prey,
      params.preySpeed,
      ({ position }, row) => {
        if (
          Math.abs(prey.x[row] - position.x) + Math.abs(prey.y[row] - position.y) > 2 * apart
        ) return false;
        keepInside(position, params);
      },
    );
    this.#flock.settle();
  }

  #edited(): void {
    this.#world.edits++;
    this.#flock.settle();
  }

  #populate(): void {
    const world = this.#world;
    const { random, params: { prey, predators, obstacles, width, height, margin } } = world;
    for (let i = 0; i < prey; i++) {
      const x = random.between(0, width);
      const y = random.between(0, height);
      this.#flock.add(world.nextPreyId++, x, y, random.between(-1, 1), random.between(-1, 1));
    }
    for (let i = 0; i < predators; i++) {
      world.addHoik(this.claimId(), random.between(0, width), random.between(0, height));
    }
    for (let i = 0; i < obstacles; i++) {
      const x = random.between(margin, width - margin);
      world.addObstacle(this.claimId(), x, random.between(margin, height - margin));
    }
  }
}
