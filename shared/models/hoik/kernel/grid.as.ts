import { STARTS } from "../../../engine/kernel/layout.ts";
import { real, word } from "../../../engine/kernel/lanes.as.ts";
import { COLUMNS, RESULT_WORDS, RESULTS, SCALE } from "./layout.ts";

/** The column or strip that holds a position, among `count`. */
export function bandOf(position: f32, count: i32): i32 {
  return min(count - 1, max(0, i32(position * real(SCALE))));
}

/** `bandOf` for four positions, where `last` is the count less one. */
export function bandsOf(positions: v128, last: v128): v128 {
  const cells = f32x4.mul(positions, f32x4.splat(real(SCALE)));
  const clamped = f32x4.pmin(f32x4.pmax(f32x4.splat(0), cells), last);
  // Adding 2^23 leaves a whole number in the low bits, and is quicker than a checked conversion.
  const shift = f32x4.splat(8388608);
  return i32x4.sub(f32x4.add(f32x4.floor(clamped), shift), shift);
}

/** The byte offset of the first prey in a cell. A column past the last gives the strip's end. */
export function cellStart(strip: i32, column: i32): i32 {
  return load<i32>(word(STARTS) + ((strip * word(COLUMNS) + column) << 2)) << 2;
}

export function report(strip: i32, slot: i32, value: f32): void {
  store<f32>(word(RESULTS) + ((strip * RESULT_WORDS + slot) << 2), value);
}
