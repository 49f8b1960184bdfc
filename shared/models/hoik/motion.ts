import type { AgentTable } from "../../engine/agents.ts";
import { indexFor } from "../../engine/choose_index.ts";
import { CAPTURE } from "../../engine/events.ts";
import type { PointIndex } from "../../engine/point_index.ts";
import type { HoikParams } from "./params.ts";
import type { World } from "./world.ts";

/** Cohesion is the offset to the neighbours' middle over this, whatever the vision. */
export const COHESION_DIVISOR = 100;
/** Alignment is the difference of velocities over this. */
export const ALIGNMENT_DIVISOR = 8;

/** A list this short is quicker to walk than to look up. */
const FEW = 12;

/** Hoiks or obstacles, as things to keep away from. */
export class Threats {
  readonly #index: PointIndex;
  #reach = 0;

  /** @param catches Whether a teleport that one of them causes counts as a capture. */
  constructor(readonly table: AgentTable<"size">, readonly catches: boolean) {
    this.#index = indexFor(table.id.length);
  }

  /** Call once the threats stand still, with the longest vision that will be used on them. */
  prepare({ width, height }: HoikParams, vision: number): void {
    const { count, fields: { size } } = this.table;
    if (count <= FEW) return;
    for (let row = 0; row < count; row++) vision = Math.max(vision, size[row]);
    // The index compares squares and `avoid` their roots, so leave room for rounding.
    this.#reach = vision * 1.000001;
    this.#index.rebuild(this.table, width, height, this.#reach);
  }

  /**
   * Pushes an agent away from each threat in sight, in list order. One that it is inside of
   * teleports it, if `teleports`, and the later threats then act on its new place.
   */
  avoid(
    world: World,
    agents: AgentTable,
    row: number,
    vision: number,
    weight: number,
    teleports: boolean,
  ): void {
    const { count, x, y, fields: { size } } = this.table;
    const indexed = count > FEW;
    const near = this.#index.found;
    let candidates = indexed
      ? this.#index.within(agents.x[row], agents.y[row], this.#reach)
      : count;
    for (let i = 0; i < candidates; i++) {
      const threat = indexed ? near[i] : i;
      const dx = x[threat] - agents.x[row];
      const dy = y[threat] - agents.y[row];
      const square = dx * dx + dy * dy;
      const far = Math.max(vision, size[threat]) + 1;
      if (square > far * far) continue;
      const distance = Math.sqrt(square);
      if (distance > 0 && distance < vision) {
        agents.vx[row] -= (weight * dx) / distance;
        agents.vy[row] -= (weight * dy) / distance;
      }
      if (!(teleports && distance < size[threat])) continue;
      this.#teleport(world, agents, row, threat);
      if (!indexed) continue;
      candidates = this.#index.within(agents.x[row], agents.y[row], this.#reach);
      for (i = -1; i + 1 < candidates && near[i + 1] <= threat;) i++;
    }
  }

  #teleport({ events, random, params }: World, agents: AgentTable, row: number, by: number): void {
    if (this.catches) {
      events.add(CAPTURE, this.table.id[by], agents.id[row], agents.x[row], agents.y[row]);
    }
    agents.x[row] = random.next() * params.width;
    agents.y[row] = random.next() * params.height;
  }
}

/** Moves an agent at exactly `speed`, then nudges its velocity inward if it is near an edge. */
export function move(params: HoikParams, agents: AgentTable, row: number, speed: number): void {
  let vx = agents.vx[row];
  let vy = agents.vy[row];
  const length = Math.sqrt(vx * vx + vy * vy);
  if (length > 0) {
    vx = (speed * vx) / length;
    vy = (speed * vy) / length;
  }
  const x = agents.x[row] += vx;
  const y = agents.y[row] += vy;
  agents.vx[row] = vx + edgeNudge(params, x, params.width);
  agents.vy[row] = vy + edgeNudge(params, y, params.height);
}

/** The soft boundary's change to one component of a velocity. */
export function edgeNudge(params: HoikParams, position: number, extent: number): number {
  if (position < params.margin) return params.edgeTurn;
  return position > extent - params.margin ? -params.edgeTurn : 0;
}
