/** The MOTChallenge layouts: frame, id, left, top, width, height, and up to four more columns. */
import { roughNumber } from "./cells.ts";
import { allWhole, valuesOf } from "./column_values.ts";
import { type Layout, listed } from "./layout.ts";
import type { Table } from "./table.ts";

const [FRAME, ID, LEFT, TOP, WIDTH, HEIGHT, CONFIDENCE, CLASS] = [0, 1, 2, 3, 4, 5, 6, 7];
const WORLD = [7, 8, 9];

function every(table: Table, columns: number[], test: (value: number) => boolean): boolean {
  return columns.every((at) => valuesOf(table, at).every((text) => test(roughNumber(text))));
}

const unset = (table: Table, columns: number[]) => every(table, columns, (value) => value === -1);
const hasBoxes = (table: Table) => every(table, [WIDTH, HEIGHT], (size) => size >= 0);

/** Whether the columns after the box mark a table as MOT, however its frames and ids run. */
export function endsAsMot(table: Table): boolean {
  const shares = (...columns: number[]) => every(table, columns, (value) => Math.abs(value) <= 1);
  const marked = table.width === 10
    ? unset(table, WORLD.slice(1)) && (unset(table, [CLASS]) || shares(CONFIDENCE))
    : table.width === 9 && shares(CONFIDENCE, 8) && !shares(WIDTH, HEIGHT) &&
      allWhole(table, CLASS);
  return marked && allWhole(table, FRAME) && allWhole(table, ID) && hasBoxes(table);
}

/** Says how to keep one class, if the boxes that count are of several. */
function classNotes(table: Table): string[] {
  if (table.width <= CLASS || !allWhole(table, CLASS)) return [];
  if (table.width === 10 && !unset(table, [WORLD[1]])) return [];
  const counted = table.sample.filter((cells) => roughNumber(cells[CONFIDENCE]) !== 0);
  const classes = [...new Set(counted.map((cells) => cells[CLASS]))];
  return classes.length < 2 ? [] : [
    `Boxes of the classes ${listed(classes)} all count as animals. ` +
    `--where ${CLASS + 1}=${classes[0]} keeps one class.`,
  ];
}

/** The layout of a table that starts with frames and ids, if the rest is as MOT has it. */
export function motLayout(table: Table): Layout | undefined {
  const { width } = table;
  if (width <= HEIGHT || width > 10 || !allWhole(table, FRAME)) return undefined;
  const likelihood = width > CONFIDENCE ? CONFIDENCE : undefined;
  const point = { animal: "", part: "", likelihood };
  // Among detections, which have no ids, 0 is a score like any other.
  const layout = { frame: FRAME, id: ID, ignoresZero: !unset(table, [ID]) };
  if (width === 10 && unset(table, [LEFT, TOP, WIDTH, HEIGHT])) {
    const notes = ["The boxes are -1, so the positions are the world coordinates."];
    return { ...layout, name: "MOT", points: [{ ...point, axes: WORLD, unit: null }], notes };
  }
  if (!hasBoxes(table)) return undefined;
  const points = [{ ...point, axes: [LEFT, TOP], size: [WIDTH, HEIGHT], unit: "px" }];
  const notes = width > 8
    ? classNotes(table)
    : ["With no header, the columns are taken as frame, id, left, top, width, height."];
  return { ...layout, name: "MOT boxes", points, notes };
}
