import type { AgentTable } from "../../engine/agents.ts";
import { indexFor } from "../../engine/choose_index.ts";
import { CAPTURE } from "../../engine/events.ts";
import type { PointIndex, RadiusSearch } from "../../engine/point_index.ts";
import { extendKey, keyedUniform } from "../../engine/random.ts";
import type { World } from "./world.ts";

/** A whole number past a range. Searches compare squares and the rules their roots, which may round apart. */
export function searchRadius(range: number): number {
  return Math.ceil(range + 0.001);
}

/** A list this short is quicker to walk than to look up. */
const FEW = 12;

/** The hoiks or the obstacles, as prey or hoiks keep away from them. */
export class Threats {
  readonly #world: World;
  readonly #table: AgentTable<"size">;
  #index: PointIndex;
  readonly #areHoiks: boolean;
  readonly #forPrey: boolean;
  #vision = 0;
  #weight = 0;
  #teleports = true;
  #reach = 0;
  #preparedAt = -1;

  constructor(world: World, threats: "hoiks" | "obstacles", victims: "prey" | "hoiks") {
    this.#world = world;
    this.#table = world[threats];
    this.#index = indexFor(this.#table.count, "sparse");
    this.#areHoiks = threats === "hoiks";
    this.#forPrey = victims === "prey";
  }

  /** Call in each step, once the threats stand still. */
  prepare(): void {
    const { params, edits } = this.#world;
    if (!this.#areHoiks && edits === this.#preparedAt) return;
    this.#preparedAt = edits;
    this.#vision = this.#forPrey ? params.preyVision : params.predatorVision;
    this.#weight = this.#forPrey ? params.avoidance : params.predatorAvoidance;
    this.#teleports = !this.#areHoiks || params.predation === "respawn";
    const largest = this.#areHoiks ? params.maxSize : params.obstacleRadius;
    this.#reach = searchRadius(Math.max(this.#vision, largest));
    if (this.#table.count <= FEW) return;
    this.#index = indexFor(this.#table.count, "sparse", this.#index);
    this.#index.rebuild(this.#table, params.width, params.height, this.#reach);
  }

  /** Marks the rows that some threat could act on. Threats are few, so it is they that search. */
  markInReach(search: RadiusSearch, marks: Uint8Array): void {
    for (let threat = 0; threat < this.#table.count; threat++) {
      const nearby = search.within(this.#table, threat, this.#reach);
      for (let i = 0; i < nearby; i++) marks[search.found[i]] = 1;
    }
  }

  /**
   * Pushes an agent away from each threat in sight, in list order. One that it is inside of
   * teleports it, and the later threats then act on its new place.
   */
  avoid(agents: AgentTable, row: number): void {
    const { count, x, y } = this.#table;
    const reach = this.#reach;
    if (count <= FEW) {
      for (let threat = 0; threat < count; threat++) {
        const dx = x[threat] - agents.x[row];
        const dy = y[threat] - agents.y[row];
        if (dx * dx + dy * dy < reach * reach) this.#meet(agents, row, threat);
      }
      return;
    }
    for (let next = 0, teleported = true; teleported;) {
      const nearby = this.#index.within(agents, row, reach);
      teleported = false;
      for (let i = 0; i < nearby && !teleported; i++) {
        const threat = this.#index.found[i];
        if (threat < next) continue;
        next = threat + 1;
        teleported = this.#meet(agents, row, threat);
      }
    }
  }

  /** Applies one threat, and returns whether it teleported the agent. */
  #meet(agents: AgentTable, row: number, threat: number): boolean {
    const table = this.#table;
    const dx = table.x[threat] - agents.x[row];
    const dy = table.y[threat] - agents.y[row];
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance > 0 && distance < this.#vision) {
      agents.vx[row] -= (this.#weight * dx) / distance;
      agents.vy[row] -= (this.#weight * dy) / distance;
    }
    if (!(this.#teleports && distance < table.fields.size[threat])) return false;
    this.#teleport(agents, row, threat);
    return true;
  }

  #teleport(agents: AgentTable, row: number, threat: number): void {
    const { events, random, params, seed, steps, hoiks } = this.#world;
    if (this.#areHoiks) {
      events.add(CAPTURE, hoiks.id[threat], agents.id[row], agents.x[row], agents.y[row]);
    }
    if (this.#forPrey && params.update === "synchronous") {
      // The target follows from who met whom and when, so the order of the prey plays no part.
      const meeting = extendKey(extendKey(seed, steps), agents.id[row]);
      const key = extendKey(meeting, this.#areHoiks ? threat : hoiks.count + threat);
      agents.x[row] = keyedUniform(extendKey(key, 0)) * params.width;
      agents.y[row] = keyedUniform(extendKey(key, 1)) * params.height;
    } else {
      agents.x[row] = random.next() * params.width;
      agents.y[row] = random.next() * params.height;
    }
  }
}
