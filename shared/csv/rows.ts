/** Reads the rows of a large table a block at a time, so that they are never all in memory. */
// @ts-types="./papaparse.d.ts"
import Papa from "papaparse";
import { InputError } from "../engine/errors.ts";
import { type CsvRecord, delimited } from "./read.ts";

const BLOCK_LENGTH = 1 << 16;
const LONGEST_BLOCK = 1 << 22;

function parse(block: string, delimiter: string) {
  let text = block.replace(/\r+\n?/g, "\n");
  if (delimiter === " ") {
    // A header may follow a "#", and `delimited` would take it for a comment.
    text = text.split("\n").map((line) =>
      /^\s*#/.test(line) ? `#\t${delimited(line.replace("#", ""), "\t")}` : delimited(line, "\t")
    ).join("\n");
  }
  const config = { delimiter: delimiter === " " ? "\t" : delimiter, newline: "\n" };
  return Papa.parse<string[]>(text, config);
}

/**
 * Every row of a text, with its cells not yet trimmed. Throws an `InputError` for a quote that is
 * never closed, or a line of more than 4 million characters.
 *
 * @param delimiter A space stands for any run of white space.
 */
export function* csvRows(text: string, delimiter: string): Generator<CsvRecord> {
  const newline = text.includes("\n") ? "\n" : "\r";
  for (let start = 0, line = 1, length = BLOCK_LENGTH; start < text.length;) {
    const end = text.indexOf(newline, start + length) + 1 || text.length;
    if (end - start > 2 * LONGEST_BLOCK) {
      throw new InputError(`A line after line ${line - 1} is too long to be a row of a table.`);
    }
    const block = text.slice(start, end);
    const { data, errors } = parse(block, delimiter);
    if (errors.length > 0 && end < text.length && length < LONGEST_BLOCK) {
      // The block may end within a quoted field.
      length *= 4;
      continue;
    }
    if (errors.length === 0 && block.endsWith(newline)) data.pop();
    const quoted = block.includes('"');
    for (let row = 0; row < data.length; row++) {
      if (errors.length > 0 && row === (errors[0].row ?? 0)) {
        throw new InputError(
          `Line ${line}: a quote is not closed where its field ends. Fix or remove it.`,
        );
      }
      const cells = data[row];
      yield { line: line++, cells };
      if (!quoted) continue;
      for (const cell of cells) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    }
    [start, length] = [end, BLOCK_LENGTH];
  }
}
