/** Which columns of a table hold what. Columns count from 0. */
import { InputError, quote } from "../engine/errors.ts";
import type { Table } from "./table.ts";

/** The columns of one point on an animal. */
export interface Point {
  /** Empty if the row's id names the animal, or the file has only one. */
  readonly animal: string;
  /** Empty for plain x and y. */
  readonly part: string;
  /** x, y and perhaps z. */
  readonly axes: readonly number[];
  readonly unit: string | null;
  readonly likelihood?: number;
  /** The width and the height of a box, whose corner `axes` has. */
  readonly size?: readonly number[];
  /** The column that names the animal, if each set of columns has its own. */
  readonly id?: number;
}

export interface Layout {
  /** For people. */
  readonly name: string;
  readonly points: readonly Point[];
  readonly frame?: number;
  /** With the seconds in one of its units. */
  readonly time?: { readonly column: number; readonly seconds: number };
  readonly id?: number;
  readonly kind?: number;
  /** Names the body part of each row. */
  readonly part?: number;
  /** Not 0 in a row whose position was not seen. */
  readonly missing?: number;
  /** Not 0 in a row whose position was not reached by moving there. */
  readonly jumped?: number;
  /** In lengths per second. Only Hoik Arena's own are used. */
  readonly velocity?: readonly number[];
  /** Whether its points are known to be body parts, so that any may stand for the animal. */
  readonly pose?: boolean;
  /** Whether some of those may be marks on the arena, which do not move. */
  readonly landmarks?: boolean;
  /** Whether a confidence of 0 marks a row to ignore, unless the caller gives a least likelihood. */
  readonly ignoresZero?: boolean;
  /** The least likelihood, unless the caller gives one. */
  readonly cutoff?: number;
  readonly notes: readonly string[];
}

/** A column for a message: by its heading, or else its number. */
export function columnName({ header }: Table, column: number): string {
  return header[column] ? quote(header[column]) : `column ${column + 1}`;
}

/** The first few of some names, for a message. */
export function listed(names: readonly string[]): string {
  return names.slice(0, 12).join(", ") +
    (names.length > 12 ? ` and ${names.length - 12} more` : "");
}

export function ambiguous(message: string): InputError {
  return new InputError(message, "ambiguous_columns");
}
