/** Time and timers. The server and a page give the runtime real ones, and a test a `ManualClock`. */
export interface Clock {
  /** Milliseconds from any origin. It never goes back. */
  now(): number;
  /** Milliseconds since 1970, which every thread agrees on. */
  date(): number;
  /** Runs something once after a delay in milliseconds. Returns what cancels it. */
  after(ms: number, run: () => void): () => void;
}

/** The globals from which a real clock is made. Deno, pages and workers all have them. */
export interface Timers<Id> {
  readonly performance: { now(): number };
  readonly Date: { now(): number };
  setTimeout(run: () => void, ms: number): Id;
  clearTimeout(id: NoInfer<Id>): void;
}

/** The clock of a global scope, such as `globalThis`. */
export function clockOf<Id>(scope: Timers<Id>): Clock {
  return {
    now: () => scope.performance.now(),
    date: () => scope.Date.now(),
    after(ms, run) {
      const id = scope.setTimeout(run, ms);
      return () => scope.clearTimeout(id);
    },
  };
}

/** A clock that moves only when it is told to. */
export class ManualClock implements Clock {
  #now = 0;
  readonly #timers = new Set<{ at: number; run(): void }>();

  now(): number {
    return this.#now;
  }

  date(): number {
    return this.#now;
  }

  after(ms: number, run: () => void): () => void {
    const timer = { at: this.#now + ms, run };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Moves on by some milliseconds, and runs each timer at its own time on the way. */
  advance(ms: number): void {
    const end = this.#now + ms;
    while (this.#timers.size > 0) {
      const next = [...this.#timers].reduce((a, b) => b.at < a.at ? b : a);
      if (next.at > end) break;
      this.#timers.delete(next);
      this.#now = next.at;
      next.run();
    }
    this.#now = end;
  }
}
