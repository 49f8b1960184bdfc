import { createContext, Script } from "node:vm";

/** A hung turn is cut off after this many times the span in which the server gives up on it. */
const CUT_OFF_FACTOR = 6;

const CALL = new Script("work()");

/**
 * Runs a worker's turns so that the server sees one that hangs, and so that it really ends.
 * Deno's `Worker.terminate` waits for the running code to return, but a script's timeout does not.
 */
export class TurnTimeout {
  readonly #scope = createContext({ work: () => {} });
  readonly #pulse: Int32Array;
  readonly #timeout: number;

  /** @param pulse Shared with the server. It rises with each turn, and is odd within a turn. */
  constructor(pulse: Int32Array, hangMs: number) {
    this.#pulse = pulse;
    this.#timeout = Math.ceil(CUT_OFF_FACTOR * hangMs);
  }

  /**
   * Throws what `work` throws, or an error of its own after cutting it off.
   *
   * @param timeout In whole milliseconds. By default, long after the server has given up on it.
   */
  run(work: () => void, timeout: number = this.#timeout): void {
    this.#scope.work = work;
    Atomics.add(this.#pulse, 0, 1);
    try {
      CALL.runInContext(this.#scope, { timeout, displayErrors: false });
    } finally {
      Atomics.add(this.#pulse, 0, 1);
    }
  }
}
