/** Numbers as spreadsheets save them, in any locale. */
import { InputError, quote } from "../engine/errors.ts";
import type { NumberSpec } from "../engine/params.ts";
import { plainNumber } from "../text/numbers.ts";

export type DecimalMark = "." | ",";
/** What a column's numbers have to be. */
export type NumberColumn = Pick<NumberSpec, "kind" | "min" | "max" | "unit">;

/** A thousand and more where its mark parts groups, and a fraction where it is the decimal mark. */
const EITHER = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;

/** The decimal mark that some cells show, unless they show both or neither. */
export function decimalMarkOf(cells: readonly string[]): DecimalMark | undefined {
  const marks = new Set<string>();
  for (const cell of cells) {
    const [, digits = "", mark] = /^([^a-z]*([.,])\d+)(?![\d.,])/i.exec(cell) ?? [];
    if (mark === undefined || EITHER.test(digits)) continue;
    // A mark that comes twice parts groups, so the other is the decimal mark.
    const twice = digits.indexOf(mark) < digits.lastIndexOf(mark);
    marks.add(twice === (mark === ",") ? "." : ",");
  }
  return marks.size === 1 ? [...marks][0] as DecimalMark : undefined;
}

function plainOf(text: string, { kind, min, max }: NumberColumn, decimal?: DecimalMark): string {
  const [, mark] = EITHER.exec(text) ?? [];
  if (mark === undefined) return plainNumber(text);
  const [whole, fraction] = [text.replace(mark, ""), text.replace(mark, ".")];
  if (decimal !== undefined) return mark === decimal ? fraction : whole;
  const fitting = [whole, fraction].filter((reading) =>
    +reading >= min && +reading <= max && (kind === "number" || Number.isInteger(+reading))
  );
  if (fitting.length < 2) return fitting[0] ?? text;
  throw new InputError(
    `${quote(text)} could be ${whole} or ${Number(fraction)}. Write the one that you mean.`,
    "ambiguous_number",
  );
}

/**
 * A cell's number in the form that `readNumber` takes, without its column's unit. A share may be a
 * percentage. Text that is no number comes back as it is.
 *
 * @param decimal The file's decimal mark, if known. Else `1,250` is the one of its two readings that
 * fits the column, and an `InputError` if both do.
 */
export function numberIn(cell: string, column: NumberColumn, decimal?: DecimalMark): string {
  const { unit, max } = column;
  if (unit !== "" && cell.endsWith(unit)) {
    return plainOf(cell.slice(0, -unit.length).trim() || cell, column, decimal);
  }
  if (!cell.endsWith("%") || max > 1) return plainOf(cell, column, decimal);
  const percent = plainOf(cell.slice(0, -1).trim(), { ...column, max: 100 * max }, decimal);
  return /^[\d.]+$/.test(percent) ? `${percent}e-2` : cell;
}
