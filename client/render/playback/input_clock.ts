/** The round trip is the median of this many pings. */
const PINGS = 5;
/** A longer round trip is predicted only this far, in milliseconds. */
export const MAX_LEAD_MS = 500;
/** How long the mean of the frames' arrivals remembers. */
const MEMORY_MS = 500;
/** The clock changes its speed by up to this share, to close an error within `SETTLE_MS`. */
const SLEW = 0.15;
const SETTLE_MS = 250;
/** A larger error, in milliseconds, is closed at once. */
const STEP_MS = 300;

/**
 * Tells at which tick input that is sent now will reach the arena: a round trip after the tick
 * whose frame is due now. It runs evenly, however the frames arrive.
 */
export class InputClock {
  /** With a fraction, as of the latest `advance`. */
  tick = 0;

  readonly #pings: number[] = [];
  #roundTrip = 0;
  /** Ticks per millisecond. */
  #rate = 0;
  /** The newest tick heard of, and the one that was due by the mean when it came. */
  #latest = 0;
  #due = 0;
  #heardAt = -Infinity;
  #advancedAt = -Infinity;

  /** Records a round trip, in milliseconds. */
  ping(ms: number): void {
    const pings = this.#pings;
    if (pings.push(ms) > PINGS) pings.shift();
    // A ping is only ever late, as when the page is busy loading, so of two the lower is right.
    const median = pings.toSorted((a, b) => a - b)[(pings.length - 1) >> 1];
    this.#roundTrip = Math.min(MAX_LEAD_MS, median);
  }

  /**
   * Records that the frame of `tick` arrived at `now`, in milliseconds.
   * @param rate The arena's ticks per millisecond.
   */
  hear(tick: number, now: number, rate: number): void {
    const elapsed = now - this.#heardAt;
    const due = this.#due + this.#rate * elapsed;
    const follows = rate === this.#rate && Math.abs(tick - due) < STEP_MS * rate;
    const share = Math.min(1, (tick - this.#latest) / (rate * MEMORY_MS));
    this.#due = follows ? due + share * (tick - due) : tick;
    this.#latest = tick;
    this.#heardAt = now;
    this.#rate = rate;
  }

  /** Moves on to the time of a display frame. It stops when the stream does. */
  advance(now: number): void {
    if (this.#rate === 0) return void (this.tick = this.#latest);
    const rate = this.#rate;
    const step = rate * Math.max(0, now - this.#advancedAt);
    this.#advancedAt = now;
    const most = this.#latest + rate * (this.#roundTrip + STEP_MS);
    const goal = Math.min(most, this.#due + rate * (now - this.#heardAt + this.#roundTrip));
    const error = (goal - (this.tick + step)) / rate;
    const slew = Math.max(-SLEW, Math.min(SLEW, error / SETTLE_MS));
    this.tick = Math.abs(error) < STEP_MS ? Math.min(most, this.tick + step * (1 + slew)) : goal;
  }
}
