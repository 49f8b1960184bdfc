/** A token bucket: allows a steady rate, and bursts up to a size. */
export class RateLimit {
  #tokens: number;
  #last: number | undefined;

  constructor(readonly perSecond: number, readonly burst: number) {
    this.#tokens = burst;
  }

  /** Counts one use at a time in milliseconds, and returns whether it is within the limit. */
  allow(now: number): boolean {
    const earned = ((now - (this.#last ?? now)) * this.perSecond) / 1000;
    this.#tokens = Math.min(this.burst, this.#tokens + earned);
    this.#last = now;
    if (this.#tokens < 1) return false;
    this.#tokens--;
    return true;
  }
}
