import type { RunningWorld } from "../../engine/velocity.ts";

/** Takes whole lines of CSV. */
export type Sink = (lines: string) => void;

/** A column's heading and its unit, as in `Units`. */
export type Column = readonly [name: string, unit: string | null];

/** Columns that have one unit. */
export function columnsIn(unit: string, ...names: string[]): Column[] {
  return names.map((name) => [name, unit]);
}

/** Writes one table's rows as a run goes. Its first columns are `step` and `seconds`. */
export interface TableWriter {
  /** The world when the burn-in is over, before any step that is written. */
  start(world: RunningWorld, lead: string, kept: boolean): void;
  /**
   * @param lead The first two cells.
   * @param kept Whether the step is a multiple of `every`.
   */
  step(world: RunningWorld, lead: string, kept: boolean): void;
}

export function axesOf(dimensions: 2 | 3): ("x" | "y" | "z")[] {
  return dimensions === 3 ? ["x", "y", "z"] : ["x", "y"];
}
