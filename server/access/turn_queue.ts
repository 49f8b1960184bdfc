import { setTimeout as delay } from "node:timers/promises";
import type { RateLimit } from "../../shared/runtime/rate_limit.ts";

/** Does what waited for its turn, and calls `count` if that counts against the rate. Never throws. */
export type Waiter = (count: () => void) => void | Promise<void>;

/**
 * Serves waiters one at a time, in the order they came, and no faster than a rate. Those who do not
 * count against the rate wait like the rest, but hold nobody up.
 */
export class TurnQueue {
  readonly rate: RateLimit;
  readonly #waiters = new Set<Waiter>();
  #serving = false;

  constructor(rate: RateLimit) {
    this.rate = rate;
  }

  get size(): number {
    return this.#waiters.size;
  }

  /** Whether a new queue would behave the same. */
  get rested(): boolean {
    return !this.#serving && this.rate.wait(performance.now(), this.rate.burst) === 0;
  }

  add(waiter: Waiter): void {
    this.#waiters.add(waiter);
    if (!this.#serving) this.#serve();
  }

  remove(waiter: Waiter): void {
    this.#waiters.delete(waiter);
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    while (this.size > 0) {
      const wait = this.rate.wait(performance.now());
      if (wait > 0) {
        await delay(Math.ceil(wait), undefined, { ref: false });
        continue;
      }
      const [waiter] = this.#waiters;
      this.remove(waiter);
      await waiter(() => this.rate.allow(performance.now()));
    }
    this.#serving = false;
  }
}
