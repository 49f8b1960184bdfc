import { LinkedGrid } from "./linked_grid.ts";
import type { PointIndex } from "./point_index.ts";
import { StripIndex } from "./strip_index.ts";

/**
 * Above this many points, reading a strip's words costs more than walking a grid's cells. A grid
 * has to sort what it finds, so it takes longer to win where searches find much.
 */
const STRIP_LIMIT = { crowded: 2000, sparse: 128 };

/**
 * The faster index for about this many points. Both give the same answers, bit for bit.
 *
 * @param current Is kept if it is of that kind.
 */
export function indexFor(
  count: number,
  searches: "crowded" | "sparse",
  current?: PointIndex,
): PointIndex {
  const Kind = count <= STRIP_LIMIT[searches] ? StripIndex : LinkedGrid;
  return current instanceof Kind ? current : new Kind();
}
