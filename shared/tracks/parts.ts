/** Chooses the points that stand for each animal. */
import { InputError, quote } from "../engine/errors.ts";
import { roughNumber } from "./cells.ts";
import { valuesOf } from "./column_values.ts";
import { wordsOf } from "./headings.ts";
import { ambiguous, type Layout, listed, type Point } from "./layout.ts";
import { BODY_WORD } from "./points.ts";
import type { Table } from "./table.ts";
import type { TrackOptions } from "./tracks.ts";

/** The best first. In TRex, plain X and Y are the head. */
const CENTRES = ["wcentroid", "", "centroid", "center", "centre", "c", "pcentroid", "bodycenter"]
  .concat("bodycentre", "midbody", "body", "thorax");

/** A part whose range is less than this share of the widest is a mark on the arena. */
const STILL = 0.05;

export interface Bodies {
  /** For each animal in a row, the points whose mean is its position. */
  readonly bodies: readonly (readonly Point[])[];
  /** The body part whose rows count, if a column names them. */
  readonly rowsOf?: string;
  readonly notes: readonly string[];
}

const fold = (name: string): string => wordsOf(name).join("");

function askedParts(parts: readonly string[], asked: string): string[] {
  if (asked === "all" && !parts.includes(asked)) return [...parts];
  return asked.split(",").map((name) => {
    const part = parts.find((it) => fold(it) === fold(name)) ??
      (fold(name) === "head" && parts.includes("wcentroid") ? parts.find((it) => !it) : undefined);
    if (part !== undefined) return part;
    const names = parts.filter(Boolean).map(quote);
    throw new InputError(
      `Cannot find the body part ${quote(name)}: ` +
        (names.length > 0 ? `expected "all" or some of ${listed(names)}.` : "this file has none."),
      "unknown_part",
    );
  });
}

/** Where each part is seen in the first rows, as lists of x and of y. */
function sightingsOf(table: Table, layout: Layout, parts: readonly string[], cutoff: number) {
  const seen = new Map(parts.map((part) => [part, [[], []] as number[][]]));
  for (const cells of table.sample) {
    for (const { part, axes, likelihood = -1 } of layout.points) {
      const place = axes.slice(0, 2).map((column) => roughNumber(cells[column]));
      if (!place.every(Number.isFinite) || roughNumber(cells[likelihood]) < cutoff) continue;
      const lists = seen.get(layout.part === undefined ? part : cells[layout.part]);
      lists?.forEach((list, axis) => list.push(place[axis]));
    }
  }
  return seen;
}

/** From the first decile to the last, so that a few false finds do not widen it. */
function rangeOf(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort(), tail = Math.floor(values.length / 10);
  return values.length === 0 ? 0 : sorted[values.length - 1 - tail] - sorted[tail];
}

/** The parts that move, with the one seen most often first, whatever the order of the columns. */
function candidates(table: Table, layout: Layout, parts: readonly string[], cutoff: number) {
  const found = [...sightingsOf(table, layout, parts.toSorted(), cutoff)].map(([part, [x, y]]) => (
    { part, count: x.length, range: Math.hypot(rangeOf(x), rangeOf(y)) }
  ));
  const widest = found.reduce((most, { range }) => Math.max(most, range), 0);
  return found.filter(({ range }) => !layout.landmarks || range >= STILL * widest)
    .sort((a, b) => b.count - a.count).map(({ part }) => part);
}

/**
 * One part stands for an animal unless the caller asks for a mean, because a mean of whichever
 * parts are seen would move when one is lost.
 */
export function chooseBodies(table: Table, layout: Layout, options: TrackOptions): Bodies {
  const animals = [...Map.groupBy(layout.points, ({ animal }) => animal).values()];
  const inRows = layout.part !== undefined;
  const parts = [
    ...new Set(inRows ? valuesOf(table, layout.part!) : layout.points.map(({ part }) => part)),
  ];
  const single = inRows ? parts.length < 2 : animals.every(({ length }) => length === 1);
  if (single && options.part === undefined) return { bodies: animals, notes: [] };

  const others = listed(parts.map((part) => part === "" ? "plain x and y" : quote(part)));
  const moving = candidates(table, layout, parts, options.likelihood ?? layout.cutoff ?? -Infinity);
  const centre = CENTRES.map((name) => moving.find((part) => fold(part) === name))
    .find((part) => part !== undefined);
  const pose = layout.pose || inRows ||
    parts.every((part) => wordsOf(part).some((word) => BODY_WORD.test(word)));
  const box = parts.toSorted().join() === "max,min";
  if (options.part === undefined && centre === undefined && !pose && !box) {
    throw ambiguous(
      `Any of ${others} could be an animal's position. Choose one with --part NAME, or the mean ` +
        "of several with --part NAME,NAME. Or name the columns with --x and --y.",
    );
  }
  const chosen = options.part !== undefined
    ? askedParts(parts, options.part)
    : box
    ? parts
    : [centre ?? moving[0]];
  const notes = options.part !== undefined || box ? [] : [
    `Of ${others}, the position is ${chosen[0] === "" ? "the plain one" : quote(chosen[0])}. ` +
    "--part chooses another.",
  ];
  if (inRows) {
    if (chosen.length === 1) return { bodies: animals, rowsOf: chosen[0], notes };
    throw new InputError("This file has a row for each body part, so --part takes only one.");
  }
  const bodies = animals.map((points) => points.filter(({ part }) => chosen.includes(part)));
  const lacking = animals.find((_, at) => bodies[at].length === 0);
  if (lacking === undefined) return { bodies, notes };
  throw ambiguous(
    `The animal ${quote(lacking[0].animal)} has no part ${quote(chosen[0])}. Choose one that all ` +
      "have with --part, or name the columns with --x and --y.",
  );
}
