/** What a bot is shown: no more than the page draws. */
import type { Arena } from "../../shared/arena/arena.ts";
import type { Agents } from "../../shared/engine/agents.ts";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { shortest } from "../../shared/engine/flocking/geometry.ts";
import { clamp, wrapped } from "../../shared/engine/math.ts";
import type { Space } from "../../shared/engine/model.ts";
import type { GameInfo } from "../../shared/rules/game_info.ts";
import { hatchTicks, type Piece } from "../../shared/rules/placement.ts";

/** Ticks between two glimpses of the world. Speeds are judged from one to the next. */
export const GLIMPSE = 6;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** An agent, with its travel in a tick. */
export interface Mover extends Point {
  readonly id: number;
  readonly dx: number;
  readonly dy: number;
}

export interface Sight {
  readonly tick: number;
  readonly space: Space;
  /** The band along the edge in which agents turn back. */
  readonly margin: number;
  readonly hatch: number;
  readonly game: GameInfo;
  readonly prey: readonly Mover[];
  readonly predators: readonly Mover[];
  readonly pieces: readonly Piece[];
}

function offset({ width, height, periodic }: Space, from: Point, to: Point): Point {
  return {
    x: shortest(to.x - from.x, periodic ? width : 0),
    y: shortest(to.y - from.y, periodic ? height : 0),
  };
}

export function isNear(space: Space, a: Point, b: Point, radius: number): boolean {
  const { x, y } = offset(space, a, b);
  return x * x + y * y < radius * radius;
}

/** Where an agent would be after some ticks if it kept its course, and turned back at the edge. */
export function ahead({ space, margin }: Sight, { x, y, dx, dy }: Mover, ticks: number): Point {
  const along = (at: number, extent: number) => {
    if (space.periodic) return wrapped(at, extent);
    const turn = clamp(at, margin / 2, extent - margin / 2);
    return clamp(2 * turn - at, 0, extent);
  };
  return { x: along(x + dx * ticks, space.width), y: along(y + dy * ticks, space.height) };
}

/** Looks at an arena, at the precision of its frames. */
export function glimpse(arena: Arena, last: Sight | null): Sight {
  const { model, params, simulation, tick, limits, game, pieces } = arena;
  const space = model.space(params);
  const round = (value: number) => Math.round(value / space.grid) * space.grid;
  const farthest = (2 * GLIMPSE * space.maxStep * model.info.stepsPerSecond) / TICKS_PER_SECOND;
  const follow = ({ count, id, x, y }: Agents, before: readonly Mover[] = []) => {
    const known = new Map(before.map((mover) => [mover.id, mover]));
    return Array.from({ length: count }, (_, row) => {
      const now = { x: round(x[row]), y: round(y[row]) };
      const then = known.get(id[row]);
      const way = offset(space, then && isNear(space, then, now, farthest) ? then : now, now);
      return { id: id[row], x: now.x, y: now.y, dx: way.x / GLIMPSE, dy: way.y / GLIMPSE };
    });
  };
  return {
    tick,
    space,
    margin: model.look(params).margin,
    hatch: hatchTicks(limits, game.info),
    game: game.info!,
    prey: follow(simulation.prey, last?.prey),
    predators: follow(simulation.predators, last?.predators),
    pieces: [...pieces.values()],
  };
}
