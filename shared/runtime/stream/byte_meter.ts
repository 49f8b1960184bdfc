const SLICE_MS = 100;
/** One more than fits in a second, so that the slices cover any second that ends now. */
const SLICES = 11;

/** Bytes sent to one client in the last second. It errs high, by at most a tenth of a second. */
export class ByteMeter {
  readonly #slices = new Int32Array(SLICES);
  #latest = 0;
  #total = 0;

  recent(now: number): number {
    const slice = Math.floor(now / SLICE_MS);
    for (let past = Math.max(this.#latest, slice - SLICES) + 1; past <= slice; past++) {
      this.#total -= this.#slices[past % SLICES];
      this.#slices[past % SLICES] = 0;
    }
    this.#latest = Math.max(this.#latest, slice);
    return this.#total;
  }

  add(bytes: number, now: number): void {
    this.#total = this.recent(now) + bytes;
    this.#slices[this.#latest % SLICES] += bytes;
  }
}
