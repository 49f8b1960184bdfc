/** Writes CSV as RFC 4180 has it, in a form that is safe to open in a spreadsheet. */

/** Null, undefined and NaN are written as an empty field. */
export type CsvCell = string | number | boolean | null | undefined;

/** How text starts that a spreadsheet would run. Some trim it first, or take full-width signs. */
const FORMULA = /^(?:[\t\r\n]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u;
/** Where commas are decimal marks, a spreadsheet splits at semicolons, and may ignore quotes. */
const FORMULA_AFTER_SPLIT = /([;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

/**
 * One field. Text that could be taken for a formula gets an apostrophe in front. Pass numbers as
 * numbers: `-5` stays one, while the name `"-5"` becomes `'-5`.
 */
export function csvField(cell: CsvCell): string {
  if (typeof cell !== "string") {
    if (cell === null || cell === undefined || Number.isNaN(cell)) return "";
    return String(cell);
  }
  const text = (FORMULA.test(cell) ? "'" : "") + cell.replace(FORMULA_AFTER_SPLIT, "$1'");
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line, with its line feed. */
export function csvRow(cells: readonly CsvCell[]): string {
  // Readers skip an empty line, and would lose the row.
  return `${cells.map(csvField).join(",") || '""'}\n`;
}

/** A whole table. */
export function csvTable(header: readonly string[], rows: Iterable<readonly CsvCell[]>): string {
  return csvRow(header) + Array.from(rows, csvRow).join("");
}

/**
 * CSV as a download for spreadsheets: with one byte-order mark in front, without which Excel reads
 * UTF-8 in the computer's own code page. Of a file in pieces, pass only the first.
 */
export function spreadsheetText(csv: string): string {
  return csv.startsWith("\uFEFF") ? csv : `\uFEFF${csv}`;
}
