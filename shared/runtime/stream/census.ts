import type { Agents } from "../../engine/agents.ts";
import type { Space } from "../../engine/model.ts";
import { clampCell } from "../../engine/point_index.ts";
import type { Overview } from "../../protocol/messages.ts";
import { type Level, tileAt } from "../../protocol/tiling.ts";

/** Cells along the longer side of an overview. */
const OVERVIEW_CELLS = 48;

/** How many agents are in each tile of a level. */
export function countByTile(level: Level, populations: readonly Agents[]): Uint32Array {
  const counts = new Uint32Array(level.columns * level.rows);
  for (const { count, x, y } of populations) {
    for (let row = 0; row < count; row++) counts[tileAt(level, x[row], y[row])]++;
  }
  return counts;
}

/** Where the prey are, coarsely. */
export function overviewOf({ width, height }: Space, { count, x, y }: Agents): Overview {
  const cell = Math.max(width, height) / OVERVIEW_CELLS;
  const columns = Math.max(1, Math.round(width / cell));
  const rows = Math.max(1, Math.round(height / cell));
  const across = columns / width;
  const down = rows / height;
  const counts = new Uint32Array(columns * rows);
  for (let row = 0; row < count; row++) {
    counts[clampCell(y[row] * down, rows) * columns + clampCell(x[row] * across, columns)]++;
  }
  const fullest = counts.reduce((most, inCell) => Math.max(most, inCell), 1);
  const density = Uint8Array.from(
    counts,
    (inCell) => Math.round(255 * Math.sqrt(inCell / fullest)),
  );
  return { type: "overview", columns, rows, density };
}
