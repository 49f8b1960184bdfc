/** Inputs as rows of numbers, which cross to another thread far more cheaply than objects do. */
import type { Input } from "../protocol/input.ts";

const COLUMNS = 5;

export function toRows(inputs: readonly Input[]): Float64Array {
  const rows = new Float64Array(COLUMNS * inputs.length);
  let at = 0;
  for (const { player, kind, id, course, dash } of inputs) {
    rows[at++] = player;
    rows[at++] = Number(kind === "prey");
    rows[at++] = id;
    rows[at++] = course;
    rows[at++] = Number(dash);
  }
  return rows;
}

export function fromRows(rows: ArrayLike<number>): Input[] {
  const inputs: Input[] = [];
  for (let at = 0; at < rows.length; at += COLUMNS) {
    const kind = rows[at + 1] ? "prey" : "predator";
    inputs.push({
      player: rows[at],
      kind,
      id: rows[at + 2],
      course: rows[at + 3],
      dash: rows[at + 4] > 0,
    });
  }
  return inputs;
}
