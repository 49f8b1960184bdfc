/** The layout of a table that has a header. */
import { quote } from "../engine/errors.ts";
import { isMissing, isNumeric, roughNumber } from "./cells.ts";
import {
  agree,
  allNames,
  allWhole,
  countsRows,
  isRegular,
  rowsPerValue,
  tellsApart,
  valuesOf,
} from "./column_values.ts";
import { axisIn, type Heading, headingOf, SECONDS_IN } from "./headings.ts";
import { ambiguous, columnName, type Layout, listed, type Point } from "./layout.ts";
import type { NamedColumns } from "./named_columns.ts";
import { findPoints, levelOf } from "./points.ts";
import type { Table } from "./table.ts";

/** DeepLabCut's own default for `pcutoff`. */
const DEEPLABCUT_CUTOFF = 0.6;

const NUMBER = "( ?(id|idx|index|number|num|no|nr|n|count))?";
const ANIMAL = "track|tracker|trajectory|traj|identity|individual|ind|animal|fish|bird|agent|" +
  "subject|object|obj|particle|tag";
/** In each list, a heading that matches an earlier pattern is preferred. */
const FRAME = [`frames?${NUMBER}`, "(time ?)?step|tick", `(image|img|slice|f)${NUMBER}`];
const TIME = ["seconds|secs?", "time", "t", "(elapsed|trial|recording|video) time|elapsed"]
  .concat("time (w?centroid|elapsed)", "time ?stamp|date ?time", "ms|msec|milliseconds");
const ID = new RegExp(`^(ids?|(${ANIMAL})s?${NUMBER}|(track |animal )?name|label)$`);
/** Whole numbers under such a heading may differ between animals, but do not name them. */
const MEASURED =
  /\b(area|size|mass|pixels?|mean|min|max|perim|width|height|w|h|length|angle|score|value|den)\b/;
const INDEX = /^(|index|unnamed 0|row)$/;

type Clock = Pick<Layout, "frame" | "time">;

function find(headings: readonly Heading[], ...patterns: string[]): number | undefined {
  return patterns.map((pattern) => new RegExp(`^(${pattern})$`))
    .map((pattern) => headings.find(({ name }) => pattern.test(name))).find(Boolean)?.column;
}

function findClock(table: Table, free: readonly Heading[], named: NamedColumns, notes: string[]) {
  const frame = named.frame ?? find(free, ...FRAME);
  const column = named.time ?? find(free, ...TIME);
  if (column === undefined || valuesOf(table, column).length === 0) return { frame };
  const { name, unit } = headingOf(table.header[column] ?? "");
  const stated = unit ?? headingOf(`time ${name}`).unit;
  if (stated !== null && Object.hasOwn(SECONDS_IN, stated)) {
    return { frame, time: { column, seconds: SECONDS_IN[stated] } };
  }
  const first = roughNumber(valuesOf(table, column)[0]);
  const unix = ["s", "ms", "µs", "ns"].find((unit) =>
    Math.abs(first * SECONDS_IN[unit] - 2e9) < 1.1e9
  );
  if (stated === null && unix !== undefined) {
    notes.push(`${columnName(table, column)} is taken as Unix time, in ${unix}.`);
    return { frame, time: { column, seconds: SECONDS_IN[unix] } };
  }
  if (stated === null && (named.time !== undefined || !allWhole(table, column))) {
    return { frame, time: { column, seconds: 1 } };
  }
  if (stated === null) {
    notes.push(
      `${columnName(table, column)} has whole numbers and no unit, so it is ` +
        `${frame === undefined ? "taken to count frames" : "passed over"}. If they are seconds, ` +
        "name it with --time.",
    );
  }
  return { frame: frame ?? column };
}

/** The column that tells animals apart, among those that share the values of `within`. */
function findId(table: Table, free: readonly Heading[], within: number[], notes: string[]) {
  const shared = within.length > 0 && rowsPerValue(table, within[0]) > 1.5;
  const fits = ({ column }: Heading) =>
    rowsPerValue(table, column) > 1 && (within.length === 0 || tellsApart(table, column, within));
  const known = free.filter(({ name }) => ID.test(name));
  const guessed = known.length === 0 && shared;
  const fitting = (guessed ? free.filter(({ column }) => allNames(table, column)) : known)
    .filter((heading) =>
      fits(heading) && (!guessed || axisIn(heading) < 0 && !MEASURED.test(heading.name))
    )
    .map(({ column }) => column);
  if (fitting.some((column) => !agree(table, column, fitting[0]))) {
    const names = listed(fitting.map((column) => columnName(table, column)));
    throw ambiguous(`Any of ${names} could tell the animals apart. Name the right one with --id.`);
  }
  if (guessed && fitting.length > 0) {
    notes.push(
      `${columnName(table, fitting[0])} is taken to name the animals. --id overrides that.`,
    );
  }
  return fitting[0] ?? (shared || within.length === 0 ? known[0]?.column : undefined);
}

/** The column that counts frames in a table with a row for each, whatever its heading. */
function findCounter(table: Table, free: readonly Heading[], notes: string[]): Clock {
  const index = free.find(({ name, column }) => INDEX.test(name) && allWhole(table, column));
  if (index !== undefined && rowsPerValue(table, index.column) < 1.5) {
    return { frame: index.column };
  }
  const { column } = free.find(({ column }) => column < 2 && countsRows(table, column)) ?? {};
  if (column === undefined) return {};
  const whole = allWhole(table, column);
  notes.push(
    `${columnName(table, column)} is taken to count ${whole ? "frames" : "seconds"}. ` +
      "--frame or --time overrides that.",
  );
  return whole ? { frame: column } : { time: { column, seconds: 1 } };
}

/** Throws if a table that seems to be one animal's has columns that may tell several apart. */
function checkOneAnimal(table: Table, free: readonly Heading[]): void {
  const suspects = free.filter(({ name, column }) => {
    const rows = rowsPerValue(table, column);
    return rows >= 1.5 && rows < valuesOf(table, column).length &&
      !/^(missing|jumped)$/.test(name) &&
      (allNames(table, column) || isRegular(table, column));
  });
  if (suspects.length === 0) return;
  const names = listed(suspects.map(({ column }) => columnName(table, column)));
  throw ambiguous(
    `Cannot tell what these columns are: ${names}. Name the animals' with --id, and the frames' ` +
      "with --frame or --time. If the file has only one animal, name --x and --y.",
  );
}

/** Throws if columns hold each frame's first instance, its second and so on, with no tracks. */
function checkTracked(points: readonly Point[]): void {
  const untracked = points.filter(({ animal, id }) =>
    /^inst \d+$/.test(animal) && id === undefined
  );
  if (new Set(untracked.map(({ animal }) => animal)).size < 2) return;
  throw ambiguous(
    '"inst0" and "inst1" count the instances in each frame, and need not follow an animal. Export ' +
      'the format "sleap", which has tracks. If they do follow one, name them with --x and --y.',
  );
}

function noPositions({ header }: Table, headings: readonly Heading[]) {
  const degrees = find(headings, ".*\\blat(itude)?\\b.*") !== undefined;
  return ambiguous(
    `Cannot tell which columns are x and y among ${listed(header.filter(Boolean).map(quote))}. ` +
      (degrees ? "Degrees are not lengths, so project them first, as to UTM. " : "") +
      "Name them with --x and --y, and others with --id, --frame and --time.",
  );
}

export function headedLayout(table: Table, named: NamedColumns): Layout {
  const headings = table.header.map(headingOf);
  const notes: string[] = [];
  const taken = new Set([named.frame, named.time, named.id, named.kind]);
  for (const { axes } of named.points ?? []) for (const column of axes) taken.add(column);
  const free = () => headings.filter(({ column }) => !taken.has(column));
  const has = (...names: string[]) => names.every((name) => find(headings, name) !== undefined);

  const deepLabCut = levelOf(table, "bodyparts") !== undefined;
  const sleap = has("frame idx") && (has("track") || table.header.some((it) => /\.x$/.test(it)));
  const trex = table.header.some((cell) => /^X#/i.test(cell)) || has("frame", "missing", "x");
  const own = has("step|tick", "seconds", "kind", "id", "vx|jumped");

  let clock: Clock = findClock(table, free(), named, notes);
  if (deepLabCut && clock.frame === undefined && clock.time === undefined) {
    const labels = table.header.findIndex((cell) => /^coords$/i.test(cell));
    const frame = labels >= 0 ? labels : table.header.findIndex(Boolean);
    if (table.sample.some((cells) => !isNumeric(cells[frame]) && !isMissing(cells[frame]))) {
      throw ambiguous(
        "These are DeepLabCut's labelled images, which are no tracks. Take the CSV file that " +
          "analysing a video writes.",
      );
    }
    const counts = labels >= 0 || axisIn(headings[frame]) < 0;
    if (counts && valuesOf(table, frame).length > 0) clock = { frame };
  }
  taken.add(clock.frame).add(clock.time?.column);
  const predators = ({ name, column }: Heading) =>
    name === "kind" || /^(type|role|class|species)$/.test(name) &&
      valuesOf(table, column).some((value) => /^(prey|predator)$/i.test(value));
  const kind = named.kind ?? free().find(predators)?.column;
  const part = find(free(), "node( name)?|key ?points?|body ?parts?");
  taken.add(kind).add(part);

  const wide = named.points ?? findPoints(table, headings, trex);
  if (wide.length === 0) throw noPositions(table, headings);
  if (sleap && named.points === undefined) checkTracked(wide);
  if (deepLabCut && !levelOf(table, "individuals") && wide.some(({ animal }) => animal !== "")) {
    const names = listed([...new Set(wide.map(({ animal }) => quote(animal)))]);
    if (named.points === undefined) notes.push(`The animals are taken to be ${names}.`);
  }
  const key = clock.frame ?? clock.time?.column;
  const within = key === undefined ? [] : [key, kind, part].filter((it) => it !== undefined);
  // A wide table may have an id too, such as its trial's.
  const isWide = wide.some(({ animal }) => animal !== wide[0].animal) &&
    (named.points !== undefined || key === undefined || rowsPerValue(table, key) < 1.1);
  const id = named.id ?? (own ? find(headings, "id") : sleap ? find(free(), "track") : undefined) ??
    (isWide || deepLabCut ? undefined : findId(table, free(), within, notes));
  const points = named.points ?? (id === undefined ? wide : findPoints(table, headings, true));
  for (const { axes } of points) for (const column of axes) taken.add(column);
  if (key === undefined && id === undefined) clock = findCounter(table, free(), notes);

  if (clock.frame === undefined && clock.time === undefined && id === undefined && !isWide) {
    if (named.points === undefined) checkOneAnimal(table, free());
  }

  if (named.points === undefined && has("x", "y", "w|width", "h|height")) {
    notes.push(
      "x and y are taken as they are. If they are a box's corner, head them left and top, and " +
        "its centre is used.",
    );
  }

  const axes = points[0].axes.length;
  const velocity = ["vx", "vy", "vz"].slice(0, axes).map((name) => find(headings, name));
  const shape = id !== undefined ? "a long table" : isWide ? "a wide table" : "one animal's table";
  const tracker = deepLabCut ? "DeepLabCut" : sleap ? "SLEAP" : trex ? "TRex" : undefined;
  const pixels = (deepLabCut || sleap) && axes === 2;
  return {
    name: own ? "Hoik Arena trajectories" : tracker ?? (points[0].size ? "MOT boxes" : shape),
    points: points.map((point) => ({ ...point, unit: point.unit ?? (pixels ? "px" : null) })),
    ...clock,
    id,
    kind,
    part,
    missing: find(free(), "missing"),
    jumped: find(free(), "jumped"),
    velocity: own && named.points === undefined &&
        velocity.every((it): it is number => it !== undefined && valuesOf(table, it).length > 0)
      ? velocity
      : undefined,
    pose: tracker !== undefined,
    landmarks: deepLabCut || sleap,
    ignoresZero: points[0].size !== undefined,
    cutoff: deepLabCut ? DEEPLABCUT_CUTOFF : undefined,
    notes,
  };
}
