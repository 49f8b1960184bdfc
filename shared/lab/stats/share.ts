import { exp, log } from "../../engine/math.ts";
import type { Estimate } from "../findings.ts";

/** The chance of at least `hits` successes in some trials, for a share between 0 and 1. */
function upperTail(hits: number, trials: number, share: number): number {
  let sum = 0;
  for (let count = trials, logTerm = trials * log(share); count >= hits; count--) {
    sum += exp(logTerm);
    if (count > 0) logTerm += log(count / (trials - count + 1) * (1 - share) / share);
  }
  return sum;
}

/** The share at which so many successes or more have a chance of 2.5%. */
function lowerLimit(hits: number, trials: number): number {
  if (hits === 0) return 0;
  let [low, high] = [0, 1];
  for (let halvings = 0; halvings < 50; halvings++) {
    const middle = (low + high) / 2;
    if (upperTail(hits, trials, middle) < 0.025) low = middle;
    else high = middle;
  }
  return low;
}

/** The share of independent trials that succeed, with Clopper and Pearson's exact 95% interval. */
export function shareEstimate(hits: number, trials: number): Estimate {
  if (trials === 0) return { value: null };
  const [low, high] = [lowerLimit(hits, trials), 1 - lowerLimit(trials - hits, trials)];
  return { value: hits / trials, low, high };
}
