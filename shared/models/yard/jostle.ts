import type { AgentTable } from "../../engine/agents.ts";
import { type Box, CellGrid } from "../../engine/cell_grid.ts";
import { Vector } from "../../engine/vector.ts";

const grid = new CellGrid();
const place = new Vector();
const away = new Vector();

/**
 * Pushes overlapping bodies apart, each by half of each overlap. The grid keeps its own copy of the
 * positions, so every overlap is measured before any push.
 */
export function jostle(bodies: AgentTable, box: Box, diameter: number): void {
  if (diameter === 0) return;
  const { count, x, y } = bodies;
  grid.rebuild(bodies, box, diameter);
  const { order, found, squares, dx, dy } = grid;
  for (let at = 0; at < count; at++) {
    const row = order[at];
    const touching = grid.around(place.set(x[row], y[row]));
    for (let i = 0; i < touching; i++) {
      if (found[i] === row) continue;
      if (!away.set(-dx[i], -dy[i]).normalise()) away.x = row < found[i] ? 1 : -1;
      const push = (diameter - Math.sqrt(squares[i])) / 2;
      x[row] += push * away.x;
      y[row] += push * away.y;
    }
  }
}
