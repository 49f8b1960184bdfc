import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { Metrics } from "../../shared/protocol/messages.ts";

/** How much of the past is kept, in the arena's own seconds. */
export const HISTORY_SECONDS = 120;
/** The series of `Metrics.caught`. No metric of a model can have this name. */
export const CAUGHT = "caught lately";
/** A longer silence breaks the line of a chart. */
const GAP_SECONDS = 3;

/** The recent values of the live metrics. */
export class MetricHistory {
  /** In seconds, rising. */
  readonly times: number[] = [];
  readonly #rows: Metrics["values"][] = [];

  clear(): void {
    this.times.length = this.#rows.length = 0;
  }

  add({ tick, values, caught }: Omit<Metrics, "type">): void {
    const time = tick / TICKS_PER_SECOND;
    const last = this.times.at(-1) ?? time;
    if (time < last) this.clear();
    else if (time - last > GAP_SECONDS) this.#push(last + GAP_SECONDS, {});
    else if (time === this.times.at(-1)) {
      this.times.pop();
      this.#rows.pop();
    }
    this.#push(time, caught === undefined ? values : { ...values, [CAUGHT]: caught });
    while (this.times[0] < time - HISTORY_SECONDS) {
      this.times.shift();
      this.#rows.shift();
    }
  }

  /** One metric at each of `times`. It is null where there was nothing to measure, or a gap. */
  series(name: string): (number | null)[] {
    return this.#rows.map((row) => row[name] ?? null);
  }

  #push(time: number, values: Metrics["values"]): void {
    this.times.push(time);
    this.#rows.push(values);
  }
}
