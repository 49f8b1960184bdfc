/** How a creature moves while a player steers it. The models and the page's prediction share this. */
import { type Agents, rowOf } from "./agents.ts";
import { CAPTURE, type EventLog } from "./events.ts";
import { Body } from "./body.ts";
import { clamp, TAU } from "./math.ts";
import { Vector } from "./vector.ts";

/** What a dash multiplies a creature's speed by. */
export const DASH_FACTOR = 1.6;
/** In a model that sets no limit on turning, a steered prey turns this many radians a second. */
const FREE_TURN = 1.5 * TAU;

/** The limits within which one kind of creature is steered. Lengths are the model's own. */
export interface Agility {
  /** Its travel in one step. */
  readonly speed: number;
  /** The same while its `slow` channel is 1, in a model that has one. */
  readonly slowSpeed?: number;
  /** The radius above which it is slow, in a model where feeding makes it so. */
  readonly slowSize?: number;
  /** The most that it turns in one step, in radians. */
  readonly turn: number;
  /** For a predator, how near a prey ahead must be for the model to take over the pursuit. */
  readonly strike?: number;
  /** For a prey, how near another must be to count as its neighbour. */
  readonly company?: number;
}

export interface Handling {
  readonly predator: Agility & { readonly strike: number };
  readonly prey: Agility & { readonly company: number };
}

/** A prey's turn in one step, where the model itself sets no limit. */
export function freeTurn(stepsPerSecond: number): number {
  return Math.min(Math.PI, FREE_TURN / stepsPerSecond);
}

/** The unit vector that a player holds, and whether their creature dashes. */
export class Direction extends Vector {
  dash = false;

  /** A creature's travel in one step under this direction. */
  pace(speed: number): number {
    return this.dash ? DASH_FACTOR * speed : speed;
  }

  /** Whether the model makes the strike on a prey at this offset: one that is near, and ahead. */
  yields(offset: Vector, strike: number): boolean {
    return offset.dot(offset) < strike * strike && offset.dot(this) > 0;
  }
}

/** Makes a velocity into the unit heading that one step's turn towards a direction leaves. */
export function turnHeading(velocity: Vector, direction: Vector, turn: number): Vector {
  return velocity.normalise() ? velocity.turnTowards(direction, turn) : velocity.copy(direction);
}

/** Keeps a point in a flat world whose edge only nudges, and which a player could fly out of. */
export function keepInside(
  point: Vector,
  { width, height }: { width: number; height: number },
): void {
  point.set(clamp(point.x, 0, width), clamp(point.y, 0, height));
}

/**
 * The directions that are held in one world, by the creatures' ids. They are input, and no part of
 * a snapshot: a world in which nobody steers has the state that it would have had anyway.
 */
export class Directions {
  readonly predator: Map<number, Direction> = new Map();
  readonly prey: Map<number, Direction> = new Map();
  readonly #flat: boolean;
  /** Each steered prey as it was before the present step. */
  readonly #before = new Map<Direction, Body>();

  constructor(dimensions: 2 | 3) {
    this.#flat = dimensions === 2;
  }

  /** As `Simulation.steer`. */
  set(kind: "prey" | "predator", id: number, dx: number, dy: number, dz = 0, dash = false): void {
    if (this.#flat) dz = 0;
    const longest = Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz));
    if (!Number.isFinite(longest)) return;
    if (longest === 0) return void this[kind].delete(id);
    const direction = new Direction().set(dx / longest, dy / longest, dz / longest);
    direction.normalise();
    direction.dash = dash;
    this[kind].set(id, direction);
  }

  clear(): void {
    this.predator.clear();
    this.prey.clear();
  }

  /** Call before the model moves its prey. */
  markPrey(prey: Agents): void {
    this.#before.clear();
    for (const [id, direction] of this.prey) {
      const row = rowOf(prey, id);
      if (row >= 0) this.#before.set(direction, new Body().load(prey, row));
    }
  }

  /**
   * Replaces the move that the model made for each steered prey with the player's, unless it was
   * caught. Its neighbours have seen it as they see any other.
   *
   * @param stored The length of a prey's velocity as the model stores it.
   * @param finish Applies the obstacles and the boundary. Returns false to keep the model's move.
   */
  movePrey(
    prey: Agents,
    events: EventLog,
    { speed, turn }: Agility,
    stored: number,
    finish: (body: Body, row: number) => boolean | void,
  ): void {
    const caught = new Set<number>();
    for (let at = 0; at < events.count; at++) {
      if (events.kind[at] === CAPTURE) caught.add(events.subject[at]);
    }
    for (const [id, direction] of this.prey) {
      const [row, body] = [rowOf(prey, id), this.#before.get(direction)];
      if (row < 0 || body === undefined || caught.has(id)) continue;
      body.position.add(turnHeading(body.velocity, direction, turn), direction.pace(speed));
      body.velocity.scale(stored);
      if (finish(body, row) !== false) body.store(prey, row);
    }
  }
}
