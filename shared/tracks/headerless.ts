/** The layout of a table that has no header, judged by its values. */
import { isNumeric, roughNumber } from "./cells.ts";
import {
  allNames,
  allWhole,
  countsRows,
  isRegular,
  rowsPerValue,
  tellsApart,
  valuesOf,
} from "./column_values.ts";
import { ambiguous, type Layout, type Point } from "./layout.ts";
import { endsAsMot, motLayout } from "./mot.ts";
import type { NamedColumns } from "./named_columns.ts";
import type { Table } from "./table.ts";

/** Frames and ids are swapped only if that makes the animals' steps this many times shorter. */
const SWAP_FACTOR = 3;

function clockOf(table: Table, column: number): Pick<Layout, "frame" | "time"> {
  return allWhole(table, column) ? { frame: column } : { time: { column, seconds: 1 } };
}

const range = (from: number, count: number) => Array.from({ length: count }, (_, at) => from + at);

/** The mean step from each row to the next that has the same id, with x and y from column `x`. */
function meanStep({ sample }: Table, frame: number, id: number, x: number): number {
  const rows = sample.toSorted((a, b) => roughNumber(a[frame]) - roughNumber(b[frame]));
  const latest = new Map<string, number[]>();
  let [sum, count] = [0, 0];
  for (const cells of rows) {
    const here = [roughNumber(cells[x]), roughNumber(cells[x + 1])];
    const [lastX, lastY] = latest.get(cells[id]) ?? [];
    const step = Math.hypot(here[0] - lastX, here[1] - lastY);
    if (Number.isFinite(step)) [sum, count] = [sum + step, count + 1];
    latest.set(cells[id], here);
  }
  return sum / count;
}

/** Whether the rows are those of tracks with these frames and ids, however the ids are spaced. */
function runsAsTracks(table: Table, frame: number, id: number, x: number): boolean {
  const { sample } = table;
  const change = (row: number, at: number) =>
    roughNumber(sample[row][at]) - roughNumber(sample[row - 1][at]);
  const rows = range(1, sample.length - 1);
  const trackByTrack = rows.filter((row) => change(row, frame) === 1 && change(row, id) === 0);
  if (trackByTrack.length >= 0.8 * rows.length) return true;
  // In a wide table, nothing is nearer to a row than the next one.
  const steps = rows.map((row) => Math.hypot(change(row, x), change(row, x + 1)))
    .filter(Number.isFinite);
  const mean = steps.reduce((sum, step) => sum + step, 0) / steps.length;
  return SWAP_FACTOR * meanStep(table, frame, id, x) < mean;
}

/** The columns of frames and ids, if the two from `first` on are those. */
function frameAndId(table: Table, first: number): [number, number] | undefined {
  const [a, b] = [first, first + 1];
  const fits = (frame: number, id: number) => {
    const [ids, rows] = [valuesOf(table, id), table.sample.length];
    const anonymous = ids.length > 0 && ids.every((text) => roughNumber(text) === -1);
    // Whole pixels repeat too, but not on a grid that most rows fill.
    const named = anonymous || ids.some((text) => !isNumeric(text)) || isRegular(table, id) ||
      rowsPerValue(table, frame) * rowsPerValue(table, id) >= rows / 2 ||
      runsAsTracks(table, frame, id, b + 1);
    const repeats = rowsPerValue(table, frame) >= 1.5 && rowsPerValue(table, id) >= 1.5 ||
      new Set(ids).size === 1 && table.width - first > 3;
    return allNames(table, id) && isRegular(table, frame) && named && repeats &&
      (anonymous || tellsApart(table, id, [frame]));
  };
  const [forward, backward] = [fits(a, b), fits(b, a)];
  if (!forward || !backward) return forward ? [a, b] : backward ? [b, a] : undefined;
  const swapped = SWAP_FACTOR * meanStep(table, b, a, b + 1) < meanStep(table, a, b, b + 1);
  return swapped ? [b, a] : [a, b];
}

function longLayout(table: Table, frame: number, id: number): Layout {
  const x = Math.max(frame, id) + 1;
  const count = table.width - x;
  const clock = clockOf(table, frame);
  const point = { animal: "", part: "", axes: range(x, 2), unit: null };
  const mot = frame === 0 ? motLayout(table) : undefined;
  if (mot !== undefined) return mot;
  const flags = `--${clock.time ? "time" : "frame"} ${frame + 1} --id ${id + 1} ` +
    `--x ${x + 1} --y ${x + 2}`;
  if (count > 3) {
    throw ambiguous(
      `This table has no header, and any of columns ${x + 1} to ${table.width} could be x and y. ` +
        `Name them by number, such as: ${flags}`,
    );
  }
  return {
    name: "a long table",
    points: [{ ...point, axes: range(x, count) }],
    ...clock,
    id,
    notes: [`With no header, it is read as: ${flags}${count === 3 ? ` --z ${x + 3}` : ""}`],
  };
}

/** Whether a column and the next are 0 within a few rows of each other, as frames and times are. */
function startTogether({ sample }: Table, column: number): boolean {
  const [a, b] = [column, column + 1].map((at) => {
    const [first, last] = [sample[0], sample.at(-1)!].map((cells) => roughNumber(cells[at]));
    return first * (sample.length - 1) / (last - first);
  });
  return Math.abs(a - b) <= 1.5 + 0.01 * Math.abs(a);
}

function wideLayout(table: Table, first: number): Layout {
  const { width } = table;
  let counters = 0;
  while (counters < 2 && countsRows(table, first + counters)) counters++;
  const odd = (width - first) % 2 === 1;
  // Even steps in both of the first two columns may also be an animal that moves steadily.
  const timed = counters === 2 && allWhole(table, first) && startTogether(table, first);
  const lead = odd ? Math.min(counters, 1) : timed ? 2 : 0;
  const x = first + lead;
  const start = roughNumber(table.sample[0][first]);
  if (odd ? lead === 0 || width - x < 2 : lead === 0 && counters > 0 && start <= 1) {
    const [a, b] = counters > 0 ? [first + 2, first + 5] : [first + 1, first + 4];
    const lists = [..."xyz"].map((axis, at) => `--${axis} ${a + at},${b + at},...`).join(" ");
    throw ambiguous(
      `This table has no header, and its ${width} columns are not a frame and pairs of x and y. ` +
        `Name them by number, such as: ${counters > 0 ? `--frame ${first + 1} ` : ""}${lists}`,
    );
  }
  const count = (width - x) / 2;
  const points = range(0, count).map((at): Point => ({
    animal: count > 1 ? String(at + 1) : "",
    part: "",
    axes: range(x + 2 * at, 2),
    unit: null,
  }));
  const clock = lead === 2
    ? { frame: first, time: { column: first + 1, seconds: 1 } }
    : lead === 1
    ? clockOf(table, first)
    : {};
  const list = (column: number) => count > 1 ? `${column},${column + 2},...` : column;
  const flags = (clock.frame === undefined ? "" : `--frame ${clock.frame + 1} `) +
    (clock.time === undefined ? "" : `--time ${clock.time.column + 1} `) +
    `--x ${list(x + 1)} --y ${list(x + 2)}`;
  const solid = count % 3 === 0 ? ["If it is 3-D, name its columns with --x, --y and --z."] : [];
  const notes = [`With no header, it is read as: ${flags}`, ...solid];
  return { name: "a wide table", points, ...clock, notes };
}

function guess(table: Table): Layout {
  const mot = endsAsMot(table) ? motLayout(table) : undefined;
  if (mot !== undefined) return mot;
  let first = 0;
  while (first < table.width && valuesOf(table, first).length === 0) first++;
  if (table.width - first < 2) throw ambiguous("This table has too few columns for x and y.");
  // The column before may be an index of the rows.
  const indexed = table.width - first > 4 && countsRows(table, first);
  const long = table.width - first < 4 ? undefined : frameAndId(table, first) ??
    (indexed && rowsPerValue(table, first + 1) > 1 && rowsPerValue(table, first + 2) > 1 &&
        table.width - first < 7
      ? frameAndId(table, first + 1)
      : undefined);
  return long === undefined ? wideLayout(table, first) : longLayout(table, ...long);
}

export function headerlessLayout(table: Table, named: NamedColumns): Layout {
  const { frame, time, id, kind } = named;
  const clock = { frame, time: time === undefined ? undefined : { column: time, seconds: 1 } };
  const taken = [frame, time, id, kind].filter((column) => column !== undefined);
  if (named.points === undefined && taken.length === 0) return guess(table);
  const rest = range(0, table.width).filter((column) => !taken.includes(column));
  const fits = id === undefined ? rest.length % 2 === 0 : rest.length === 2;
  if (named.points === undefined && (!fits || rest.length === 0)) {
    throw ambiguous("This table has no header. Name the columns of --x and --y by number too.");
  }
  const points = named.points ?? range(0, rest.length / 2).map((at): Point => ({
    animal: rest.length > 2 ? String(at + 1) : "",
    part: "",
    axes: rest.slice(2 * at, 2 * at + 2),
    unit: null,
  }));
  const name = id === undefined ? "a wide table" : "a long table";
  return { name, points, ...clock, id, kind, notes: [] };
}
