/** What the headings of a user's rows stand for. */
import { InputError, quote, unknownName } from "../../engine/errors.ts";
import type { ParamSchema } from "../../engine/params.ts";
import { findName } from "../../text/names.ts";

const LABELS = "label name id note notes comment comments remarks description run setting no nr #"
  .split(" ");
/** What pandas, R, readr and BehaviorSpace call a column of row numbers. */
const INDEX = /^(unnamed: ?\d+(\.\d+)*|index|level_\d+|x(\.\d+)?|\.\.\.\d+|row|\[run\snumber\])$/i;
/** In a BehaviorSpace table, this column and those after it are what NetLogo measured. */
const FIRST_OUTPUT = "[step]";
/** What people write for the unit of a number that has none. */
const NO_UNIT = ["", "-", "–", "1", "n", "#", "count", "number"];

/** Stands for a column of another program's results, which is passed over. */
export const OUTPUT = "[output]";

/** Bytes that were not UTF-8 have been decoded as this. */
export function refuseGarbled(text: string): void {
  if (!text.includes("\uFFFD")) return;
  throw new InputError(`${quote(text)} is not in UTF-8. Save the file as "CSV UTF-8".`);
}

/** A heading's name, without the "#" that NumPy puts first, and any unit in brackets after it. */
function partsOf(heading: string): [name: string, unit?: string] {
  const [, name = heading, unit] = /^([^([]+)[([]([^([]*)[)\]]$/.exec(heading) ?? [];
  return [name.replace(/^#\s*(?=[\p{L}\w])/u, "").trim(), unit?.trim()];
}

export function namesParameter(heading: string, schema: ParamSchema): boolean {
  return findName(partsOf(heading)[0], Object.keys(schema)) !== undefined;
}

/** A parameter, "seed" or "label". Throws an `InputError` for anything else, or a wrong unit. */
function columnOf(heading: string, schema: ParamSchema): string {
  refuseGarbled(heading);
  const [typed, unit] = partsOf(heading);
  const name = findName(typed, Object.keys(schema));
  if (name === undefined) {
    if (INDEX.test(heading)) return "label";
    const other = findName(typed.replace(/\.$/, ""), ["seed", "random seed", ...LABELS]);
    if (other !== undefined) return other.endsWith("seed") ? "seed" : "label";
    const { message, reason } = unknownName("parameter", typed, Object.keys(schema));
    throw new InputError(`${message} A column of your own notes must be called "label".`, reason);
  }
  const spec = schema[name];
  const own = spec.kind === "choice" ? "" : spec.unit;
  if (unit === undefined || findName(unit, own ? [own] : NO_UNIT) !== undefined) return name;
  throw new InputError(
    `"${name}" ${own ? `is in ${own}` : "has no unit"}, but its heading says ${quote(unit)}. ` +
      "Convert its values, or correct the heading.",
  );
}

/** Each column's meaning: "" without a heading, or `OUTPUT`. Throws an `InputError`. */
export function columnsOf(headings: readonly string[], schema: ParamSchema): string[] {
  const outputs = headings.includes(FIRST_OUTPUT) ? headings.indexOf(FIRST_OUTPUT) : Infinity;
  const columns = headings.slice(0, outputs).map((heading) => heading && columnOf(heading, schema));
  const twice = columns.find((name, i) => name && name !== "label" && columns.indexOf(name) < i);
  if (twice) throw new InputError(`There are two columns for "${twice}". Remove one.`);
  const unclear = headings.slice(outputs).find((heading) =>
    namesParameter(heading, schema) && !columns.includes(columnOf(heading, schema))
  );
  if (unclear !== undefined) {
    throw new InputError(
      `${quote(unclear)} comes after "${FIRST_OUTPUT}", among NetLogo's results. If it is a ` +
        "setting, move its column before that one. If not, remove it.",
    );
  }
  return headings.map((_, i) => columns[i] ?? OUTPUT);
}
