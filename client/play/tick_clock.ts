/** How many ticks the clock runs on past the last one heard of. */
const MAX_LEAD = 6;

/** The arena's present tick, with a fraction, so that a meter moves evenly between frames. */
export class TickClock {
  #tick = 0;
  #heardAt = 0;

  /** Records that the frame of `tick` arrived at `now`, in milliseconds. */
  hear(tick: number, now: number): void {
    this.#tick = tick;
    this.#heardAt = now;
  }

  /** @param rate In ticks a second. */
  read(now: number, rate: number): number {
    return this.#tick + Math.min(MAX_LEAD, (rate * (now - this.#heardAt)) / 1000);
  }
}
