import type { Agents, Floats } from "./agents.ts";
import { mix } from "./random.ts";

export type Column = Floats | Uint32Array | Int32Array;

/** A world's whole state as named arrays, such as `prey.x`. */
export type Snapshot = Readonly<Record<string, Column>>;

/** Views of a population's rows in use, each named `prefix.field`. */
export function columnsOf(prefix: string, agents: Agents): Snapshot {
  const { id, x, y, z, vx, vy, vz, fields } = agents;
  const columns: Record<string, Column> = {};
  for (const [name, array] of Object.entries({ id, x, y, z, vx, vy, vz, ...fields })) {
    if (array) columns[`${prefix}.${name}`] = array.subarray(0, agents.count);
  }
  return columns;
}

/** Fills a population from the arrays that `columnsOf` made. */
export function restoreColumns(
  prefix: string,
  agents: Agents & { count: number; reserve(capacity: number): void },
  snapshot: Snapshot,
): void {
  const count = snapshot[`${prefix}.id`].length;
  agents.reserve(count);
  agents.count = count;
  for (const [name, column] of Object.entries(columnsOf(prefix, agents))) {
    column.set(snapshot[name]);
  }
}

/** Sixteen hexadecimal digits that change with any bit of the state. Not proof against forgery. */
export function hashSnapshot(snapshot: Snapshot): string {
  let low = 0x243f6a88;
  let high = 0x13198a2e;
  for (const name of Object.keys(snapshot).sort()) {
    const column = snapshot[name];
    const words = new Int32Array(column.buffer, column.byteOffset, column.byteLength / 4);
    high = mix(high ^ words.length);
    for (let i = 0; i < words.length; i++) {
      low = mix(low ^ words[i]);
      high = (Math.imul((high << 13) | (high >>> 19), 5) + low) | 0;
    }
  }
  return [mix(high), mix(low ^ high)].map((half) => (half >>> 0).toString(16).padStart(8, "0"))
    .join("");
}
