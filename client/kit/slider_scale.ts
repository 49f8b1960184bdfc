import type { NumberSpec } from "../../shared/engine/params.ts";

/** A slider's positions run from 0 to this. */
export const NOTCHES = 200;

type Range = Pick<NumberSpec, "kind" | "default" | "min" | "max">;

/** Bends the scale so that a default near the bottom of a wide range sits in the middle. */
function bend({ default: usual, min, max }: Range): number {
  const share = (usual - min) / (max - min);
  return share > 0 && share < 0.5 ? Math.log2(1 / share) : 1;
}

/** The value at a slider's position, rounded for people. */
export function valueAt(range: Range, notch: number): number {
  const { min, max } = range;
  if (notch >= NOTCHES) return max;
  const exact = min + (max - min) * (notch / NOTCHES) ** bend(range);
  const rounded = range.kind === "integer" ? Math.round(exact) : Number(exact.toPrecision(3));
  return Math.min(max, Math.max(min, rounded));
}

/** The slider position nearest to a value. */
export function notchOf(range: Range, value: number): number {
  const share = (value - range.min) / (range.max - range.min || 1);
  return Math.round(NOTCHES * share ** (1 / bend(range)));
}
