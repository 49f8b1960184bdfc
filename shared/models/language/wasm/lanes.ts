/** Each operation of the graph, for four agents at once. `OPERATIONS` defines the results. */
import type { Operation } from "../ir/operations.ts";
import { type Code, f32x4, i32x4, int, v128 } from "./assembler.ts";

/** What the operations need from the procedure that they are in. */
export interface Scratchpad {
  /** A constant, which is set up once and outside any loop. */
  real(value: number): Code;
  whole(value: number): Code;
  /** Works out a value once, for code that uses it several times. */
  with(value: Code, use: (value: Code) => Code): Code;
}

/** Adding this leaves a whole number in the low bits, and is quicker than a checked conversion. */
const SHIFT = 1.5 * 2 ** 23;

/** For whole numbers of a size up to 2^22. */
export function toInt(pad: Scratchpad, value: Code): Code {
  return i32x4.sub(f32x4.add(value, pad.real(SHIFT)), pad.real(SHIFT));
}

function mix(pad: Scratchpad, bits: Code): Code {
  const fold = (bits: Code, by: number) =>
    pad.with(bits, (bits) => i32x4.xor(bits, i32x4.shrUnsigned(bits, int(by))));
  const first = i32x4.mul(fold(bits, 16), pad.whole(0x85ebca6b));
  return fold(i32x4.mul(fold(first, 13), pad.whole(0xc2b2ae35)), 16);
}

type Lanes = (pad: Scratchpad, ...operands: Code[]) => Code;

function plain(instruction: (...operands: Code[]) => Code): Lanes {
  return (_, ...operands) => instruction(...operands);
}

export const LANES: Readonly<Record<Operation, Lanes>> = {
  add: plain(f32x4.add),
  sub: plain(f32x4.sub),
  mul: plain(f32x4.mul),
  div: plain(f32x4.div),
  quotient: (pad, a, b) => v128.and(f32x4.div(a, b), f32x4.ne(b, pad.real(0))),
  neg: plain(f32x4.neg),
  abs: plain(f32x4.abs),
  sqrt: plain(f32x4.sqrt),
  floor: plain(f32x4.floor),
  nearest: plain(f32x4.nearest),
  min: plain(f32x4.min),
  max: plain(f32x4.max),
  powerOfTwo: (pad, power) => i32x4.shl(i32x4.add(toInt(pad, power), pad.whole(127)), int(23)),
  exponent: (pad, a) => f32x4.fromInt(i32x4.sub(i32x4.shr(a, int(23)), pad.whole(127))),
  offset: plain(f32x4.sub),
  image: (_, to, from, period, inverse) => {
    const laps = f32x4.nearest(f32x4.mul(f32x4.sub(to, from), inverse));
    return f32x4.sub(to, f32x4.add(from, f32x4.mul(period, laps)));
  },
  toReal: plain(f32x4.fromInt),
  uniform: (pad, key) =>
    f32x4.mul(f32x4.fromInt(i32x4.shrUnsigned(key, int(8))), pad.real(2 ** -24)),
  lt: plain(f32x4.lt),
  le: plain(f32x4.le),
  eq: plain(f32x4.eq),
  same: plain(i32x4.eq),
  and: plain(v128.and),
  or: plain(v128.or),
  not: plain(v128.not),
  hash: (pad, key, word) =>
    mix(pad, i32x4.add(mix(pad, i32x4.add(key, pad.whole(0x9e3779b9))), word)),
  toInt,
};
