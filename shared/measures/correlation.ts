import { mix } from "../engine/random.ts";
import type { Points } from "./points.ts";

/** The most points whose pairs are taken. */
export const CORRELATION_SAMPLE = 256;
const MOST_BINS = 32;
/** Fluctuations below this share of the speed are rounding. */
const LEAST_FLUCTUATION = 1e-9;

/** The points with a known velocity, or those of them whose ids have the lowest hashes. */
function sample({ count, id, vx }: Points): number[] {
  const hash = (point: number) => mix(id[point]) >>> 0;
  // Doubling a threshold finds the lowest hashes with no sort of them all.
  for (let share = 2 * CORRELATION_SAMPLE / count;; share *= 2) {
    const chosen: number[] = [];
    for (let point = 0; point < count; point++) {
      if (hash(point) < share * 2 ** 32 && !Number.isNaN(vx[point])) chosen.push(point);
    }
    if (chosen.length > CORRELATION_SAMPLE) {
      return chosen.sort((a, b) => hash(a) - hash(b)).slice(0, CORRELATION_SAMPLE);
    }
    if (share >= 1) return chosen;
  }
}

/**
 * The distance at which the correlation of velocity fluctuations first falls to zero. NaN for fewer
 * than three known velocities, or if they are all the same.
 */
export function correlationLength(points: Points): number {
  const chosen = sample(points);
  const count = chosen.length;
  if (count < 3) return NaN;
  const fluctuation = new Float64Array(3 * count);
  let variance = 0, meanSquare = 0;
  for (let axis = 0; axis < 3; axis++) {
    const velocity = [points.vx, points.vy, points.vz][axis];
    let mean = 0;
    for (const point of chosen) mean += velocity[point] / count;
    for (let i = 0; i < count; i++) {
      const value = fluctuation[3 * i + axis] = velocity[chosen[i]] - mean;
      variance += value * value / count;
    }
    meanSquare += mean * mean;
  }
  if (variance <= LEAST_FLUCTUATION * LEAST_FLUCTUATION * meanSquare) return NaN;

  let widest = 0;
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < i; j++) widest = Math.max(widest, points.square(chosen[i], chosen[j]));
  }
  if (widest === 0) return 0;
  const bins = Math.min(MOST_BINS, Math.ceil(Math.sqrt(count * (count - 1) / 2)));
  const perLength = bins / Math.sqrt(widest);
  const pairs = new Float64Array(bins), distances = pairs.slice(), products = pairs.slice();
  for (let i = 0; i < count; i++) {
    const x = fluctuation[3 * i], y = fluctuation[3 * i + 1], z = fluctuation[3 * i + 2];
    for (let j = 0; j < i; j++) {
      const distance = Math.sqrt(points.square(chosen[i], chosen[j]));
      const bin = Math.min(bins - 1, Math.floor(distance * perLength));
      pairs[bin]++;
      distances[bin] += distance;
      products[bin] += x * fluctuation[3 * j] + y * fluctuation[3 * j + 1] +
        z * fluctuation[3 * j + 2];
    }
  }

  // Fluctuations sum to zero, so the products of all pairs sum to less, and some bin is negative.
  let before = 0, above = variance;
  for (let bin = 0; bin < bins; bin++) {
    // The nearest bins hold few pairs, and one of those that disagrees is no zero of the whole.
    if (2 * pairs[bin] < count && bin + 1 < bins) {
      for (const sums of [pairs, distances, products]) sums[bin + 1] += sums[bin];
      continue;
    }
    const distance = distances[bin] / pairs[bin], correlation = products[bin] / pairs[bin];
    if (correlation <= 0) return before + (distance - before) * above / (above - correlation);
    before = distance;
    above = correlation;
  }
  return NaN;
}
