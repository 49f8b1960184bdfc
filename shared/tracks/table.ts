/** Finds the table in a tracker's file: its delimiter, its header if it has one, and its rows. */
import type { CsvRecord } from "../csv/read.ts";
import { csvRows } from "../csv/rows.ts";
import { InputError } from "../engine/errors.ts";
import { isMissing, isNumeric, textIn } from "./cells.ts";
import { axisIn, headingOf, unitIn } from "./headings.ts";
import { MAX_COLUMNS } from "./tracks.ts";

/** Of those that find as many numbers, the first leaves a decimal comma whole. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
/** The header is looked for in this many rows from the top. */
const HEAD_ROWS = 200;
/** What the columns are is judged by the first so many cells. */
const SAMPLE_CELLS = 100_000;

type Cells = readonly string[];

export interface Table {
  readonly delimiter: string;
  /** Empty if it has none. */
  readonly header: Cells;
  /** The rows over the header, which may be further levels of it. */
  readonly above: readonly Cells[];
  readonly width: number;
  /** The first rows that have a number, trimmed. */
  readonly sample: readonly Cells[];
  /** Whether the file ends within a line. */
  readonly unfinished: boolean;
  /** The line at which its rows start. */
  readonly firstLine: number;
  /** The rows of the whole file. */
  rows(): Generator<CsvRecord>;
}

const countNumbers = (cells: Cells): number => cells.filter(isNumeric).length;
/** How many cells a row has, up to its last that is not empty. */
export const widthOf = (cells: Cells): number => cells.findLastIndex((it) => /\S/.test(it)) + 1;
export const isComment = ([first]: Cells): boolean => /^\s*(#(\s|$)|\/\/|```)/.test(first);

/** The first rows that are not blank, trimmed. */
function headOf(text: string, delimiter: string): CsvRecord[] {
  let room = SAMPLE_CELLS;
  const head: CsvRecord[] = [];
  for (const row of csvRows(text, delimiter)) {
    if (row.cells.length > MAX_COLUMNS) {
      const limit = MAX_COLUMNS.toLocaleString("en-US");
      throw new InputError(`Line ${row.line} has more than ${limit} columns.`, "too_large");
    }
    if (widthOf(row.cells) === 0) continue;
    head.push({ line: row.line, cells: row.cells.map(textIn) });
    if ((room -= row.cells.length) <= 0 && head.length > 20) break;
  }
  return head;
}

function findDelimiter(text: string): string {
  const head = text.slice(0, 1 << 18).split(/[\r\n]+/, HEAD_ROWS).join("\n");
  // A quoted field counts as a number if it holds one, and hides any delimiter.
  const plain = head.replace(/"([^"]*)"/g, (_, field) => isNumeric(field.trim()) ? "0" : "a");
  const counts = DELIMITERS.map((delimiter) =>
    plain.split("\n").reduce((sum, line) => {
      const count = countNumbers(line.split(delimiter).map(textIn));
      return count > 1 ? sum + count : sum;
    }, 0)
  );
  // Spaces also stand within names and dates, and beside other delimiters.
  const most = Math.max(...counts.slice(0, -1));
  const [commas, spaces] = counts.slice(-2);
  if (spaces > most && (most === commas || 2 * most < spaces)) {
    return " ";
  }
  if (most > 0) return DELIMITERS[counts.indexOf(most)];
  return DELIMITERS.find((delimiter) => plain.includes(delimiter)) ?? ",";
}

/** Whether a row has headings for x and y, or for a box. */
function namesAxes(cells: Cells): boolean {
  const axes = cells.filter((cell) => !isNumeric(cell)).map((cell) => {
    const heading = headingOf(cell);
    return heading.words.length > 6 ? "" : heading.words[axisIn(heading)] ?? heading.words.at(-1);
  });
  return [["x", "y"], ["left", "top"]].some((pair) => pair.every((axis) => axes.includes(axis)));
}

/** A row's cells as headings. NumPy writes a header as it is given, after a "#". */
function asHeader(cells: Cells, delimiter: string): Cells {
  if (delimiter !== " ") return cells.with(0, cells[0].replace(/^[#%]\s*(?=\S)/, ""));
  const words = /^[#%]$/.test(cells[0]) ? cells.slice(1) : cells;
  return words.some((word) => /[,;]/.test(word)) ? words.join(" ").split(/ ?[,;] ?/) : words;
}

/** Whether a row is the header that pandas gives columns with no names: 0, 1, 2 and so on. */
function isCount(cells: Cells): boolean {
  const names = cells[0] === "" ? cells.slice(1) : cells;
  return names.length > 2 && names.every((name, at) => name === String(at));
}

/** The place of the header among some rows, or else that of the first row of numbers. */
function findStart(rows: readonly Cells[], delimiter: string): { at: number; headed: boolean } {
  const numeric = rows.filter((cells) => !isComment(cells) && countNumbers(cells) > 1);
  if (numeric.length === 0) {
    const problem = rows.some(namesAxes) ? "a header, but no position" : "no rows of numbers";
    throw new InputError(`This file has ${problem}. Expected a table of tracks.`, "not_tracks");
  }
  const width = numeric.map(widthOf).sort((a, b) => a - b)[numeric.length >> 1];
  const headers = rows.map((cells) => asHeader(cells, delimiter));
  const named = headers.map((cells) => 2 * countNumbers(cells) < cells.length && namesAxes(cells));
  // A title may speak of x and y too, so of several the one that fits the numbers is taken.
  const misfit = (at: number) => Math.abs(widthOf(headers[at]) - width);
  const [best] = [...named.keys()].filter((at) => named[at])
    .sort((a, b) => +isComment(rows[a]) - +isComment(rows[b]) || misfit(a) - misfit(b));
  if (best !== undefined) return { at: best, headed: true };
  const isData = (cells: Cells) =>
    !isComment(cells) && cells.filter((it) => isNumeric(it) || isMissing(it)).length > 1 &&
    cells.length >= Math.min(width, 3) && (countNumbers(cells) > 0 || cells.every(isMissing));
  const first = rows.findIndex(isData);
  if (isCount(rows[first]) && rows[first + 1]?.[0] !== "1") return { at: first + 1, headed: false };
  const headed = first > 0 && !isComment(rows[first - 1]) && misfit(first - 1) <= 1 &&
    headers[first - 1].filter(Boolean).length > 1;
  return { at: headed ? first - 1 : first, headed };
}

export function findTable(text: string): Table {
  const delimiter = findDelimiter(text);
  const head = headOf(text, delimiter);
  const rows = head.map(({ cells }) => cells);
  const { at, headed } = findStart(rows.slice(0, HEAD_ROWS), delimiter);
  let header = headed ? asHeader(rows[at], delimiter) : [];
  let first = headed ? at + 1 : at;
  // TrackMate has two more rows of names between its headings and its units.
  const units = rows.slice(first, first + 3).findIndex((cells) => cells.some(unitIn));
  const between = rows.slice(first, first + units + 1);
  if (headed && units >= 0 && between.every((cells) => countNumbers(cells) === 0)) {
    const below = between[units];
    header = header.map((name, column) => {
      const unit = unitIn(below[column] ?? "");
      return unit === null ? name : `${name} (${unit})`;
    });
    first += units + 1;
  }
  const sample = rows.slice(first).filter((cells) => !isComment(cells) && countNumbers(cells) > 0);
  // R and pandas print row names with no heading. Between commas, it may be half of a decimal.
  const hasRowNames = sample.every((cells) => widthOf(cells) === header.length + 1) &&
    new Set(sample.map(([name]) => name)).size === sample.length &&
    (delimiter !== "," || sample.every(([name], row) => name === String(row + 1)));
  if (headed && hasRowNames) header = ["", ...header];
  return {
    delimiter,
    header,
    above: headed ? rows.slice(0, at) : [],
    width: headed
      ? header.length
      : sample.reduce((most, cells) => Math.max(most, widthOf(cells)), 0),
    sample,
    unfinished: !/[\r\n]/.test(text.at(-1)!),
    firstLine: headed ? head[first - 1].line + 1 : head[first]?.line ?? Infinity,
    rows: () => csvRows(text, delimiter),
  };
}
