import type { Agents } from "../../../engine/agents.ts";
import { SortedAgents } from "../../../engine/kernel/sorted_agents.ts";

/** Views of the prey in one of a kernel's two buffers, with whole rows to write. */
export class SortedPrey extends SortedAgents {
  put(row: number, id: number, x: number, y: number, vx: number, vy: number): void {
    this.id[row] = id;
    this.x[row] = x;
    this.y[row] = y;
    this.vx[row] = vx;
    this.vy[row] = vy;
  }

  copy(row: number, from: Agents, fromRow: number): void {
    const { id, x, y, vx, vy } = from;
    this.put(row, id[fromRow], x[fromRow], y[fromRow], vx[fromRow], vy[fromRow]);
  }
}
