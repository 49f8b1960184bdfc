const PULSE_MS = 100;
/** Readers who are further apart than this no longer share their decoding, so it only gets worse. */
const LONGEST_STALL_MS = 3000;

/** Notices when the load generator itself cannot keep up, so that it stops and blames nobody else. */
export class OverloadMonitor {
  #lastPulse = performance.now();
  #overwhelmed = false;
  readonly #timer = setInterval(() => this.#lastPulse = performance.now(), PULSE_MS);

  /** Whether timers have ever been kept waiting too long. Work should then be dropped. */
  overwhelmed(now: number): boolean {
    return this.#overwhelmed ||= now - this.#lastPulse > LONGEST_STALL_MS;
  }

  check(): void {
    if (!this.#overwhelmed) return;
    throw new Error(
      "The load generator itself cannot keep up, so this says nothing about the server. " +
        "Ask for fewer --views, --spectators or --players.",
    );
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
