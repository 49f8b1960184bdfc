/** What one cell of a tracker's table holds. */
import { type DecimalMark, numberIn } from "../csv/numbers.ts";
import { bare } from "../csv/read.ts";

const MISSING =
  /^(|[+-]?(nan|inf|infinity|∞)|-?nan\(ind\)|n\/?a|nat|<na>|null|none|nil|missing|#[a-z/0]+[!?]?|\\n|--?|[.?–—])$/i;
const NUMERIC = /^[+\-−]?[.,]?\d(?:[\d.,]|[\s'’]\d{3}(?!\d))*(?:e[+-]?\d+)?$/i;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const CLOCK =
  /^(?:(\d{4})[-/](\d\d)[-/](\d\d)[T ]|(\d+) days? )?(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?) ?(?:Z|UTC|([+-])(\d\d):?(\d\d))?$/;

/** A cell's text, without the marks by which a spreadsheet keeps it as text. */
export function textIn(cell: string | undefined): string {
  if (cell === undefined) return "";
  const trimmed = cell.includes('"') ? bare(cell).replace(/^="(.*)"$/, "$1") : cell.trim();
  const text = /[０-９]/.test(trimmed) ? trimmed.normalize("NFKC") : trimmed;
  return text.startsWith("'") ? text.replace(/^'(.*?)'?$/, "$1") : text;
}

export const isMissing = (text: string): boolean => MISSING.test(text);
/** Whether it is a number in some country. */
export const isNumeric = (text: string): boolean => NUMERIC.test(text);
export const isWhole = (text: string): boolean =>
  /^[+-]?\d+([.,]0*)?$/.test(text) ||
  (/e/i.test(text) && Number.isInteger(Number(text)));
/** Its value where the decimal mark hardly matters, as in telling what a column is. */
export const roughNumber = (text = ""): number =>
  text === "" ? NaN : Number(text.replace(",", "."));

/**
 * A cell's number, NaN if it is marked as missing, or undefined if it is other text. Throws an
 * `InputError` if it could be two numbers.
 */
export function numberOf(cell = "", decimal?: DecimalMark, unit = ""): number | undefined {
  const quick = decimal !== "," ? +cell : cell.includes(".") ? NaN : +cell.replace(",", ".");
  // An empty cell converts to 0 too.
  if (Number.isFinite(quick) && (quick !== 0 || cell === "0")) return quick;
  const text = textIn(cell);
  if (isMissing(text)) return NaN;
  const column = { kind: "number", min: -Infinity, max: Infinity, unit } as const;
  const plain = numberIn(text.replace(/^−/, "-"), column, decimal);
  return DECIMAL.test(plain) && Number.isFinite(+plain) ? +plain : undefined;
}

/** Days since 1 January 2000. */
function daysOf(year: number, month: number, day: number): number {
  const [y, m] = month > 2 ? [year - 2000, month - 3] : [year - 2001, month + 9];
  const leaps = Math.floor(y / 4) - Math.floor(y / 100) + Math.floor(y / 400);
  return 365 * y + leaps + Math.floor((153 * m + 2) / 5) + day + 59;
}

/** The seconds in a time such as `1:02.5`, `00:01:02.5` or `2024-05-01T12:00:00.04Z`. */
export function clockSeconds(text: string): number | undefined {
  const match = CLOCK.exec(text);
  if (match === null) return undefined;
  const [, year, month, day, days = 0, hours = 0, minutes, seconds, sign, ...zone] = match;
  const date = year === undefined ? +days : daysOf(+year, +month, +day);
  const offset = sign === undefined ? 0 : +`${sign}1` * (60 * +zone[0] + +zone[1]);
  // After a date, two numbers are hours and minutes.
  const clock = year !== undefined && match[5] === undefined
    ? 3600 * +minutes + 60 * roughNumber(seconds)
    : 3600 * +hours + 60 * +minutes + roughNumber(seconds);
  return 86_400 * date - 60 * offset + clock;
}

/** An animal's name, the same for `7` and `7.0`, or null if the cell names none. */
export function nameIn(cell: string | undefined): string | null {
  const text = textIn(cell);
  if (/^(|nan|NaN|NA|N\/A|<NA>|None|null|NULL|-1([.,]0+)?)$/.test(text)) return null;
  return text.replace(/^(\d+)[.,]0$/, "$1").normalize();
}
