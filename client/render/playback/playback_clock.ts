import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";

/** The clock remembers the worst arrival in each of this many recent spans of time. */
const SPANS = 8;
const SPAN_MS = 500;
/** Ticks buffered beyond what the worst recent arrival needed. */
const MARGIN = 1.5;
/** A longer silence is an outage or a pause. Buffering for it would only add delay. */
const OUTAGE_MS = 700;
/** What arrives this soon after an outage is its backlog, of which only the last ticks are shown. */
const BURST_MS = 100;
const BURST_LAG = 6;
/** Further behind than this many ticks, playback skips to the present. */
const MAX_LAG = 60;
/** An error of one tick changes the speed by this share, within the two bounds. */
const GAIN = 1 / 30;
const SLOWEST = 0.6;
const FASTEST = 1.25;
/** How long the single step of a paused arena takes to show. */
const STEP_MS = 140;

/**
 * Decides which tick to show. It runs just far enough behind the stream that none of the last four
 * seconds' frames would have come too late, and gets there by changing speed, not by jumping.
 * Jitter, coarse levels and bundles all look alike to it: as time spent waiting for the next frame.
 * The constants that count ticks are for the usual speed, and scale with the host's.
 */
export class PlaybackClock {
  /** The tick on show, with a fraction. It never passes `latest`. */
  tick = 0;
  /** The newest tick received, or -1. */
  latest = -1;

  /** Ticks per millisecond. */
  #rate = TICKS_PER_SECOND / 1000;
  #speed = 1;
  /** Ticks per millisecond while a single step is shown, and otherwise 0. */
  #stepRate = 0;
  /** An even clock that runs at that rate reads `rate * time + origin`. */
  #origin = 0;
  /** For each span, the least that the stream was ahead of the even clock. */
  readonly #leads = new Float64Array(SPANS);
  #span = 0;
  #arrivedAt = 0;
  #resumedAt = 0;
  #shownAt = 0;

  /** Forgets the stream. The next frame is shown at once. */
  reset(): void {
    this.latest = -1;
    this.#stepRate = 0;
  }

  /** Takes the share of its ticks that the server manages to make, and the host's speed. */
  setPace(pace: number, now: number, speed = 1): void {
    const rate = (Math.min(1, Math.max(0.02, pace)) * speed * TICKS_PER_SECOND) / 1000;
    // What was buffered at one speed may be seconds at another.
    if (speed !== this.#speed) this.#resumedAt = now;
    this.#speed = speed;
    this.#origin += (this.#rate - rate) * now;
    this.#rate = rate;
  }

  /** Records that the frame of `tick` arrived at `now`, in milliseconds. */
  arrive(tick: number, now: number): void {
    if (tick === this.latest) return;
    const even = this.#rate * now + this.#origin;
    const span = Math.floor(now / SPAN_MS);
    const lost = this.latest < 0 || tick - this.tick > MAX_LAG * Math.max(1, this.#speed);
    // In slow motion, frames are far apart anyway.
    const expected = this.#speed < 1 ? (tick - this.latest) / this.#rate : 0;
    const late = now - this.#arrivedAt > OUTAGE_MS + expected;
    if (lost || late || this.#stepRate > 0) this.#resumedAt = now;
    this.#stepRate = 0;
    if (now - this.#resumedAt <= BURST_MS) {
      this.tick = this.latest < 0
        ? tick
        : Math.max(this.tick, tick - BURST_LAG * Math.max(this.#speed, 0.25));
      if (lost) this.#shownAt = now;
      this.#leads.fill(Infinity);
      this.#leads[span % SPANS] = tick - even;
    } else {
      while (this.#span < span) this.#leads[++this.#span % SPANS] = Infinity;
      this.#leads[span % SPANS] = Math.min(this.#leads[span % SPANS], this.latest - even);
    }
    this.#span = span;
    this.#arrivedAt = now;
    this.latest = tick;
  }

  /** As `arrive`, for the single step of a paused arena: the picture glides there. */
  step(tick: number, now: number): void {
    this.latest = tick;
    this.#stepRate = (tick - this.tick) / STEP_MS;
    this.#shownAt = now;
  }

  /** Moves on to the time of a display frame, and returns the tick to show. */
  advance(now: number): number {
    const elapsed = now - this.#shownAt;
    if (this.latest < 0 || elapsed <= 0) return this.tick;
    this.#shownAt = now;
    if (this.#stepRate > 0) {
      return this.tick = Math.min(this.latest, this.tick + this.#stepRate * elapsed);
    }
    let lead = Infinity;
    for (let span = 0; span < SPANS; span++) lead = Math.min(lead, this.#leads[span]);
    const step = this.#rate * elapsed;
    const ahead = this.#rate * now + this.#origin + lead - (this.tick + step);
    const error = ahead / this.#speed - MARGIN;
    const speed = Math.min(FASTEST, Math.max(SLOWEST, 1 + GAIN * error));
    this.tick = Math.min(this.latest, this.tick + step * speed);
    return this.tick;
  }
}
