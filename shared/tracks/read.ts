import { InputError, quote } from "../engine/errors.ts";
import { assemble, type Reading } from "./assemble.ts";
import { textOf } from "./file_text.ts";
import { headedLayout } from "./headed.ts";
import { headerlessLayout } from "./headerless.ts";
import { ambiguous } from "./layout.ts";
import { namedColumns } from "./named_columns.ts";
import { chooseBodies } from "./parts.ts";
import { RowReader } from "./row_reader.ts";
import { Sightings } from "./sightings.ts";
import { findTable } from "./table.ts";
import { MAX_TRACKS_BYTES, type TrackFile, type TrackOptions, type Tracks } from "./tracks.ts";

/** Files may each have notes of their own. No more than these are kept. */
const MOST_NOTES = 20;

function checkOptions({ fps, scale, wrap, likelihood, missing }: TrackOptions): void {
  const sides = {
    "wrap's width": wrap?.width,
    "wrap's height": wrap?.height,
    "wrap's depth": wrap?.depth || undefined,
  };
  for (const [name, value] of Object.entries({ fps, scale, ...sides })) {
    if (value === undefined || (typeof value === "number" && value >= 1e-9 && value <= 1e9)) {
      continue;
    }
    const message = `Cannot set ${name} to ${quote(value)}: expected a number from 1e-9 to 1e9.`;
    throw new InputError(message, "out_of_range");
  }
  for (const [name, value] of Object.entries({ likelihood, missing })) {
    if (value === undefined || Number.isFinite(value)) continue;
    throw new InputError(`Cannot set ${name} to ${quote(value)}: expected a number.`);
  }
}

function readFile({ name, bytes }: TrackFile, options: TrackOptions, seen: Sightings): Reading {
  const table = findTable(textOf(bytes));
  const named = namedColumns(table, options.columns);
  const layout = (table.header.length > 0 ? headedLayout : headerlessLayout)(table, named);
  const chosen = chooseBodies(table, layout, options);
  const points = chosen.bodies.flat();
  const [{ axes, unit }] = points;
  if (points.some((point) => point.axes.length !== axes.length || point.unit !== unit)) {
    throw ambiguous(
      "The positions differ in their unit, or in having a z. Name the columns to use with --x, " +
        "--y and --z.",
    );
  }
  if (options.likelihood !== undefined && points.some((it) => it.likelihood === undefined)) {
    throw new InputError("Cannot apply --likelihood: the positions have no column for it.");
  }
  const notes = new RowReader(table, layout, chosen, options, seen, name).read();
  if (layout.velocity !== undefined && options.wrap === undefined) {
    notes.push("If the model's world wraps, distances are right only with its size in --wrap.");
  }
  return {
    layout: layout.name,
    dimensions: axes.length as 2 | 3,
    lengthUnit: unit,
    numbered: layout.frame !== undefined || layout.time === undefined,
    notes: [...layout.notes, ...chosen.notes, ...notes],
  };
}

/** Throws if TRex's files, which it names VIDEO_id0.csv and so on, are of several videos. */
function checkOneVideo(files: readonly TrackFile[]): void {
  const videos = files.flatMap(({ name }) => /^(.+)_(?:id|fish)\d+\.csv$/i.exec(name)?.[1] ?? []);
  const other = videos.find((video) => video !== videos[0]);
  if (other === undefined) return;
  throw ambiguous(
    `These files are of several videos, such as ${quote(videos[0])} and ${quote(other)}, whose ` +
      "animals never met. Choose the files of one.",
  );
}

/** Reads one of several files. Throws an `InputError` that names it. */
function readAmong(file: TrackFile, options: TrackOptions, seen: Sightings, first?: Reading) {
  try {
    const reading = readFile(file, options, seen);
    const alike = (["dimensions", "lengthUnit", "numbered"] as const)
      .every((fact) => reading[fact] === (first ?? reading)[fact]);
    if (alike) return reading;
    throw new InputError("Its dimensions, unit or way of counting time are not the first file's.");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${file.name}: ${error.message}`, error.reason);
  }
}

/**
 * Reads a tracker's table, or several that hold the same frames. docs/reference/tracks.md lists the
 * layouts. Throws an `InputError` that says what to do, for a file that is ambiguous or no table.
 *
 * @example
 * const tracks = readTracks(await readFile("school.csv"), { fps: 25 });
 * const { polarization } = measureTracks(tracks).measures;
 */
export function readTracks(
  input: Uint8Array | readonly TrackFile[],
  options: TrackOptions = {},
): Tracks {
  checkOptions(options);
  const files = input instanceof Uint8Array ? [{ name: "", bytes: input }] : input;
  if (files.reduce((sum, { bytes }) => sum + bytes.length, 0) > MAX_TRACKS_BYTES) {
    const message = `The tracks are larger than the limit of ${MAX_TRACKS_BYTES >> 20} MiB.`;
    throw new InputError(message, "too_large");
  }
  const seen = new Sightings();
  const readings: Reading[] = [];
  for (const file of files) {
    readings.push(
      files.length === 1
        ? readFile({ ...file, name: "" }, options, seen)
        : readAmong(file, options, seen, readings[0]),
    );
  }
  const notes = [...new Set(readings.flatMap(({ notes }) => notes))].slice(0, MOST_NOTES);
  if (readings[0]?.layout === "TRex") checkOneVideo(files);
  else if (files.length > 1) {
    notes.push(
      `The ${files.length} files are taken as one film. Measure separate trials one by one.`,
    );
  }
  if (seen.frame.length === 0) {
    throw new InputError(["Every position is missing.", ...notes].join(" "), "not_tracks");
  }
  return assemble(seen, { ...readings[0], notes }, options);
}
