/** What a bot is shown: no more than the page draws. */
import type { Arena } from "../arena/arena.ts";
import { type Agents, rowOf } from "../engine/agents.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { offsetTo, shortest } from "../engine/flocking/geometry.ts";
import { clamp, wrapped } from "../engine/math.ts";
import type { AgentKind, Space } from "../engine/model.ts";
import type { Agility, Handling } from "../engine/steering.ts";
import { Vector } from "../engine/vector.ts";
import type { GameInfo } from "../rules/game_info.ts";
import { hatchTicks, type Piece } from "../rules/placement.ts";

/** Of a larger flock, a look at the whole world takes in an even sample. */
const MOST_SEEN = 1500;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** An agent, with its travel in a tick. */
export interface Mover {
  readonly id: number;
  readonly position: Vector;
  readonly velocity: Vector;
}

/** One look at an arena that is in a game. It holds until the arena's next tick. */
export class Sight {
  readonly tick: number;
  readonly space: Space;
  readonly game: GameInfo;
  /** The band along the edge in which agents turn back. */
  readonly margin: number;
  readonly hatch: number;
  readonly handling: Handling;
  readonly #arena: Arena;
  readonly #stepsPerTick: number;

  constructor(arena: Arena) {
    const { model, params, limits, game, simulation } = arena;
    this.#arena = arena;
    this.#stepsPerTick = model.info.stepsPerSecond / TICKS_PER_SECOND;
    this.tick = arena.tick;
    this.space = model.space(params);
    this.game = game.info!;
    this.margin = model.look(params).margin;
    this.hatch = hatchTicks(limits, game.info);
    this.handling = simulation.handling();
  }

  get pieces(): Piece[] {
    return [...this.#arena.pieces.values()];
  }

  /** What a hunter expects of a crowd of so many prey. */
  worth(crowd: number): number {
    return this.#arena.model.info.games?.quarry === "stragglers" ? 1 / crowd ** 2 : crowd;
  }

  /** How far a steered creature travels in a tick, and how many radians it turns. */
  agility(kind: AgentKind): Pick<Agility, "speed" | "turn"> {
    const { speed, turn } = this.handling[kind];
    return { speed: speed * this.#stepsPerTick, turn: turn * this.#stepsPerTick };
  }

  all(kind: AgentKind): Mover[] {
    const { count } = this.#table(kind);
    const length = Math.min(count, MOST_SEEN);
    return Array.from({ length }, (_, n) => this.#mover(kind, Math.floor((n * count) / length)));
  }

  find(kind: AgentKind, id: number): Mover | null {
    const row = rowOf(this.#table(kind), id);
    return row < 0 ? null : this.#mover(kind, row);
  }

  /** The agents nearest to a point, the nearest first, each with its offset as its position. */
  nearest(kind: AgentKind, from: Vector, most: number): Mover[] {
    const [table, offset] = [this.#table(kind), new Vector()];
    const found: { row: number; square: number }[] = [];
    for (let row = 0; row < table.count; row++) {
      const square = offsetTo(offset, this.space, from, table, row).dot(offset);
      if (found.length === most && square >= found[most - 1].square) continue;
      found.splice(found.findLastIndex((other) => other.square <= square) + 1, 0, { row, square });
      if (found.length > most) found.pop();
    }
    return found.map(({ row }) => {
      const mover = this.#mover(kind, row);
      offsetTo(mover.position, this.space, from, table, row);
      return mover;
    });
  }

  /** Where an agent would be after some ticks if it kept its course, and turned back at the edge. */
  ahead({ position, velocity }: Mover, ticks: number): Point {
    const { space, margin } = this;
    const along = (axis: "x" | "y", extent: number) => {
      const at = position[axis] + velocity[axis] * ticks;
      if (space.periodic) return wrapped(at, extent);
      const turn = clamp(at, margin / 2, extent - margin / 2);
      return clamp(2 * turn - at, 0, extent);
    };
    return { x: along("x", space.width), y: along("y", space.height) };
  }

  /** Whether two points are within a radius of each other, seen from above. */
  isNear(a: Point, b: Point, radius: number): boolean {
    const { width, height, periodic } = this.space;
    const x = shortest(b.x - a.x, periodic ? width : 0);
    const y = shortest(b.y - a.y, periodic ? height : 0);
    return x * x + y * y < radius * radius;
  }

  #table(kind: AgentKind): Agents {
    return this.#arena.simulation[kind === "prey" ? "prey" : "predators"];
  }

  #mover(kind: AgentKind, row: number): Mover {
    const { id, x, y, z, vx, vy, vz } = this.#table(kind);
    const velocity = new Vector().set(vx[row], vy[row], vz?.[row]);
    // Some models store only a predator's heading.
    if (kind === "prey") velocity.scale(this.space.stepTime * this.#stepsPerTick);
    else if (velocity.normalise()) velocity.scale(this.agility(kind).speed);
    return { id: id[row], position: new Vector().set(x[row], y[row], z?.[row]), velocity };
  }
}
