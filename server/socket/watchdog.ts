/** Sweeps in which each connection is visited once. Spreading them keeps pings from bunching. */
const SLICES = 10;

export interface Watched {
  /** Called once a round. */
  visit(): void;
}

/**
 * Visits every connection once a round. Timeouts count visits and not time, so a stall of the
 * server's own is held against nobody.
 */
export class Watchdog {
  readonly #slices = Array.from({ length: SLICES }, () => new Set<Watched>());
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #roundMs: number;
  #added = 0;
  #sweeps = 0;
  #lastSweep = performance.now();
  #excusedUntil = 0;

  constructor(roundMs: number) {
    this.#roundMs = roundMs;
    this.#timer = setInterval(() => this.#sweep(), roundMs / SLICES);
  }

  add(watched: Watched): void {
    this.#slices[this.#added++ % SLICES].add(watched);
  }

  delete(watched: Watched): void {
    for (const slice of this.#slices) slice.delete(watched);
  }

  /** Whether the server has just stalled, so that messages sent at a fair rate arrive in a heap. */
  stalled(now: number): boolean {
    if (now - this.#lastSweep > this.#roundMs) this.#excusedUntil = now + this.#roundMs;
    return now < this.#excusedUntil;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #sweep(): void {
    const now = performance.now();
    this.stalled(now);
    this.#lastSweep = now;
    for (const watched of this.#slices[this.#sweeps++ % SLICES]) watched.visit();
  }
}
