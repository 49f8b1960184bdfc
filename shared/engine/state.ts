import { type Agents, rowsById } from "./agents.ts";

/** A predator or an obstacle: its place, its velocity and the model's further fields. */
export interface PieceState {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly [field: string]: number | boolean | null;
}

/** Each agent's `[x, y]`, or `[x, y, z]` in 3-D, in index order. */
export function listPositions(agents: Agents): number[][] {
  const { x, y, z } = agents;
  return Array.from(rowsById(agents), (row) => z ? [x[row], y[row], z[row]] : [x[row], y[row]]);
}

/** Each agent as a plain object, in list order. */
export function listBodies(agents: Agents): PieceState[] {
  const { id, x, y, z, vx, vy, vz, fields } = agents;
  const columns = Object.entries({ id, x, y, z, vx, vy, vz, ...fields });
  return Array.from({ length: agents.count }, (_, row) =>
    Object.fromEntries(
      columns.flatMap(([name, column]) => column ? [[name, column[row]]] : []),
    ) as PieceState);
}
