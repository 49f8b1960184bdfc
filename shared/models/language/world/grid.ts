import { cbrt, clamp } from "../../../engine/math.ts";
import { mostCells } from "./layout.ts";

/** Cells are lines along x, each cut more finely than it is high: a run of them costs no more. */
export interface Grid {
  readonly extent: readonly number[];
  /** How many lie along each axis. */
  readonly cells: readonly number[];
  /** The height of a line. */
  readonly side: number;
  /** A length that covers the rounding of any position, and of its cell. */
  readonly slack: number;
}

const FINEST_CUT = 4;
const ROUNDING = 4e-6;

/** The side of a square or a cube of this size. */
export function sideOf(size: number, dimensions: number): number {
  return dimensions === 2 ? Math.sqrt(size) : cbrt(size);
}

export function product(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => a * b);
}

/**
 * The order of the rows, and so the hash, depends on this: a change raises the models' version.
 *
 * @param axes 2 for obstacles, which are columns, and otherwise those of the world.
 * @param radius That of the usual search, or 0.
 */
export function gridFor(
  extent: readonly number[],
  axes: number,
  agents: number,
  radius: number,
): Grid {
  const slack = ROUNDING * Math.max(...extent);
  let room = mostCells(agents);
  const side = Math.max(radius + 2 * slack, sideOf(product(extent.slice(0, axes)) / room, axes));
  const cells = extent.map(() => 1);
  for (let axis = axes - 1; axis >= 0; axis--) {
    const cut = axis === 0 ? FINEST_CUT : 1;
    cells[axis] = Math.floor(clamp((cut * extent[axis]) / side, 1, room));
    room /= cells[axis];
  }
  return { extent, cells, side, slack };
}
