import { AgentTable } from "../../engine/agents.ts";
import type { Box } from "../../engine/cell_grid.ts";
import { EventLog } from "../../engine/events.ts";
import { wrap } from "../../engine/flocking/geometry.ts";
import { wrapped } from "../../engine/math.ts";
import type { Random } from "../../engine/random.ts";
import { Vector } from "../../engine/vector.ts";
import { offset, type Period } from "./geometry.ts";
import { type Attack, ATTACKS, type EscapeParams, PREDATOR_RADIUS } from "./params.ts";

const PREDATOR_FIELDS = [
  "size",
  /** 1 for the model's own, which return to the start with each round. */
  "wild",
  /** The place in `ATTACKS` of its player's choice plus one, or 0 to follow the parameter. */
  "attack",
  /** The id of the prey that it chases plus one, or 0. */
  "target",
  /** 1 while it heads for the point `aimX`, `aimY`: the centre of the prey, or its place in a pincer. */
  "aiming",
  "aimX",
  "aimY",
  /** How many prey it saw within `confusionRadius` in the latest step. */
  "crowd",
  /** 1 if it caught something in the latest step. */
  "fed",
  /** Strikes that failed in this round. */
  "misses",
] as const;

/** The state of an escape world. */
export class World {
  /** A prey's id is its place at the start. `phase` is that of its wiggle. */
  readonly prey: AgentTable<"phase" | "hidden"> = new AgentTable(0, ["phase", "hidden"]);
  readonly predators: AgentTable<typeof PREDATOR_FIELDS[number]> = new AgentTable(
    8,
    PREDATOR_FIELDS,
  );
  /** `wild` is 1 for the model's own, which are set out anew with each round. */
  readonly obstacles: AgentTable<"size" | "wild"> = new AgentTable(8, ["size", "wild"]);
  readonly events: EventLog = new EventLog();
  readonly box: Box;
  readonly period: Period;
  /** Steps taken, prey caught and strikes missed in this round. */
  elapsed = 0;
  caught = 0;
  misses = 0;
  nextId = 1;

  readonly #setOut: (world: World) => void;

  /** @param setOut Puts everything in its place for the start of a round. */
  constructor(
    public params: EscapeParams,
    readonly random: Random,
    setOut: (world: World) => void,
  ) {
    this.#setOut = setOut;
    const { width, height } = params;
    const periodic = params.boundary === "wrap";
    this.box = { width, height, depth: 0, periodic };
    this.period = periodic ? { width, height } : { width: Infinity, height: Infinity };
    this.startRound();
  }

  get described(): boolean {
    return this.params.variant === "described";
  }

  attackOf(predator: number): Attack {
    const chosen = this.predators.fields.attack[predator];
    return chosen === 0 ? this.params.attack as Attack : ATTACKS[chosen - 1];
  }

  /** What players placed stays where it is, or comes back if an open world has left it behind. */
  startRound(): void {
    this.elapsed =
      this.caught =
      this.misses =
      this.events.count =
        0;
    for (const { count, x, y } of [this.predators, this.obstacles]) {
      for (let row = 0; row < count; row++) {
        x[row] = wrapped(x[row], this.box.width);
        y[row] = wrapped(y[row], this.box.height);
      }
    }
    this.#setOut(this);
    const { target, aiming, crowd, fed, misses } = this.predators.fields;
    for (const field of [target, aiming, crowd, fed, misses]) field.fill(0);
  }

  /** Adds a player's predator, heading for the nearest prey. */
  release(id: number, x: number, y: number, attack?: string): void {
    const { predators, prey, params } = this;
    const row = this.addPredator(id);
    this.putPredator(row, x, y);
    predators.fields.attack[row] = ATTACKS.indexOf(attack as Attack) + 1;
    const way = new Vector();
    let least = Infinity;
    for (let other = 0; other < prey.count; other++) {
      const { length } = offset(way, this.period, predators, row, prey, other);
      if (length >= least || !way.normalise()) continue;
      least = length;
      predators.vx[row] = way.x * params.predatorSpeed;
      predators.vy[row] = way.y * params.predatorSpeed;
    }
  }

  /** Adds an obstacle, and returns its row. */
  addObstacle(id: number, x: number, y: number): number {
    const row = this.obstacles.add(id, x, y, 0, 0);
    this.obstacles.fields.size[row] = this.params.obstacleRadius;
    return row;
  }

  /** Adds a predator that has yet to be put somewhere, and returns its row. */
  addPredator(id: number): number {
    const row = this.predators.add(id, 0, 0, 0, 0);
    this.predators.fields.size[row] = PREDATOR_RADIUS;
    return row;
  }

  /** Sets a predator down, heading along +x. */
  putPredator(row: number, x: number, y: number): void {
    const { predators } = this;
    const at = new Vector().set(x, y);
    if (this.box.periodic) wrap(at, this.box);
    predators.x[row] = at.x;
    predators.y[row] = at.y;
    predators.vx[row] = this.params.predatorSpeed;
    predators.vy[row] = 0;
  }
}
