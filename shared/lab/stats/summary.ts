import { mean as meanOf, quantile as quantileOf, sampleVariance } from "simple-statistics";
import type { Estimate } from "../findings.ts";
import { bounded, type Bounds, UNBOUNDED } from "./bounds.ts";
import { studentQuantile } from "./student.ts";

/** A figure as it is stored: null unless it is a finite number. */
export function finite(value: number | null | undefined): number | null {
  return Number.isFinite(value) ? value! : null;
}

/** The finite numbers among some values. */
export function present(values: readonly unknown[]): number[] {
  return values.filter(Number.isFinite) as number[];
}

export function mean(values: readonly number[]): number {
  return values.length === 0 ? NaN : meanOf(values as number[]);
}

/** The sample variance, which divides by n - 1. */
export function variance(values: readonly number[]): number {
  return values.length < 2 ? NaN : sampleVariance(values as number[]);
}

/** The sample standard deviation. */
export function sd(values: readonly number[]): number {
  return Math.sqrt(variance(values));
}

/** Interpolates between the sorted values, as R and NumPy do by default. */
export function quantile(values: readonly number[], share: number): number {
  return values.length === 0 ? NaN : quantileOf(values as number[], share);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** The mean with Student's 95% interval, within the bounds. Missing values are left out. */
export function meanEstimate(
  values: readonly (number | null)[],
  bounds: Bounds = UNBOUNDED,
): Estimate {
  const known = present(values);
  const value = mean(known);
  if (known.length < 2) return { value: finite(value) };
  const error = studentQuantile(0.975, known.length - 1) * sd(known) / Math.sqrt(known.length);
  return bounded({ value, low: value - error, high: value + error }, bounds, known);
}
