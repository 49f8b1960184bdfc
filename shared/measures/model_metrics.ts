/** What the models' own metrics share. Their published values hold these to their last bits. */
import type { Agents } from "../engine/agents.ts";
import type { Box, CellGrid } from "../engine/cell_grid.ts";
import { sumOfHeadings } from "./headings.ts";

/**
 * The length of the mean unit velocity: 1 when all head one way, and 0 with no agents. A resting
 * agent adds nothing but counts, unlike in the measure. It takes every `stride`th row from `first`: all, or one group.
 */
export function polarization(agents: Agents, first = 0, stride = 1): number {
  if (first >= agents.count) return 0;
  return sumOfHeadings(agents, first, stride).length / Math.ceil((agents.count - first) / stride);
}

/** The mean of a measure over the groups that have members, when agents are dealt to them in turn. */
export function meanOverGroups(
  agents: Agents,
  groups: number,
  measure: (agents: Agents, first: number, stride: number) => number,
): number {
  const filled = Math.min(groups, agents.count);
  let sum = 0;
  for (let group = 0; group < filled; group++) sum += measure(agents, group, groups);
  return filled === 0 ? 0 : sum / filled;
}

/** The mean distance from an agent to the nearest other, at any range. Needs two agents or more. */
export function spacing(agents: Agents, box: Box, grid: CellGrid): number {
  const { count, x, y, z } = agents;
  grid.rebuild(agents, box, 0);
  let sum = 0;
  for (let at = 0; at < count; at++) {
    const row = grid.order[at];
    grid.nearest(x[row], y[row], z === undefined ? 0 : z[row], 1, row);
    sum += Math.sqrt(grid.squares[0]);
  }
  return sum / count;
}
