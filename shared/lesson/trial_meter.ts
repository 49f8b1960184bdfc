import type { Arena } from "../arena/arena.ts";
import { CAPTURE, type EventLog } from "../engine/events.ts";
import type { Params } from "../engine/params.ts";
import { Tally } from "../engine/tally.ts";
import type { Measurement, TrialUnderWay } from "../protocol/lesson.ts";

/** A trial is measured in so many equal parts, which show how much the figure varies. */
export const BLOCKS = 6;

export interface TrialResult {
  readonly id: number;
  readonly measurements: readonly Measurement[];
  readonly caught: number;
  /** Whether the host changed the parameters or the rules meanwhile. */
  readonly altered: boolean;
}

export function spreadOf(
  dots: readonly number[],
): Pick<Measurement, "value" | "low" | "high" | "dots"> {
  const value = dots.reduce((sum, dot) => sum + dot, 0) / dots.length;
  return { value, low: Math.min(...dots), high: Math.max(...dots), dots };
}

/** Measures an arena for the length of a trial. It changes nothing there. */
export class TrialMeter {
  readonly #arena: Arena;
  readonly #params: Params;
  readonly #tallies: Tally[];
  #caught = 0;

  constructor(arena: Arena, readonly trial: TrialUnderWay) {
    this.#arena = arena;
    this.#params = arena.params;
    this.#tallies = Array.from({ length: BLOCKS }, () => new Tally(trial.measure));
  }

  /** Call after each step of the model. */
  observe(events: EventLog): void {
    const [{ tick, simulation }, { from, until }] = [this.#arena, this.trial];
    if (tick <= from || tick > until) return;
    simulation.measure(this.#tallies[Math.floor((BLOCKS * (tick - from - 1)) / (until - from))]);
    this.#caught += events.countOf(CAPTURE);
  }

  /** Undefined until the trial is over. */
  result(): TrialResult | undefined {
    const { tick, params, model: { info } } = this.#arena;
    if (tick < this.trial.until) return undefined;
    const means = this.#tallies.map((tally) => tally.means());
    const measurements = this.trial.measure.flatMap((name): Measurement[] => {
      const dots = means.flatMap((block) => block[name] ?? []);
      const metric = info.metrics.find((metric) => metric.name === name);
      if (dots.length === 0 || metric === undefined) return [];
      const chart = info.barCharts?.find(({ bars }) => bars.some((bar) => bar.metric === name));
      const bar = chart?.bars.find((bar) => bar.metric === name);
      const colour = info.style.groups?.[bar?.group ?? -1]?.colour;
      const named = { axis: chart?.title ?? metric.label, label: bar?.label ?? "" };
      const looks = {
        ...metric.range && { range: metric.range },
        ...colour !== undefined && { colour },
      };
      return [{ ...named, ...spreadOf(dots), ...looks }];
    });
    return {
      id: this.trial.id,
      measurements,
      caught: this.#caught,
      altered: params !== this.#params,
    };
  }
}
