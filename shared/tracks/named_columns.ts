/** The columns that the caller has named. */
import { InputError, quote } from "../engine/errors.ts";
import { findName } from "../text/names.ts";
import { headingOf } from "./headings.ts";
import { columnName, listed, type Point } from "./layout.ts";
import type { Table } from "./table.ts";
import type { TrackOptions } from "./tracks.ts";

export interface NamedColumns {
  readonly frame?: number;
  readonly time?: number;
  readonly id?: number;
  readonly kind?: number;
  readonly points?: readonly Point[];
}

function lookUp({ header, width }: Table, name: string): number {
  const heading = findName(name, header);
  if (heading !== undefined) return header.indexOf(heading);
  if (/^\d+$/.test(name)) return +name <= width ? +name - 1 : -1;
  return header.findIndex((cell) => cell !== "" && headingOf(cell).name === headingOf(name).name);
}

/** A column by its heading, or its number from 1. Throws an `InputError` if there is none. */
export function findColumn(table: Table, flag: string, name: string): number {
  const column = lookUp(table, name.trim());
  if (column >= 0) return column;
  const headings = table.header.filter(Boolean).map(quote);
  throw new InputError(
    `Cannot find the column ${quote(name)} for --${flag}: expected a number from 1 to ` +
      `${table.width}${headings.length > 0 ? `, or one of ${listed(headings)}` : ""}.`,
    "unknown_column",
  );
}

/** The columns of a list such as `a,b`, or `2,4,...`. */
function findColumns(table: Table, flag: string, list: string): number[] {
  const names = table.header.includes(list) ? [list] : list.split(",");
  const open = names.length > 2 && /^\s*(\.\.\.|…)$/.test(names.at(-1)!);
  const columns = names.slice(0, open ? -1 : undefined).map((it) => findColumn(table, flag, it));
  const step = columns.at(-1)! - columns.at(-2)!;
  while (open && step > 0 && columns.at(-1)! + step < table.width) {
    columns.push(columns.at(-1)! + step);
  }
  return columns;
}

function namedPoints(table: Table, { x, y, z }: NonNullable<TrackOptions["columns"]>) {
  if (x === undefined && y === undefined && z === undefined) return undefined;
  if (x === undefined || y === undefined) throw new InputError("Name both --x and --y.");
  const lists = [x, y, ...z === undefined ? [] : [z]]
    .map((list, axis) => findColumns(table, "xyz"[axis], list));
  if (lists.some(({ length }) => length !== lists[0].length)) {
    const counts = lists.map(({ length }, axis) => `--${"xyz"[axis]} ${length}`).join(", ");
    throw new InputError(
      `Each axis needs as many columns as the others, but they name: ${counts}.`,
    );
  }
  return lists[0].map((column, at): Point => ({
    animal: lists[0].length > 1 ? String(at + 1) : "",
    part: "",
    axes: lists.map((list) => list[at]),
    unit: headingOf(table.header[column] ?? "").unit,
  }));
}

export function namedColumns(table: Table, columns: TrackOptions["columns"] = {}): NamedColumns {
  const [frame, time, id, kind] = (["frame", "time", "id", "kind"] as const).map((role) =>
    columns[role] === undefined ? undefined : findColumn(table, role, columns[role])
  );
  const points = namedPoints(table, columns);
  const all = [frame, time, id, kind, ...points?.flatMap(({ axes }) => axes) ?? []];
  const twice = all.find((column, at) => column !== undefined && all.indexOf(column) < at);
  if (twice !== undefined) {
    throw new InputError(`Cannot use ${columnName(table, twice)} for two things.`);
  }
  if (id !== undefined && points !== undefined && points.length > 1) {
    throw new InputError("With --id a row is one animal, so name one column for each axis.");
  }
  return { frame, time, id, kind, points };
}
