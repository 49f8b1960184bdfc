/** Finds a table in CSV as people and spreadsheets save it. */
// @ts-types="./papaparse.d.ts"
import Papa from "papaparse";
import { InputError } from "../engine/errors.ts";

/** With one column all fit alike, and the first leaves a decimal comma whole. */
const DELIMITERS = [";", "\t", ",", "|"];
/** The header is looked for in this many lines from the top. */
const HEADER_LINES = 100;
/** The most lines that it may take. */
const HEADER_HEIGHT = 50;

export interface CsvRecord {
  /** Where it starts in the file, from 1. */
  readonly line: number;
  /** Trimmed. */
  readonly cells: readonly string[];
}

export interface CsvTable {
  /** A space stands for any run of white space. */
  readonly delimiter: string;
  readonly header: CsvRecord;
  /** Without blank rows, comments, Markdown's closing fence, and repeats of the header. */
  readonly records: readonly CsvRecord[];
}

const split = (text: string, delimiter: string): string[][] =>
  Papa.parse<string[]>(text, { delimiter, newline: "\n" }).data;

/** Without the space around it, and the quotes that a space before them hid from the parser. */
export const bare = (cell: string): string => cell.replace(/^\s+"([^"]*)"\s*$/, "$1").trim();

/** A word, with any unit in brackets after it, or text in quotes. */
const WORD = /"(?:[^"]|"")*"|[^\s"]\S*(?: \([^()]{0,40}\))?|"/g;

/** A line whose fields are parted by runs of white space, with another delimiter in their place. */
export function delimited(line: string, delimiter: string): string {
  return /^\s*#/.test(line) ? "" : (line.match(WORD) ?? []).join(delimiter);
}

/** The delimiter and the line under which the most cells are known and the fewest are not. */
function findHeader(lines: readonly string[], known: (cell: string) => boolean) {
  let best: { at: number; delimiter: string; score: number } | undefined;
  for (const [at, line] of lines.slice(0, HEADER_LINES).entries()) {
    // A heading that a spreadsheet has wrapped goes on below, within its quotes.
    const text = line.includes('"') ? lines.slice(at, at + HEADER_HEIGHT).join("\n") : line;
    for (const delimiter of DELIMITERS) {
      const [first = []] = split(text, delimiter);
      const cells = first.map(bare).filter(Boolean);
      const hits = cells.filter(known).length;
      const score = hits + hits / cells.length;
      if (hits > 0 && score > (best?.score ?? 0)) best = { at, delimiter, score };
    }
  }
  return best;
}

/** The table's header, and its lines from there on. Fields parted by spaces get a delimiter. */
function findTable(lines: readonly string[], known: (cell: string) => boolean) {
  const found = findHeader(lines, known);
  if (found !== undefined) {
    const { at, delimiter } = found;
    const [header, ...rest] = lines.slice(at);
    // NumPy writes a header as it is given, after a "#", and parts the numbers by spaces.
    const spaced = header.startsWith("#") && header.includes(delimiter) &&
      !rest.some((line) => line.includes(delimiter));
    const body = spaced ? rest.map((line) => delimited(line, delimiter)) : rest;
    return { at, delimiter, spaced, lines: [header, ...body] };
  }
  // Spaces are tried last, since a title or a single heading has them too.
  const headers = lines.slice(0, HEADER_LINES)
    .map((line) => /[,;|]/.test(line) ? "" : delimited(line.replace(/^\s*#/, ""), "\t"));
  const { at } = findHeader(headers, known) ?? {};
  if (at === undefined) return undefined;
  const body = lines.slice(at + 1).map((line) => delimited(line, "\t"));
  const width = (line = "") => line.split("\t").length;
  if (width(body.find(Boolean)) < 2) return undefined;
  return { at, delimiter: "\t", spaced: true, lines: [headers[at], ...body] };
}

/** Whether each record starts with a number or a name that has no heading, as R and pandas print. */
function hasRowNames(header: CsvRecord, records: readonly CsvRecord[]): boolean {
  if (records.some(({ cells }) => cells.length !== header.cells.length + 1)) return false;
  const names = records.map(({ cells }) => cells[0]);
  return names.every((name) => /^\p{L}/u.test(name)) ||
    [0, 1].some((first) => names.every((name, row) => name === String(first + row)));
}

/**
 * The table under the line that looks most like a header, or null if none does. Throws an
 * `InputError` for a quote that is never closed.
 *
 * @param known Whether a cell is the name of a column that the caller expects.
 */
export function readCsv(text: string, known: (cell: string) => boolean): CsvTable | null {
  const lines = text.replace(/^\uFEFF/, "").split(/\r*\n|\r/);
  const found = findTable(lines, known);
  if (found === undefined) return null;
  const { at, delimiter, spaced } = found;
  const body = found.lines.join("\n");
  const { data, errors } = Papa.parse<string[]>(body, { delimiter, newline: "\n" });
  let next = at + 1;
  const all = data.map((cells): CsvRecord => {
    const line = next;
    next += cells.join("").split("\n").length;
    return { line, cells: cells.map(bare) };
  });
  if (errors.length > 0) {
    const line = all[errors[0].row ?? 0].line;
    throw new InputError(
      `Line ${line}: a quote is not closed where its field ends. Fix or remove it.`,
    );
  }
  const [header, ...rest] = all;
  const records = rest.filter(({ cells }) =>
    cells.some(Boolean) && !/^(#(\s|$)|```$)/.test(cells[0]) && cells.join() !== header.cells.join()
  );
  // Between commas, a field too many is more likely half of a decimal.
  const named = (spaced || delimiter !== ",") && hasRowNames(header, records);
  const cells = named ? ["", ...header.cells] : header.cells;
  return { delimiter: spaced ? " " : delimiter, header: { ...header, cells }, records };
}
