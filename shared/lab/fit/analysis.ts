/** From a table of runs to what it says of some data. */
import type { Estimate } from "../findings.ts";
import { quantile, shareEstimate } from "../stats/mod.ts";
import type { Draws } from "./abc/adjust.ts";
import { type Goodness, GoodnessTest } from "./abc/goodness.ts";
import { Posteriors } from "./abc/posterior.ts";
import { ReferenceTable, type Simulated } from "./abc/reference_table.ts";
import {
  estimatesOf,
  holds,
  type ParameterEstimate,
  type TradeOff,
  tradeOffsOf,
} from "./estimate.ts";
import type { Prior } from "./prior.ts";
import type { Summary } from "./summaries.ts";

/** Below this p the model does not fit, and below the second the fit is doubtful. */
export const [MISFIT, DOUBTFUL] = [0.01, 0.05];
/** With fewer, too few runs are accepted for an interval to hold its share. */
export const FEWEST_RUNS = 500;
const MOST_HELD_OUT = 500;
/** How far a summary must lie beyond some runs to count, as a part of itself: more than rounding. */
const BEYOND = 0.001;
/** How many runs show what the model gives near the data. */
const NEAREST = 20;

/** Whether the runs give a summary's value: near the data, only far from them, or never. */
export type Reach = "matched" | "not with the others" | "out of reach";

export interface SummaryCheck {
  readonly summary: Summary;
  readonly observed: number;
  readonly reach: Reach;
  /** The least and the most over all runs, and over those nearest to the data. */
  readonly all: readonly [number, number];
  readonly nearest: readonly [number, number];
}

export interface Fit extends Goodness {
  readonly checks: readonly SummaryCheck[];
  /** The rows of the runs nearest to the data, from the nearest. */
  readonly nearest: readonly number[];
  /** Absent if the model does not fit. */
  readonly posterior?: {
    readonly draws: Draws;
    readonly estimates: readonly ParameterEstimate[];
    readonly tradeOffs: readonly TradeOff[];
  };
}

/** How the method does on runs whose parameters are known, each fitted from the others. */
export interface CrossValidation {
  readonly prior: Prior;
  readonly cases: readonly { truth: number | string; estimate: ParameterEstimate }[];
  /** The share of the cases whose interval holds the truth, with its own 95% interval. */
  readonly coverage: Estimate;
}

/** One table of runs, which can be fitted to any data that were observed as they were. */
export class Analysis {
  readonly table: ReferenceTable;
  readonly test: GoodnessTest;
  readonly #posteriors: Posteriors;

  /** @param runs At least `FEWEST_RUNS`, each an independent draw from the priors. */
  constructor(
    readonly priors: readonly Prior[],
    readonly summaries: readonly Summary[],
    runs: readonly Simulated[],
  ) {
    this.table = new ReferenceTable(runs, summaries.map(({ isShare }) => isShare));
    this.test = new GoodnessTest(this.table);
    this.#posteriors = new Posteriors(this.table);
  }

  fit(observed: readonly number[]): Fit {
    const { table, priors } = this;
    const point = table.standardise(observed);
    const goodness = this.test.of(point);
    const nearest = table.nearest(point, NEAREST).map(({ row }) => row);
    const checks = this.summaries.map((_, j) => this.#check(j, observed[j], nearest));
    if (goodness.p < MISFIT) return { ...goodness, checks, nearest };
    const draws = this.#posteriors.at(point);
    const estimates = estimatesOf(priors, table, draws);
    const posterior = { draws, estimates, tradeOffs: tradeOffsOf(priors, draws) };
    return { ...goodness, checks, nearest, posterior };
  }

  /** The coverage check of Prangle, Blum, Popovic and Sisson (2014), over the whole prior. */
  crossValidate(): CrossValidation[] {
    const { table, priors } = this;
    const fitted = table.points.slice(0, MOST_HELD_OUT)
      .map((point, row) => estimatesOf(priors, table, this.#posteriors.at(point, row)));
    return priors.map((prior, p) => {
      const cases = fitted.map((estimates, row) => (
        { truth: prior.at(table.runs[row].shares[p]), estimate: estimates[p] }
      ));
      const hits = cases.filter(({ truth, estimate }) => holds(estimate, truth)).length;
      return { prior, cases, coverage: shareEstimate(hits, cases.length) };
    });
  }

  #check(j: number, observed: number, near: readonly number[]): SummaryCheck {
    const column = this.table.runs.map(({ summaries }) => summaries[j]);
    const [all, nearest] = [column, near.map((row) => column[row])]
      .map((values) => [quantile(values, 0), quantile(values, 1)] as const);
    const within = ([least, most]: readonly [number, number]) =>
      least * (1 - BEYOND) <= observed && observed <= most * (1 + BEYOND);
    const reach = within(nearest)
      ? "matched"
      : within(all)
      ? "not with the others"
      : "out of reach";
    return { summary: this.summaries[j], observed, reach, all, nearest };
  }
}
