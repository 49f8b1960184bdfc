/** When a player's predator leaves a round: it goes hungry, or a keeper stops it. */
import type { Agents } from "../../engine/agents.ts";
import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import { shortest } from "../../engine/flocking/geometry.ts";
import { clamp } from "../../engine/math.ts";
import type { Model, Space } from "../../engine/model.ts";
import type { Params } from "../../engine/params.ts";
import type { Piece } from "../../rules/placement.ts";
import { TUNING } from "../../rules/tuning.ts";

type PieceMap = ReadonlyMap<number, Piece>;

/** Remembers when each player's predator last caught something. */
export class StarvationTimer {
  readonly #fedAt: Map<number, number>;

  constructor(saved: readonly (readonly [id: number, tick: number])[] = []) {
    this.#fedAt = new Map(saved);
  }

  save(): [id: number, tick: number][] {
    return [...this.#fedAt];
  }

  feed(id: number, tick: number): void {
    this.#fedAt.set(id, tick);
  }

  /** The ids of the predators that have gone too long without a capture. */
  starved(pieces: PieceMap, tick: number, patience: number): number[] {
    for (const id of this.#fedAt.keys()) if (!pieces.has(id)) this.#fedAt.delete(id);
    const ids: number[] = [];
    for (const { id, kind, activeAt } of pieces.values()) {
      const since = this.#fedAt.get(id) ?? activeAt;
      if (kind === "predator" && tick - since >= patience) ids.push(id);
    }
    return ids;
  }
}

/** How far the fastest agent goes in a tick. */
function topSpeed(model: Model, params: Params): number {
  return (model.space(params).maxStep * model.info.stepsPerSecond) / TICKS_PER_SECOND;
}

/** How many ticks a player's predator stays without a capture. */
export function patienceOf(model: Model, params: Params): number {
  const { width, height } = model.space(params);
  const { gaps, least, most } = TUNING.patience;
  const gap = Math.sqrt((width * height) / model.load(params).agents);
  return Math.round(clamp((gaps * gap) / topSpeed(model, params), least, most));
}

/** How far from its centre a keeper's obstacle stops a predator, in the world's own units. */
export function reachOf(model: Model, params: Params): number {
  const { width, height } = model.space(params);
  const travel = TUNING.reach * topSpeed(model, params);
  const beyond = Math.min(travel, TUNING.reachShare * Math.min(width, height));
  return model.look(params).obstacleRadius + beyond;
}

/** Pairs each player's predator with the oldest player's obstacle in reach. One stops only one. */
export function stops(
  predators: Agents,
  pieces: PieceMap,
  { width, height, periodic }: Space,
  reach: number,
): { predator: number; obstacle: Piece }[] {
  const free = [...pieces.values()].filter(({ kind }) => kind === "obstacle");
  const found = [];
  for (let row = 0; row < predators.count; row++) {
    if (!pieces.has(predators.id[row])) continue;
    const at = free.findIndex(({ x, y }) => {
      const dx = shortest(x - predators.x[row], periodic ? width : 0);
      const dy = shortest(y - predators.y[row], periodic ? height : 0);
      return dx * dx + dy * dy < reach * reach;
    });
    if (at >= 0) found.push({ predator: predators.id[row], obstacle: free.splice(at, 1)[0] });
  }
  return found;
}
