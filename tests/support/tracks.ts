import { readTracks } from "../../shared/tracks/mod.ts";

export const FRAMES = [0, 1, 2, 3, 4, 5];
export const ANIMALS = [0, 1, 2];
/** Three animals 40 apart, which each move (3, 4) in a frame. */
export const place = (frame, animal) => [100.5 + 40 * animal + 3 * frame, 20.25 + 4 * frame];

export const encode = (text) => new TextEncoder().encode(text);
export const read = (text, options = {}) => readTracks(encode(text), options);
const lines = (header, rows) => [...header ? [header] : [], ...rows, ""].join("\n");

/** A table with a row for each animal in each frame. */
export const long = (header, row = (frame, animal, at) => [frame, animal, at]) =>
  lines(header, FRAMES.flatMap((f) => ANIMALS.map((a) => row(f, a, place(f, a)).join())));

/** A table with a row for each frame. */
export const wide = (header, lead = (frame) => [frame], cells = (at, _frame, _animal) => at) =>
  lines(header, FRAMES.map((f) => [...lead(f), ...ANIMALS.map((a) => cells(place(f, a), f, a))]));
