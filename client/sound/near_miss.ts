/** A pass is over once the other has been away for this long, by when any catch is known of. */
const SETTLE_MS = 250;

/** Tells when a predator and a prey have come close and parted, with no catch. */
export class NearMissDetector {
  #closeAt: number | null = null;
  #caught = false;

  /** Call at a catch. The pass under way is then no miss. */
  noteCatch(now: number): void {
    this.#closeAt = now;
    this.#caught = true;
  }

  /** Forgets the pass under way. */
  reset(): void {
    this.#closeAt = null;
    this.#caught = false;
  }

  /** Call at each frame. Returns true once for each near miss. */
  update(close: boolean, now: number): boolean {
    if (close) this.#closeAt = now;
    if (this.#closeAt === null || now - this.#closeAt < SETTLE_MS) return false;
    const missed = !this.#caught;
    this.reset();
    return missed;
  }
}
