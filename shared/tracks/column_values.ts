/** What the values in a table's first rows say of its columns. */
import { isMissing, isNumeric, isWhole, nameIn, roughNumber } from "./cells.ts";
import type { Table } from "./table.ts";

/** Those that are not missing. */
export function valuesOf({ sample }: Table, column: number): string[] {
  return sample.map((cells) => cells[column] ?? "").filter((text) => !isMissing(text));
}

export function allWhole(table: Table, column: number): boolean {
  const values = valuesOf(table, column);
  return values.length > 0 && values.every(isWhole);
}

/** Whether its values could be names: text, or whole numbers. */
export function allNames(table: Table, column: number): boolean {
  const values = valuesOf(table, column);
  return values.length > 0 && values.every((text) => isWhole(text) || !isNumeric(text));
}

/** How many rows have each value, on average. */
export function rowsPerValue(table: Table, column: number): number {
  const values = valuesOf(table, column);
  return values.length / Math.max(1, new Set(values).size);
}

/** Whether its distinct values are mostly evenly spaced, as frames and times are. */
export function isRegular(table: Table, column: number): boolean {
  const values = Float64Array.from(new Set(valuesOf(table, column)), roughNumber).sort();
  if (values.length === 0 || !values.every(Number.isFinite)) return false;
  const steps = values.subarray(1).map((value, at) => value - values[at]).sort();
  const usual = steps[(steps.length - 1) >> 1];
  return steps.filter((step) => Math.abs(step - usual) <= usual / 8).length >= 0.7 * steps.length;
}

/** Whether it is regular and has a value of its own in nearly every row. */
export function countsRows(table: Table, column: number): boolean {
  const filled = table.sample.filter((cells) => !isMissing(cells[column] ?? ""));
  const rows = new Set(filled.map((cells) => cells.join())).size;
  return new Set(valuesOf(table, column)).size >= 0.99 * rows && isRegular(table, column);
}

/** Whether nearly no name in a column comes twice with the same values in some others. */
export function tellsApart({ sample }: Table, column: number, others: readonly number[]): boolean {
  const rows = sample.filter((cells) => nameIn(cells[column]) !== null);
  const keys = new Set(rows.map((cells) => [column, ...others].map((at) => cells[at]).join("\n")));
  return rows.length > 0 && keys.size >= 0.98 * new Set(rows.map((cells) => cells.join())).size;
}

/** Whether two columns sort the rows into the same sets. */
export function agree({ sample }: Table, a: number, b: number): boolean {
  const count = (...columns: number[]) =>
    new Set(sample.map((cells) => columns.map((at) => cells[at]).join("\n"))).size;
  return count(a) === count(a, b) && count(b) === count(a, b);
}
