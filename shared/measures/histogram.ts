/** A bin is a double's exponent and the first six bits after it: 64 bins to a doubling. */
const DROPPED_BITS = 14;
const bits = new DataView(new ArrayBuffer(8));

/** How many values lay from `from` up to, but not including, `to`. */
export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

function lowerEdge(key: number): number {
  bits.setUint32(0, key << DROPPED_BITS);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** Counts values of 0 or more in bins at most 1.6% wide, so it needs no scale and little memory. */
export class Histogram {
  readonly #bins = new Map<number, { count: number; sum: number }>();
  #count = 0;

  add(value: number): void {
    bits.setFloat64(0, value);
    const key = bits.getUint32(0) >>> DROPPED_BITS;
    let bin = this.#bins.get(key);
    if (bin === undefined) this.#bins.set(key, bin = { count: 0, sum: 0 });
    bin.count++;
    bin.sum += value;
    this.#count++;
  }

  /** The mean of the first bin by which this share of the values is reached, or NaN. */
  quantile(share: number): number {
    let reached = 0;
    for (const [, { count, sum }] of this.#sorted()) {
      if ((reached += count) / this.#count >= share) return sum / count;
    }
    return NaN;
  }

  /** The bins that hold anything, rising, at eight to a doubling. */
  bins(): Bin[] {
    const counts = new Map<number, number>();
    for (const [key, { count }] of this.#sorted()) {
      counts.set(key & ~7, (counts.get(key & ~7) ?? 0) + count);
    }
    return [...counts].map(([key, count]) => ({
      from: lowerEdge(key),
      to: lowerEdge(key + 8),
      count,
    }));
  }

  #sorted() {
    return [...this.#bins].sort(([a], [b]) => a - b);
  }
}
