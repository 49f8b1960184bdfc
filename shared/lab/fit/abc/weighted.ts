/** A weighted sample of one quantity, as a continuous distribution. */
export class WeightedSample {
  readonly #values: Float64Array;
  /** The share of the weight below each value, with half of its own. */
  readonly #below: Float64Array;

  constructor(values: ArrayLike<number>, weights: ArrayLike<number>) {
    const order = Array.from(values, (_, i) => i).sort((a, b) => values[a] - values[b]);
    const total = order.reduce((sum, i) => sum + weights[i], 0);
    let sum = 0;
    this.#values = Float64Array.from(order, (i) => values[i]);
    this.#below = Float64Array.from(order, (i) => ((sum += weights[i]) - weights[i] / 2) / total);
  }

  quantile(share: number): number {
    return interpolate(this.#below, this.#values, share);
  }

  /** The inverse of `quantile`. */
  shareBelow(value: number): number {
    return interpolate(this.#values, this.#below, value);
  }
}

/** Linear between the points, whose x rise, and level beyond them. */
function interpolate(xs: Float64Array, ys: Float64Array, x: number): number {
  const above = xs.findIndex((one) => one > x);
  if (above <= 0) return above === 0 ? ys[0] : ys[ys.length - 1];
  const part = (x - xs[above - 1]) / (xs[above] - xs[above - 1]);
  return ys[above - 1] + part * (ys[above] - ys[above - 1]);
}

export function weightedMean(values: readonly number[], weights: readonly number[]): number {
  let [sum, total] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    sum += weights[i] * values[i];
    total += weights[i];
  }
  return sum / total;
}

/** Pearson's correlation, or NaN if either is constant. */
export function weightedCorrelation(
  x: readonly number[],
  y: readonly number[],
  weights: readonly number[],
): number {
  const [dx, dy] = [x, y].map((values) => {
    const mean = weightedMean(values, weights);
    return values.map((value) => value - mean);
  });
  const moment = (a: number[], b: number[]) => weightedMean(a.map((v, i) => v * b[i]), weights);
  return moment(dx, dy) / Math.sqrt(moment(dx, dx) * moment(dy, dy));
}
