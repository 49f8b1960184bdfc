import { offsetsFromCentre, squareOf } from "./centre.ts";
import type { Groups } from "./groups.ts";
import type { Points } from "./points.ts";

/** The measures of risk, by the number of the place that each is for. */
export const RISKS = ["riskCentre", "riskEdge", "riskAlone"] as const;
const CENTRE = 0, EDGE = 1, ALONE = 2;

/** A pair or a ring lies on its own radius, and rounding must not put some of it inside. */
const INSIDE = 1 - 1e-9;

/** Each point's place in its group, as an index into `RISKS`. */
export function findPlaces(points: Points, { groupOf, sizes }: Groups): Uint8Array {
  const offsets = offsetsFromCentre(points, groupOf, sizes.length);
  const squares = new Float64Array(sizes.length);
  for (let point = 0; point < points.count; point++) {
    squares[groupOf[point]] += squareOf(offsets, point);
  }
  const places = new Uint8Array(points.count);
  for (let point = 0; point < points.count; point++) {
    const group = groupOf[point];
    const inside = squareOf(offsets, point) < INSIDE * squares[group] / sizes[group];
    places[point] = sizes[group] === 1 ? ALONE : inside ? CENTRE : EDGE;
  }
  return places;
}
