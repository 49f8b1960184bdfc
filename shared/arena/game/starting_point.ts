import { offsetTo } from "../../engine/flocking/geometry.ts";
import { extendKey, keyedUniform } from "../../engine/random.ts";
import { Vector } from "../../engine/vector.ts";
import type { ArenaContext } from "../context.ts";

/** A predator starts at the one of so many points that is farthest from the other predators. */
const START_TRIES = 8;
/** The share of each side, at both its ends, in which no predator starts. */
const START_MARGIN = 0.1;

/** A point away from the other predators, chosen with no random number of the model's. */
export function startingPoint(arena: ArenaContext, id: number): { x: number; y: number } {
  const { model, params, seed, simulation: { predators }, pieces } = arena;
  const space = model.space(params);
  const level = { ...space, depth: 0 };
  const [at, offset] = [new Vector(), new Vector()];
  const others = { ...predators, z: undefined };
  let best = { x: 0, y: 0, room: -1 };
  for (let attempt = 0; attempt < START_TRIES; attempt++) {
    const share = (axis: number) =>
      START_MARGIN +
      (1 - 2 * START_MARGIN) * keyedUniform(extendKey(extendKey(seed, id), 2 * attempt + axis));
    at.set(share(0) * space.width, share(1) * space.height);
    let room = Infinity;
    for (let row = 0; row < predators.count; row++) {
      room = Math.min(room, offsetTo(offset, level, at, others, row).length);
    }
    for (const { x, y } of pieces.eggs) {
      room = Math.min(room, offset.set(x - at.x, y - at.y).length);
    }
    if (room > best.room) best = { x: at.x, y: at.y, room };
  }
  return { x: best.x, y: best.y };
}
