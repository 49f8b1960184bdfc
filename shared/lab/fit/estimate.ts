/** What a posterior says of each parameter, and of pairs of them. */
import type { Params } from "../../engine/params.ts";
import { quantile } from "../stats/mod.ts";
import type { Draws } from "./abc/adjust.ts";
import type { ReferenceTable } from "./abc/reference_table.ts";
import { weightedCorrelation, weightedMean, WeightedSample } from "./abc/weighted.ts";
import type { Prior } from "./prior.ts";

/** The share of the posterior that an interval holds. */
export const LEVEL = 0.9;
const TAIL = (1 - LEVEL) / 2;
/** An interval's width as a share of the prior's, up to which it is determined, and from which not. */
export const [DETERMINED, UNDETERMINED] = [0.5, 0.8];
/** A choice is undetermined while its options' chances have moved by less than this in all. */
const LEAST_SHIFT = 0.15;
/** The posterior correlation from which two parameters trade off. */
export const TRADE_OFF = 0.5;
/** A posterior presses on an end of its prior if its median is within this share of it. */
const EDGE = 0.1;

export type Determination = "determined" | "weakly determined" | "undetermined";

export interface ParameterEstimate {
  readonly prior: Prior;
  readonly status: Determination;
  /** The median, or the likeliest option. */
  readonly value: Params[string];
  /** Of a number. `width` is its share of the width of the prior's own interval. */
  readonly interval?: { readonly low: number; readonly high: number; readonly width: number };
  /** Of a choice, from the likeliest. `held` marks the fewest that together reach `LEVEL`. */
  readonly chances?: readonly { option: string; chance: number; held: boolean }[];
  /** The end of the prior that it presses on, where the model would allow more. */
  readonly presses?: "lower" | "upper";
}

export type TradeOff = {
  readonly names: readonly [string, string];
  readonly correlation: number;
};

function numberEstimate(prior: Prior, sample: WeightedSample, drawn: number[]): ParameterEstimate {
  const [from, middle, to] = [TAIL, 0.5, 1 - TAIL].map((share) => sample.quantile(share));
  // Settings that the model refuses are never drawn, so the prior is taken from the runs.
  const width = (to - from) / (quantile(drawn, 1 - TAIL) - quantile(drawn, TAIL));
  const [low, value, high] = [from, middle, to].map(prior.at) as number[];
  const status = low === high || width <= DETERMINED
    ? "determined"
    : width < UNDETERMINED
    ? "weakly determined"
    : "undetermined";
  const presses = middle < EDGE && prior.widens[0]
    ? "lower"
    : middle > 1 - EDGE && prior.widens[1]
    ? "upper"
    : undefined;
  return { prior, status, value, interval: { low, high, width }, presses };
}

/** Options have no order to regress along, so they are counted among the accepted runs. */
function choiceEstimate(prior: Prior, draws: Draws, drawn: number[]): ParameterEstimate {
  const options = drawn.map(prior.at);
  let [shift, sum] = [0, 0];
  const chances = prior.options!.map((option) => {
    const chance = weightedMean(draws.rows.map((row) => +(options[row] === option)), draws.weights);
    shift += Math.abs(chance - options.filter((one) => one === option).length / drawn.length) / 2;
    return { option, chance };
  }).sort((a, b) => b.chance - a.chance).map((one) => {
    const held = sum < LEVEL;
    sum += one.chance;
    return { ...one, held };
  });
  const status = !chances[1].held
    ? "determined"
    : shift < LEAST_SHIFT
    ? "undetermined"
    : "weakly determined";
  return { prior, status, value: chances[0].option, chances };
}

export function estimatesOf(
  priors: readonly Prior[],
  { runs }: ReferenceTable,
  draws: Draws,
): ParameterEstimate[] {
  return priors.map((prior, p) => {
    const drawn = runs.map(({ shares }) => shares[p]);
    return prior.options
      ? choiceEstimate(prior, draws, drawn)
      : numberEstimate(prior, new WeightedSample(draws.shares[p], draws.weights), drawn);
  });
}

/** Whether a value is in an estimate's interval, or among its options. */
export function holds({ interval, chances }: ParameterEstimate, value: Params[string]): boolean {
  return interval
    ? interval.low <= Number(value) && Number(value) <= interval.high
    : chances!.some(({ option, held }) => held && option === value);
}

/** The pairs of numbers of which one can make up for the other, from the strongest. */
export function tradeOffsOf(priors: readonly Prior[], { shares, weights }: Draws): TradeOff[] {
  const pairs = priors.flatMap((first, a) =>
    priors.flatMap((second, b): TradeOff[] =>
      b <= a || first.options || second.options ? [] : [{
        names: [first.name, second.name],
        correlation: weightedCorrelation(shares[a], shares[b], weights),
      }]
    )
  );
  return pairs.filter(({ correlation }) => Math.abs(correlation) >= TRADE_OFF)
    .sort((a, b) => Math.abs(b.correlation) - Math.abs(a.correlation));
}
