/** The flags that say how to read tracks, for every command that takes some. */
import { join } from "node:path";
import { InputError, quote } from "../../shared/engine/errors.ts";
import { readNumber } from "../../shared/engine/params.ts";
import { plainNumber } from "../../shared/text/numbers.ts";
import {
  COLUMN_ROLES,
  MAX_TRACKS_BYTES,
  readTracks,
  type TrackOptions,
  type Tracks,
} from "../../shared/tracks/mod.ts";
import { isSystemError } from "../disk.ts";
import type { Flag, ParsedArgs } from "./command.ts";
import { readInput } from "./input_file.ts";

export const TRACK_FLAGS = {
  fps: { value: "N", help: "Frames a second. It overrides a column of times." },
  scale: { value: "N", help: "Multiply lengths by N, such as the centimetres in one pixel." },
  frame: { value: "COLUMN", help: "The column of frames, by heading or by number from 1." },
  time: { value: "COLUMN", help: "The column of times, in seconds unless its heading has a unit." },
  id: { value: "COLUMN", help: "The column that tells animals apart." },
  kind: { value: "COLUMN", help: 'The column that says "predator" for a predator.' },
  x: { value: "COLUMNS", help: 'The column of x, or one for each animal, such as "2,4,...".' },
  y: { value: "COLUMNS", help: "Likewise for y." },
  z: { value: "COLUMNS", help: "Likewise for z." },
  part: { value: "NAME", help: 'The body part to use, or the mean of a list or of "all".' },
  likelihood: { value: "P", help: "A less likely point is missing. Default: 0.6 for DeepLabCut." },
  where: { value: "COLUMN=VALUE", help: "Keep only such rows. May be repeated." },
  missing: { value: "N", help: "A position whose x and y are both N is missing." },
  decimal: { value: "MARK", help: 'The decimal mark, "." or ",", if the file leaves it open.' },
  wrap: { value: "WxH[xD]", help: "The size of a world whose opposite edges are joined." },
} as const satisfies Record<string, Flag>;

function readWhere(text: string): [string, string] {
  const [, column, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (column !== undefined) return [column, value];
  throw new InputError(`Cannot read --where ${quote(text)}: expected COLUMN=VALUE.`);
}

function readWrap(text: string): TrackOptions["wrap"] {
  const sides = text.split(/[x×]/i);
  if (sides.length < 2 || sides.length > 3) {
    throw new InputError(`Cannot read --wrap ${quote(text)}: expected a size such as 800x600.`);
  }
  const [width, height, depth] = sides.map((side) =>
    readNumber("--wrap", side, { kind: "number", min: 1e-9, max: 1e9 })
  );
  return { width, height, depth };
}

export function trackOptions(given: ParsedArgs): TrackOptions {
  const number = (name: string, min: number, max: number) =>
    given.has(name)
      ? readNumber(`--${name}`, plainNumber(given.text(name)!), { kind: "number", min, max })
      : undefined;
  const decimal = given.text("decimal");
  if (decimal !== undefined && decimal !== "." && decimal !== ",") {
    throw new InputError(`Cannot set "--decimal" to ${quote(decimal)}: expected "." or ",".`);
  }
  return {
    fps: number("fps", 1e-6, 1e6),
    scale: number("scale", 1e-9, 1e9),
    columns: Object.fromEntries(COLUMN_ROLES.map((role) => [role, given.text(role)])),
    part: given.text("part"),
    likelihood: number("likelihood", 0, 100),
    where: Object.fromEntries(given.all("where").map(readWhere)),
    missing: number("missing", -1e30, 1e30),
    decimal,
    wrap: given.has("wrap") ? readWrap(given.text("wrap")!) : undefined,
  };
}

/** The tables in a folder, or else the path itself. */
function filesAt(path: string): string[] {
  let names: string[];
  try {
    names = [...Deno.readDirSync(path)].map(({ name }) => name);
  } catch (error) {
    if (isSystemError(error)) return [path];
    throw error;
  }
  const tables = names.filter((name) => /^[^.].*\.[ct]sv$/i.test(name)).sort();
  if (tables.length > 0) return tables.map((name) => join(path, name));
  throw new InputError(`${path}: This folder has no CSV file. Export the tracks as CSV.`);
}

/** Reads the tracks in some files or folders, as the flags say. */
export function loadTracks(paths: readonly string[], given: ParsedArgs): Tracks {
  const options = trackOptions(given);
  const all = paths.flatMap(filesAt);
  if (all.length === 1) {
    return readInput(all[0], MAX_TRACKS_BYTES, (bytes) => readTracks(bytes, options));
  }
  const files = [];
  let size = 0;
  for (const name of all) {
    const bytes = readInput(name, MAX_TRACKS_BYTES, (bytes) => bytes.slice());
    files.push({ name, bytes });
    // Past the limit, the reader refuses what it has been given.
    if ((size += bytes.length) > MAX_TRACKS_BYTES) break;
  }
  return readTracks(files, options);
}
