const SPARSE_BELOW = 512;

/** A map from agent ids to row numbers that is refilled every frame without allocating. */
export class IdMap {
  #ids = new Int32Array(0);
  #rows = new Int32Array(0);
  #shift = 28;
  #mask = 15;

  constructor() {
    this.reset(0);
  }

  /** Empties the map and makes room for `count` entries. */
  reset(count: number): void {
    // A collision costs a mispredicted branch, so a table that stays in the cache is kept sparse.
    const bits = Math.max(4, (count < SPARSE_BELOW ? 35 : 33) - Math.clz32(count));
    const size = 1 << bits;
    if (size > this.#rows.length) {
      this.#ids = new Int32Array(size);
      this.#rows = new Int32Array(size);
    }
    this.#rows.fill(-1, 0, size);
    this.#shift = 32 - bits;
    this.#mask = size - 1;
  }

  set(id: number, row: number): void {
    const slot = this.#slot(id | 0);
    this.#ids[slot] = id;
    this.#rows[slot] = row;
  }

  /** The row stored for `id`, or -1. */
  get(id: number): number {
    return this.#rows[this.#slot(id | 0)];
  }

  #slot(id: number): number {
    let slot = Math.imul(id, 0x9e3779b1) >>> this.#shift;
    while (this.#rows[slot] >= 0 && this.#ids[slot] !== id) slot = (slot + 1) & this.#mask;
    return slot;
  }
}
