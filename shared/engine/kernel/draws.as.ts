/** Keyed random draws for four agents at once. `draws.ts` defines them. */
import { plus, splat } from "./lanes.as.ts";
import { KEY } from "./layout.ts";

function mix(bits: v128): v128 {
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x85ebca6b));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

function extendKeys(keys: v128, words: v128): v128 {
  return mix(i32x4.add(mix(i32x4.add(keys, i32x4.splat(0x9e3779b9))), words));
}

/** The keys of four agents in this step. */
export function keysOf(ids: v128): v128 {
  return extendKeys(splat(KEY), ids);
}

/** Draw number `index` of each key, in [0, 1). */
export function uniforms(keys: v128, index: i32): v128 {
  const bits = i32x4.shr_u(extendKeys(keys, i32x4.splat(index)), 8);
  return f32x4.mul(f32x4.convert_i32x4_s(bits), f32x4.splat(1.0 / 16777216));
}

/** The length of a pair of standard normal draws, from draw number `index` of each key. */
export function normalLengths(keys: v128, index: i32): v128 {
  const logs = logarithms(f32x4.sub(f32x4.splat(1), uniforms(keys, index)));
  return f32x4.sqrt(f32x4.mul(f32x4.splat(-2), logs));
}

/** One step of Horner's rule. */
function term(coefficient: f32, x: v128, higher: v128): v128 {
  return plus(f32x4.splat(coefficient), x, higher);
}

/** The sines of angles given in whole turns, to about 2e-7. */
export function sines(turns: v128): v128 {
  const rest = f32x4.sub(turns, f32x4.nearest(turns));
  const size = f32x4.abs(rest);
  const acute = f32x4.pmin(size, f32x4.sub(f32x4.splat(0.5), size));
  const angle = f32x4.mul(acute, f32x4.splat(6.283185307179586));
  const square = f32x4.mul(angle, angle);
  let sum = term(1.0 / 362880, square, f32x4.splat(-1.0 / 39916800));
  sum = term(1.0 / 120, square, term(-1.0 / 5040, square, sum));
  sum = term(1, square, term(-1.0 / 6, square, sum));
  return v128.xor(f32x4.mul(angle, sum), v128.xor(rest, size));
}

export function cosines(turns: v128): v128 {
  return sines(f32x4.add(turns, f32x4.splat(0.25)));
}

/** The natural logarithms of positive numbers. */
function logarithms(values: v128): v128 {
  // Counting from the bits of √½ splits a value into a power of two and a factor from √½ to √2.
  const twos = i32x4.shr_s(i32x4.sub(values, i32x4.splat(0x3f3504f3)), 23);
  const nearOne = i32x4.sub(values, i32x4.shl(twos, 23));
  const one = f32x4.splat(1);
  const ratio = f32x4.div(f32x4.sub(nearOne, one), f32x4.add(nearOne, one));
  const square = f32x4.mul(ratio, ratio);
  let sum = term(2.0 / 5, square, term(2.0 / 7, square, f32x4.splat(2.0 / 9)));
  sum = term(2, square, term(2.0 / 3, square, sum));
  return plus(f32x4.mul(ratio, sum), f32x4.splat(0.6931471805599453), f32x4.convert_i32x4_s(twos));
}
