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

  /** @param pulse Shared with the server. It rises with batch, and is odd within a turn. */
  constructor(pulse: Int32Array, hangMs: number) {
    this.#pulse = pulse;
    this.#timeout = Math.ceil(CUT_OFF_FACTOR * hangMs);
  }

  /** Throws what `work` throws, or an error of its own after cutting it off. */
  run(work: () => void): void {
    this.#scope.work = work;
    Atomics.add(this.#pulse, 0, 1);
    try {
      CALL.runInContext(this.#scope, { timeout: this.#timeout, displayErrors: false });
    } finally {
      Atomics.add(this.#pulse, 0, 1);
    }
  }

  /** Runs a long job in turns of its own. It hangs only if it stops yielding. */
  finish<T>(job: Generator<void, T>): T {
    let step: IteratorResult<void, T>;
    do {
      const end = performance.now() + this.#timeout / (10 * CUT_OFF_FACTOR);
      this.run(() => {
        do step = job.next(); while (!step.done && performance.now() < end);
      });
    } while (!step!.done);
    return step!.value as T;
  }
}
