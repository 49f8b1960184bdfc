/** A fit's conclusions in sentences, for the report and the terminal. */
import { formatEstimate, formatNumber } from "../report/format.ts";
import { type CrossValidation, DOUBTFUL, type Fit, type SummaryCheck } from "./analysis.ts";
import { LEVEL, type ParameterEstimate, type TradeOff } from "./estimate.ts";

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const rangeText = ([low, high]: readonly [number, number]): string =>
  `${formatNumber(low)} to ${formatNumber(high)}`;

export function verdictText({ posterior, p }: Fit): string {
  const test = `goodness of fit, p = ${formatNumber(p, 2)}`;
  if (posterior === undefined) {
    return `The model fits these tracks at no setting within the priors (${test}), so there are ` +
      "no estimates.";
  }
  return p < DOUBTFUL
    ? `The fit is doubtful (${test}): few runs are as far from the others as these tracks are. ` +
      "The estimates hold only if the model is right."
    : `The model can give tracks with these measures (${test}).`;
}

/** The interval of a number, or the options of a choice with their chances. */
export function intervalText({ interval, chances }: ParameterEstimate): string {
  return interval ? rangeText([interval.low, interval.high]) : chances!.filter(({ held }) => held)
    .map(({ option, chance }) => `${option} (${percent(chance)})`).join(", ");
}

export function estimateText(estimate: ParameterEstimate): string {
  const { prior, status, value, interval } = estimate;
  if (status === "undetermined") {
    return `${prior.name}: undetermined. The tracks hardly narrow its prior, ${prior.text}.`;
  }
  const figure = interval
    ? `${`${formatNumber(value as number)} ${prior.unit}`.trim()} (${percent(LEVEL)} interval ${
      intervalText(estimate)
    })`
    : intervalText(estimate);
  return `${prior.name}: ${figure}, ${status}.`;
}

export function tradeOffText({ names: [a, b], correlation }: TradeOff): string {
  return `${a} and ${b} trade off (correlation ${formatNumber(correlation, 2)}): more of one ` +
    `fits as well with ${correlation > 0 ? "more" : "less"} of the other.`;
}

export function missText({ summary, observed, reach, all, nearest }: SummaryCheck): string {
  const start = `${summary.label} is ${formatNumber(observed)} in the tracks`;
  return reach === "out of reach"
    ? `${start}, which is out of reach: all runs give ${rangeText(all)}.`
    : `${start}, which is not reached together with the others: the nearest runs give ${
      rangeText(nearest)
    }.`;
}

export function coverageText(checks: readonly CrossValidation[]): string {
  const each = checks.map(({ prior, coverage }) => `${prior.name} ${percent(coverage.value!)}`);
  return `On ${checks[0].cases.length} runs fitted from the others, the ${percent(LEVEL)} ` +
    `intervals held the truth: ${each.join(", ")}.`;
}

/** What weakens the estimates. */
export function doubtsOf({ posterior }: Fit, checks: readonly CrossValidation[]): string[] {
  if (posterior === undefined) return [];
  return [
    ...posterior.estimates.filter(({ presses }) => presses).map(({ prior, presses }) =>
      `"${prior.name}" presses on the ${presses} end of its prior. Widen its range and fit again.`
    ),
    ...checks.filter(({ coverage }) => coverage.high! < LEVEL).map(({ prior, coverage }) =>
      `The intervals of "${prior.name}" may be too narrow: their coverage is ${
        formatEstimate(coverage, 2)
      }. Use more --runs.`
    ),
  ];
}
