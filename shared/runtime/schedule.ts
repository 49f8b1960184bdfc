import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { Clock } from "./clock.ts";

export const PERIOD_MS = 1000 / TICKS_PER_SECOND;
/** A delay up to this long is made up for. Beyond it, the arena gives the time up and runs slow. */
export const MAX_BACKLOG_MS = 250;
const PACE_WINDOW_MS = 1000;

/** When a tick is due, by the clock's `date`, which all threads share, and the time between two. */
export interface NextTick {
  readonly at: number;
  readonly periodMs: number;
}

/** When each tick is due. Deadlines are counted from one origin, so timer error never adds up. */
export class Schedule {
  /** The share of the last second or so that was not given up, to the nearest 0.05. */
  pace = 1;
  readonly #period: number;
  readonly #aligned: boolean;
  #origin: number;
  #ticks = 0;
  #windowStart: number;
  #lost = 0;

  /**
   * @param speed How many times as often as 60 a second.
   * @param aligned Keeps deadlines at whole periods of the clock, where other arenas' are too.
   */
  constructor(now: number, readonly speed = 1, aligned = false) {
    this.#period = PERIOD_MS / speed;
    this.#aligned = aligned;
    this.#origin = this.#align(now);
    this.#windowStart = now;
  }

  /** The time at which the next tick is due. */
  get deadline(): number {
    return this.#origin + (this.#ticks + 1) * this.#period;
  }

  nextTick(clock: Clock): NextTick {
    return { at: clock.date() + this.deadline - clock.now(), periodMs: this.#period };
  }

  /** Records a finished tick, and returns whether it ended before the next was due. */
  finish(now: number): boolean {
    this.#ticks++;
    const behind = now - this.deadline;
    const lost = Math.max(0, behind - MAX_BACKLOG_MS);
    if (lost > 0) this.#origin = this.#align(this.#origin + lost);
    this.#lost += lost;
    const elapsed = now - this.#windowStart;
    if (elapsed >= PACE_WINDOW_MS) {
      this.pace = Math.max(1, Math.round(20 * (1 - this.#lost / elapsed))) / 20;
      this.#windowStart = now;
      this.#lost = 0;
    }
    return behind <= 0;
  }

  #align(time: number): number {
    return this.#aligned ? Math.round(time / this.#period) * this.#period : time;
  }
}
