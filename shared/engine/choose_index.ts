import { LinkedGrid } from "./linked_grid.ts";
import type { PointIndex } from "./point_index.ts";
import { StripIndex } from "./strip_index.ts";

/** Above this many points, reading a strip's words costs more than walking a grid's cells. */
const STRIP_LIMIT = 3000;

/** The faster index for about this many points. Both give the same answers, bit for bit. */
export function indexFor(count: number): PointIndex {
  return count <= STRIP_LIMIT ? new StripIndex() : new LinkedGrid();
}
