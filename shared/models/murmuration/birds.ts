import type { Agents } from "../../engine/agents.ts";
import type { Flock, World } from "../../engine/kernel/flock.ts";
import type { MurmurationParams } from "./params.ts";

export type Sky = World<MurmurationParams>;

/** Birds have three further fields: `alarm` (0 to 1), `group` (from 0) and `busy` (0 or 1). */
export interface Birds extends Flock {
  /** The rows of each bird's `LINKS` nearest, or of all the others if there are fewer. */
  links(): Int32Array;
}

/** Fills `out` with x, y and z of the centroid of all the birds, and then of each group's. */
export function findCentroids(out: Float64Array, birds: Agents, groups: number): Float64Array {
  const { count, x, y, fields: { group } } = birds;
  const z = birds.z!;
  out.fill(0);
  for (let row = 0; row < count; row++) {
    const at = 3 * (group[row] + 1) | 0;
    out[at] += x[row];
    out[at + 1] += y[row];
    out[at + 2] += z[row];
  }
  for (let own = 0; own < Math.min(groups, count); own++) {
    // Birds are dealt to the groups in turn.
    const members = Math.ceil((count - own) / groups);
    for (let axis = 0; axis < 3; axis++) {
      out[axis] += out[3 * (own + 1) + axis] / count;
      out[3 * (own + 1) + axis] /= members;
    }
  }
  return out;
}
