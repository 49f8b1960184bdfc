import type { Agents } from "./agents.ts";
import type { Box, CellGrid } from "./cell_grid.ts";

/** The length of the mean unit velocity: 1 when all head one way. A resting agent adds nothing. */
export function polarization({ count, vx, vy, vz }: Agents): number {
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  for (let row = 0; row < count; row++) {
    const up = vz === undefined ? 0 : vz[row];
    const speed = Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row] + up * up);
    if (speed === 0) continue;
    sumX += vx[row] / speed;
    sumY += vy[row] / speed;
    sumZ += up / speed;
  }
  return Math.sqrt(sumX * sumX + sumY * sumY + sumZ * sumZ) / count;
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
