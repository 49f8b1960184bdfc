import { AgentTable } from "../../engine/agents.ts";
import type { Box } from "../../engine/cell_grid.ts";
import { EventLog } from "../../engine/events.ts";
import { wrap } from "../../engine/flocking/geometry.ts";
import type { Random } from "../../engine/random.ts";
import { Vector } from "../../engine/vector.ts";
import { offset } from "./geometry.ts";
import { type Attack, ATTACKS, type EscapeParams, PREDATOR_RADIUS } from "./params.ts";

const PREDATOR_FIELDS = [
  "size",
  /** 1 for the model's own, which return to the start with each round. */
  "wild",
  /** The place in `ATTACKS` of its player's choice plus one, or 0 to follow the parameter. */
  "attack",
  /** The id of the prey that it chases plus one, or 0. */
  "target",
  /** 1 while it heads for the centre of the prey that it sees, which is at `aimX`, `aimY`. */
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

/** The gap between the model's own predators at the start. */
const PREDATOR_GAP = 30;

/** The state of an escape world, and how a round starts. */
export class World {
  /** A prey's id is its place at the start. `phase` is that of its wiggle. */
  readonly prey: AgentTable<"phase" | "hidden"> = new AgentTable(0, ["phase", "hidden"]);
  readonly predators: AgentTable<typeof PREDATOR_FIELDS[number]> = new AgentTable(
    8,
    PREDATOR_FIELDS,
  );
  readonly obstacles: AgentTable<"size"> = new AgentTable(8, ["size"]);
  readonly events: EventLog = new EventLog();
  readonly box: Box;
  /** Steps taken, prey caught and strikes missed in this round. */
  elapsed = 0;
  caught = 0;
  misses = 0;
  nextId = 1;

  constructor(public params: EscapeParams, readonly random: Random) {
    this.box = { width: params.width, height: params.height, depth: 0, periodic: true };
    this.startRound();
  }

  get described(): boolean {
    return this.params.variant === "described";
  }

  attackOf(predator: number): Attack {
    const chosen = this.predators.fields.attack[predator];
    return chosen === 0 ? this.params.attack as Attack : ATTACKS[chosen - 1];
  }

  /** Lines up the prey and the model's own predators. What players placed stays where it is. */
  startRound(): void {
    this.elapsed =
      this.caught =
      this.misses =
      this.events.count =
        0;
    this.#lineUpPrey();
    this.#lineUpPredators();
    const { target, aiming, crowd, fed, misses } = this.predators.fields;
    for (const field of [target, aiming, crowd, fed, misses]) field.fill(0);
  }

  /** Adds a player's predator, heading for the nearest prey. */
  release(id: number, x: number, y: number, attack?: string): void {
    const { predators, prey, params } = this;
    const row = this.#addPredator(id);
    this.#put(row, x, y);
    predators.fields.attack[row] = ATTACKS.indexOf(attack as Attack) + 1;
    const way = new Vector();
    let least = Infinity;
    for (let other = 0; other < prey.count; other++) {
      const { length } = offset(way, params, predators, row, prey, other);
      if (length >= least || !way.normalise()) continue;
      least = length;
      predators.vx[row] = way.x * params.predatorSpeed;
      predators.vy[row] = way.y * params.predatorSpeed;
    }
  }

  #lineUpPrey(): void {
    const { prey: count, width, height, preySpeed } = this.params;
    const left = 0.15 * width;
    const top = 0.05 * height;
    const spanX = 0.95 * width - left;
    const spanY = 0.95 * height - top;
    const columns = Math.ceil(Math.sqrt((count * spanX) / spanY));
    const rows = Math.ceil(count / columns);
    this.prey.count = 0;
    this.prey.reserve(count);
    for (let id = 0; id < count; id++) {
      const x = left + (id % columns + 1) * (spanX / (columns + 1));
      const y = top + (Math.floor(id / columns) + 1) * (spanY / (rows + 1));
      this.prey.add(id, x, y, preySpeed, 0);
    }
  }

  #lineUpPredators(): void {
    const { predators, params: { predators: wanted, height } } = this;
    let own = 0;
    const lineUp = (row: number) => {
      predators.fields.wild[row] = 1;
      this.#put(row, 10, height / 2 + PREDATOR_GAP * (own++ - (wanted - 1) / 2));
    };
    const surplus = new Uint8Array(predators.count);
    for (let row = 0; row < predators.count; row++) {
      if (predators.fields.wild[row] === 0) continue;
      if (own < wanted) lineUp(row);
      else surplus[row] = 1;
    }
    predators.removeMarked(surplus);
    while (own < wanted) lineUp(this.#addPredator(this.nextId++));
  }

  #addPredator(id: number): number {
    const row = this.predators.add(id, 0, 0, 0, 0);
    this.predators.fields.size[row] = PREDATOR_RADIUS;
    return row;
  }

  /** Sets a predator down, heading along +x. */
  #put(row: number, x: number, y: number): void {
    const { predators } = this;
    const at = new Vector().set(x, y);
    wrap(at, this.box);
    predators.x[row] = at.x;
    predators.y[row] = at.y;
    predators.vx[row] = this.params.predatorSpeed;
    predators.vy[row] = 0;
  }
}
