/** A token bucket: allows a steady rate, and bursts up to a size. Times are in milliseconds. */
export class RateLimit {
  #tokens: number;
  #last: number | undefined;

  constructor(readonly perSecond: number, readonly burst: number) {
    this.#tokens = burst;
  }

  /** Counts one use, and returns whether it is within the limit. */
  allow(now: number): boolean {
    if (this.wait(now) > 0) return false;
    this.#tokens--;
    return true;
  }

  /** How long until so many uses are allowed. Counts none. */
  wait(now: number, uses = 1): number {
    const earned = ((now - (this.#last ?? now)) * this.perSecond) / 1000;
    this.#tokens = Math.min(this.burst, this.#tokens + earned);
    this.#last = now;
    return (Math.max(0, uses - this.#tokens) * 1000) / this.perSecond;
  }
}
