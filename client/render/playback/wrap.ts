import type { Space } from "../../../shared/engine/model.ts";
import type { Rect } from "../../../shared/protocol/tiling.ts";
import { SPRITE_WORDS, type Sprites } from "../backend/sprites.ts";
import { SHAPE } from "../theme/shape_ids.ts";

export { middleOf, shortest } from "../../../shared/engine/flocking/geometry.ts";

/** The length after which each axis repeats, or 0 if it does not. */
export interface Periods {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export function periodsOf({ periodic, width, height, depth }: Space): Periods {
  return periodic ? { x: width, y: height, z: depth } : { x: 0, y: 0, z: 0 };
}

/** A position brought back into its period, unless that is 0. */
export function wrapped(position: number, period: number): number {
  return period === 0 ? position : position - period * Math.floor(position / period);
}

/**
 * Repeats each sprite from `first` on that sticks out of a periodic arena, on the opposite side.
 * The painter cuts off what sticks out.
 * @param arena The whole arena on the screen.
 */
export function repeatAcrossEdges(sprites: Sprites, first: number, arena: Rect): void {
  const { x, y, width, height } = arena;
  for (let index = first, end = sprites.count; index < end; index++) {
    const { floats } = sprites;
    const at = index * SPRITE_WORDS;
    const shape = floats[at + 6];
    let left = floats[at];
    let top = floats[at + 1];
    let right = left;
    let bottom = top;
    if (shape === SHAPE.triangle) {
      left = Math.min(left, floats[at + 2], floats[at + 4]);
      right = Math.max(right, floats[at + 2], floats[at + 4]);
      top = Math.min(top, floats[at + 3], floats[at + 5]);
      bottom = Math.max(bottom, floats[at + 3], floats[at + 5]);
    } else {
      // No drawing reaches much past twice its radius.
      const reach = (shape === SHAPE.bar ? 1 : 2.2) * Math.max(floats[at + 4], floats[at + 5]);
      left -= reach;
      right += reach;
      top -= reach;
      bottom += reach;
    }
    for (let column = right > x + width ? -1 : 0; column <= (left < x ? 1 : 0); column++) {
      for (let row = bottom > y + height ? -1 : 0; row <= (top < y ? 1 : 0); row++) {
        if (column !== 0 || row !== 0) sprites.repeat(index, column * width, row * height);
      }
    }
  }
}
