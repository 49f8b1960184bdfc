/** The header, the agents' arrays, and small operations on four floats at once. */
import { CURRENT, DRAFT, STRIDE } from "./layout.ts";

/** The header word with this index. */
export function word(index: i32): i32 {
  return load<i32>(index << 2);
}

/** The header word with this index, as a float. */
export function real(index: i32): f32 {
  return load<f32>(index << 2);
}

/** The header word with this index, in every lane. */
export function splat(index: i32): v128 {
  return v128.load32_splat(index << 2);
}

/** The address of one field of the agents as they stand. */
export function current(field: i32): i32 {
  return word(CURRENT) + field * word(STRIDE);
}

/** The address of one field of the agents as the step leaves them. */
export function draft(field: i32): i32 {
  return word(DRAFT) + field * word(STRIDE);
}

export function squares(dx: v128, dy: v128): v128 {
  return f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
}

/** `base` + `weight` × `values`, rounded twice, as on every processor. */
export function plus(base: v128, weight: v128, values: v128): v128 {
  return f32x4.add(base, f32x4.mul(weight, values));
}

/** The length of the shortest image of a difference between two points of a periodic axis. */
export function folded(difference: v128, period: v128): v128 {
  const direct = f32x4.abs(difference);
  return f32x4.pmin(direct, f32x4.sub(period, direct));
}

/** All ones in the lanes that hold one of the agents from byte offset `at` up to `end`. */
export function liveLanes(at: i32, end: i32): v128 {
  return i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(end - at));
}

export function sumLanes(values: v128): f32 {
  return f32x4.extract_lane(values, 0) + f32x4.extract_lane(values, 1) +
    f32x4.extract_lane(values, 2) + f32x4.extract_lane(values, 3);
}
