import process from "node:process";

/** A hang is declared after this many looks in a row, however much time lies between them. */
export const HANG_LOOKS = 10;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/**
 * Tells a worker that is stuck from one that a busy or suspended machine does not run. A stuck one
 * stays in one turn look after look, while the process does get time on a core.
 */
export class HangWatch {
  readonly #pulse: Int32Array;
  readonly #leastCpuMs: number;
  readonly #cpuMs: () => number;
  #seen = 0;
  #looks = 0;
  #cpuThen = 0;

  /** @param cpu The CPU time of the process, in milliseconds. */
  constructor(pulse: Int32Array, hangMs: number, cpu: () => number = cpuMs) {
    this.#pulse = pulse;
    this.#leastCpuMs = hangMs / 2;
    this.#cpuMs = cpu;
  }

  /** Whether the worker is within a turn. */
  get busy(): boolean {
    return (Atomics.load(this.#pulse, 0) & 1) === 1;
  }

  /** Whether the last two looks found it in the same turn. */
  get stalled(): boolean {
    return this.#looks > 0;
  }

  /** Takes a look, and returns whether the worker has hung. */
  look(): boolean {
    const pulse = Atomics.load(this.#pulse, 0);
    if (pulse !== this.#seen || !this.busy) {
      this.#seen = pulse;
      this.#looks = 0;
      this.#cpuThen = this.#cpuMs();
      return false;
    }
    return ++this.#looks >= HANG_LOOKS && this.#cpuMs() - this.#cpuThen >= this.#leastCpuMs;
  }
}
