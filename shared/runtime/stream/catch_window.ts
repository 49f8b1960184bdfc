import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import { CATCH_SECONDS } from "../../protocol/messages.ts";

/** Counts the catches of the last `CATCH_SECONDS`. */
export class CatchWindow {
  /** By tick, in a ring. */
  readonly #counts = new Uint32Array(CATCH_SECONDS * TICKS_PER_SECOND);
  #tick = 0;
  #total = 0;

  /** The ticks of the window that had catches, the oldest first, as `add` takes them. */
  list(): [tick: number, catches: number][] {
    const { length } = this.#counts;
    const ticks: [number, number][] = [];
    for (let tick = Math.max(0, this.#tick - length + 1); tick <= this.#tick; tick++) {
      if (this.#counts[tick % length] > 0) ticks.push([tick, this.#counts[tick % length]]);
    }
    return ticks;
  }

  add(tick: number, catches: number): void {
    this.#moveTo(tick);
    this.#counts[tick % this.#counts.length] += catches;
    this.#total += catches;
  }

  /** The count of the window that ends with this tick. Ticks never go back. */
  at(tick: number): number {
    this.#moveTo(tick);
    return this.#total;
  }

  #moveTo(tick: number): void {
    const { length } = this.#counts;
    for (let each = Math.max(this.#tick, tick - length) + 1; each <= tick; each++) {
      this.#total -= this.#counts[each % length];
      this.#counts[each % length] = 0;
    }
    this.#tick = tick;
  }
}
