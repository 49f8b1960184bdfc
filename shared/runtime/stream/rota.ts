import type { Clock } from "../clock.ts";
import type { Reader } from "./reader.ts";

/** The clock is read after so many readers have been served. */
const SERVED_PER_LOOK = 16;

/**
 * Goes round a set of readers for a bounded time, and next time goes on where it stopped. So with
 * more readers than it can serve, a process sends each of them more at once, and still has time for
 * its sockets and its answers.
 */
export class Rota {
  readonly #readers: ReadonlySet<Reader>;
  readonly #clock: Pick<Clock, "now">;
  #rest: Iterator<Reader>;

  constructor(readers: ReadonlySet<Reader>, clock: Pick<Clock, "now">) {
    this.#readers = readers;
    this.#clock = clock;
    this.#rest = readers.values();
  }

  /** Serves each reader who is due at most once, until some milliseconds have passed. */
  run(ms: number, due: (reader: Reader) => boolean, serve: (reader: Reader) => void): void {
    const end = this.#clock.now() + ms;
    for (let left = this.#readers.size, served = 0; left > 0; left--) {
      let next = this.#rest.next();
      if (next.done) next = (this.#rest = this.#readers.values()).next();
      if (next.done) return;
      if (!due(next.value)) continue;
      serve(next.value);
      if (++served % SERVED_PER_LOOK === 0 && this.#clock.now() >= end) return;
    }
  }
}
