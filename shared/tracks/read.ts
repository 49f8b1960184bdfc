import { readCsv } from "../csv/read.ts";
import { InputError } from "../engine/errors.ts";
import { decodeText } from "../text/decode.ts";
import { assemble } from "./assemble.ts";
import { Sightings } from "./sightings.ts";
import type { TrackFile, TrackOptions, Tracks } from "./tracks.ts";

/** Reads a tracker's table, or several of the same frames. Throws an `InputError`. */
export function readTracks(
  input: Uint8Array | readonly TrackFile[],
  options: TrackOptions = {},
): Tracks {
  const seen = new Sightings();
  let [numbered, dimensions]: [boolean, 2 | 3] = [true, 2];
  for (
    const { name, bytes } of input instanceof Uint8Array ? [{ name: "", bytes: input }] : input
  ) {
    const table = readCsv(decodeText(bytes), (cell) => /^(pos_)?[xy]\d*$/i.test(cell));
    if (table === null) throw new InputError("Cannot find the columns x and y.");
    const names = table.header.cells.map((cell) => cell.toLowerCase().replace("pos_", ""));
    const find = (...choices: string[]) => names.findIndex((cell) => choices.includes(cell));
    const [frame, time] = [find("frame", "step"), find("seconds", "time")];
    const [id, kind] = [find("id"), find("kind")];
    const keys = names.filter((cell) => /^x\d*$/.test(cell)).map((cell) => cell.slice(1));
    numbered = frame >= 0 || time < 0;
    dimensions = names.includes(`z${keys[0]}`) ? 3 : 2;
    const axes = keys.map((key) => [..."xyz".slice(0, dimensions)].map((axis) => find(axis + key)));
    for (const [row, { line, cells }] of table.records.entries()) {
      const at = seen.frameOf(Number(cells[frame] ?? cells[time] ?? row), Number(cells[time]));
      for (const [body, key] of keys.entries()) {
        const position = axes[body].map((column) => parseFloat(cells[column]));
        if (!position.every(Number.isFinite)) continue;
        const sort = cells[kind] === "predator" ? "predator" : "prey";
        seen.add(at, seen.animalOf(cells[id] ?? name + key, sort), line, position);
      }
    }
  }
  return assemble(
    seen,
    { layout: "a table", dimensions, lengthUnit: null, numbered, notes: [] },
    options,
  );
}
