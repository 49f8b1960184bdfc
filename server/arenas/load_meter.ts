import type { Demand } from "./demand.ts";

/** A loop is slow if it takes this share of its thread in one report, or that in two running. */
const SLOW = { once: 0.5, twice: 0.2 };
/** A heavy loop is light again after so many reports in a row under this share: 10 s of them. */
const CALM = { reports: 20, share: 0.1 };

/** Judges whether a loop needs a thread of its own, by what is expected of it and what it takes. */
export class LoadMeter {
  heavy: boolean;
  #demand: Demand;
  #measured: number | null = null;
  #calm = 0;

  constructor(demand: Demand) {
    this.#demand = demand;
    this.heavy = demand.heavy;
  }

  /** The share of a thread that it takes while awake. */
  get share(): number {
    return this.#measured ?? this.#demand.share;
  }

  /** It is heavy at once, but light only once it has been seen to be. */
  expect(demand: Demand): void {
    this.#demand = demand;
    if (demand.heavy) this.distrust();
  }

  distrust(): void {
    this.heavy = true;
    this.#calm = 0;
  }

  measure(share: number): void {
    const slow = share > SLOW.once || Math.min(share, this.#measured ?? 0) > SLOW.twice;
    this.#measured = share;
    this.heavy ||= slow;
    this.#calm = share < CALM.share && !this.#demand.heavy ? this.#calm + 1 : 0;
    if (this.#calm >= CALM.reports) this.heavy = false;
  }
}
