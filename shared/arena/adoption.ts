/** Which prey a player gets, and what its company was when it was caught. */
import { rowOf } from "../engine/agents.ts";
import { offsetTo } from "../engine/flocking/geometry.ts";
import { extendKey, keyedUniform } from "../engine/random.ts";
import { Vector } from "../engine/vector.ts";
import type { Company } from "../rules/game_info.ts";
import { companyAmong } from "../rules/survival.ts";
import type { ArenaContext } from "./context.ts";
import type { Member } from "./member.ts";

/** So many prey are drawn, and the one that is farthest from any predator is taken. */
const CANDIDATES = 6;

/**
 * Gives a player a prey that nobody who is here has, and returns its id, or null if there is none.
 * It draws no random number of the model's, so the world is as it would have been.
 */
export function assignPrey(arena: ArenaContext, member: Member): number | null {
  const { simulation: { prey, predators }, members, model, params, seed, tick } = arena;
  const taken = new Set(
    [...members.values()].flatMap((one) => one.online ? one.standing.prey ?? [] : []),
  );
  const key = extendKey(extendKey(seed, tick), member.id);
  const drawn: { row: number; draw: number }[] = [];
  for (let row = 0; row < prey.count; row++) {
    const draw = keyedUniform(extendKey(key, prey.id[row]));
    if (draw >= (drawn[CANDIDATES - 1]?.draw ?? Infinity) || taken.has(prey.id[row])) continue;
    drawn.push({ row, draw });
    drawn.sort((a, b) => a.draw - b.draw).splice(CANDIDATES);
  }
  if (drawn.length === 0) return null;
  const [space, at, offset] = [model.space(params), new Vector(), new Vector()];
  const safety = drawn.map(({ row }) => {
    at.set(prey.x[row], prey.y[row], prey.z?.[row]);
    let nearest = Infinity;
    for (let other = 0; other < predators.count; other++) {
      nearest = Math.min(nearest, offsetTo(offset, space, at, predators, other).length);
    }
    return nearest;
  });
  const id = prey.id[drawn[safety.indexOf(Math.max(...safety))].row];
  for (const other of members.values()) {
    if (other.standing.prey === id) members.amend(other, { prey: undefined });
  }
  members.amend(member, { prey: id });
  return id;
}

/** Takes from players the prey that are no longer in the world. */
export function releaseLostPrey({ members, simulation }: ArenaContext): void {
  for (const [id, member] of [...members.adopters]) {
    if (rowOf(simulation.prey, id) < 0) members.amend(member, { prey: undefined });
  }
}

/** The neighbours of the prey `id` at a point. */
export function companyAt(
  { simulation, model, params }: ArenaContext,
  id: number,
  at: Vector,
): Company {
  const { company } = simulation.handling().prey;
  return companyAmong(simulation.prey, model.space(params), company, id, at);
}
