/** The operations that every rule comes down to, and what each gives. */
import { extendKey, keyedUniform } from "../../../engine/random.ts";

/** A single-precision number, a truth (1 or 0), or a 32-bit integer. */
export type NodeType = "real" | "mask" | "int";

type Apply = (a: number, b: number, c: number, d: number) => number;

const { fround } = Math;
const bits = new DataView(new ArrayBuffer(4));

/** The nearest whole number, and the even one on a tie. */
function nearest(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** A real result is then rounded to single precision. No result depends on the sign of a zero. */
export const OPERATIONS = {
  add: ["real", (a, b) => a + b],
  sub: ["real", (a, b) => a - b],
  mul: ["real", (a, b) => a * b],
  /** Its result is used only where the divisor is not zero. */
  div: ["real", (a, b) => a / b],
  quotient: ["real", (a, b) => b === 0 ? 0 : a / b],
  neg: ["real", (a) => -a],
  abs: ["real", Math.abs],
  sqrt: ["real", Math.sqrt],
  floor: ["real", Math.floor],
  nearest: ["real", nearest],
  /** Both give the first operand if either is not a number. */
  min: ["real", (a, b) => b < a ? b : a],
  max: ["real", (a, b) => a < b ? b : a],
  /** For a whole number from -126 to 127. */
  powerOfTwo: ["real", (power) => (bits.setInt32(0, (power + 127) << 23), bits.getFloat32(0))],
  /** The binary exponent of a positive number. */
  exponent: ["real", (a) => (bits.setFloat32(0, a), (bits.getInt32(0) >> 23) - 127)],
  /** From one point to another along an axis. Unlike `sub`, it is never simplified. */
  offset: ["real", (to, from) => to - from],
  /** The same from the nearest image of `from`, along an axis that wraps. */
  image: ["real", (to, from, period, inverse) => {
    const laps = nearest(fround(fround(to - from) * inverse));
    return to - fround(from + fround(period * laps));
  }],
  toReal: ["real", (a) => a],
  /** The draw in [0, 1) that belongs to a key. */
  uniform: ["real", keyedUniform],
  lt: ["mask", (a, b) => +(a < b)],
  le: ["mask", (a, b) => +(a <= b)],
  eq: ["mask", (a, b) => +(a === b)],
  /** Whether two integers are equal. */
  same: ["mask", (a, b) => +(a === b)],
  and: ["mask", (a, b) => a & b],
  or: ["mask", (a, b) => a | b],
  not: ["mask", (a) => 1 - a],
  hash: ["int", extendKey],
  /** For a whole number from 0 to 2^22. */
  toInt: ["int", (a) => a],
} as const satisfies Record<string, readonly [NodeType, Apply]>;

export type Operation = keyof typeof OPERATIONS;

export function apply(operation: Operation, a: number, b: number, c: number, d: number): number {
  return (OPERATIONS[operation][1] as Apply)(a, b, c, d);
}
