/** A prey's place in the flock, and what it earns there. The server and the page ask the same. */
import type { Agents } from "../engine/agents.ts";
import type { Box } from "../engine/cell_grid.ts";
import { offsetTo } from "../engine/flocking/geometry.ts";
import { Vector } from "../engine/vector.ts";
import type { Company } from "./game_info.ts";
import { TUNING } from "./tuning.ts";

/** A prey is in the middle if it has this many neighbours, and their mean bearing is this short. */
const SURROUNDED = { neighbours: 3, resultant: 0.5 };

/**
 * The neighbours within `radius` of the prey `id` at a point. It is at the edge unless they lie on
 * all sides, as judged by the mean of the unit vectors towards them.
 */
export function companyAmong(
  prey: Pick<Agents, "count" | "id" | "x" | "y" | "z">,
  space: Box,
  radius: number,
  id: number,
  at: Vector,
): Company {
  const [offset, bearing] = [new Vector(), new Vector()];
  let neighbours = 0;
  for (let row = 0; row < prey.count; row++) {
    offsetTo(offset, space, at, prey, row);
    if (offset.dot(offset) >= radius * radius || prey.id[row] === id) continue;
    offset.normalise();
    bearing.add(offset);
    neighbours++;
  }
  const surrounded = neighbours >= SURROUNDED.neighbours &&
    bearing.length < SURROUNDED.resultant * neighbours;
  return { place: neighbours === 0 ? "alone" : surrounded ? "middle" : "edge", neighbours };
}

/** What a prey that has lived for so many ticks earns in half a second. */
export function survivalPoints(place: Company["place"], age: number): number {
  return place === "alone" ? 0 : 1 + Math.floor(age / TUNING.survival.streak);
}
