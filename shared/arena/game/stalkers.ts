import { rowOf } from "../../engine/agents.ts";
import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import { offsetTo } from "../../engine/flocking/geometry.ts";
import { Vector } from "../../engine/vector.ts";
import { TUNING } from "../../rules/tuning.ts";
import type { ArenaContext } from "../context.ts";
import { startingPoint } from "./starting_point.ts";

/**
 * The predators that Survive adds, so that a player among thousands of prey is still in danger. Each
 * approaches one player's prey after another, and the model makes the strike, on any prey. They are
 * steered afresh at each tick, so their ids are all their state.
 */
export class Stalkers {
  ids: readonly number[] = [];
  readonly #arena: ArenaContext;
  readonly #position = new Vector();
  readonly #offset = new Vector();

  constructor(arena: ArenaContext) {
    this.#arena = arena;
  }

  clear(): void {
    const { simulation } = this.#arena;
    for (const id of this.ids) {
      simulation.steer("predator", id, 0, 0);
      simulation.remove("predator", id);
    }
    this.ids = [];
  }

  /** Call at each tick of a round. */
  steer(): void {
    const { simulation, members, model, params, tick } = this.#arena;
    const present = [...members.values()].filter(({ online }) => online);
    const hunted = present.filter(({ standing }) => standing.role === "prey")
      .sort((a, b) => a.id - b.id);
    if (tick % TICKS_PER_SECOND === 0) this.#fill(hunted.length, present.length - hunted.length);
    const { prey, predators } = simulation;
    const space = model.space(params);
    const first = Math.floor(tick / TUNING.stalkers.turn) * this.ids.length;
    for (const [index, id] of this.ids.entries()) {
      const target = hunted[(first + index) % hunted.length]?.standing.prey;
      const [own, row] = [rowOf(predators, id), target === undefined ? -1 : rowOf(prey, target)];
      const way = this.#offset.set(0, 0);
      if (own >= 0 && row >= 0) {
        this.#position.set(predators.x[own], predators.y[own], predators.z?.[own]);
        offsetTo(way, space, this.#position, prey, row);
      }
      simulation.steer("predator", id, way.x, way.y, way.z);
    }
  }

  /** Makes up their number, in which players who hunt count. */
  #fill(hunted: number, hunters: number): void {
    const { simulation, model } = this.#arena;
    const { preyEach = TUNING.stalkers.preyEach } = model.info.games ?? {};
    for (const id of this.ids) simulation.steer("predator", id, 0, 0);
    this.ids = this.ids.filter((id) => rowOf(simulation.predators, id) >= 0);
    const wanted = Math.min(TUNING.stalkers.most, Math.ceil(hunted / preyEach)) - hunters;
    while (this.ids.length < wanted) {
      const id = simulation.claimId();
      const { x, y } = startingPoint(this.#arena, id);
      simulation.place("predator", id, x, y);
      this.ids = [...this.ids, id];
    }
  }
}
