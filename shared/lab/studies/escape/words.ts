/** Claims, tables and phrases that are worked out from the data. */
import type { Claim, Criterion, Estimate, Row } from "../../findings.ts";
import { formatEstimate } from "../../report/format.ts";
import { estimateOf, negated, type Sample } from "./sample.ts";

const LIST = new Intl.ListFormat("en-GB");

export function listed(items: readonly (string | number)[]): string {
  return LIST.format(items.map(String));
}

/** To a fixed number of decimals, so that a column of them lines up. */
export function rounded({ value, low, high }: Estimate, decimals = 1): Estimate {
  const round = (figure: number) => Number(figure.toFixed(decimals)) + 0;
  if (value === null) return { value };
  if (low === undefined || high === undefined) return { value: round(value) };
  return { value: round(value), low: round(low), high: round(high) };
}

/** The mean of some values with its interval, such as "58.5 (57.6 to 59.4)". */
export function stated(values: Sample, decimals = 1): string {
  return formatEstimate(rounded(estimateOf(values), decimals), 4);
}

/** A difference in words. It has a direction only if its whole interval is on one side of zero. */
export function compared(
  differences: Sample,
  [more, less]: readonly [string, string] = ["higher", "lower"],
  decimals = 1,
): string {
  const { low = NaN, high = NaN } = estimateOf(differences);
  if (low > 0) return `${more} by ${stated(differences, decimals)}`;
  if (high < 0) return `${less} by ${stated(negated(differences), decimals)}`;
  return `not clearly different, at ${stated(differences, decimals)}`;
}

/** What we expect of an open question, tried on the mean of one value for each trial. */
export function hypothesis(
  group: string,
  label: string,
  expected: string,
  values: Sample,
  criterion: Criterion,
): Claim {
  return { group, label, published: expected, ours: estimateOf(values), criterion, open: true };
}

/** An estimate as the columns that a figure draws. */
export function drawn(values: Sample): Row {
  const { value, low = null, high = null } = estimateOf(values);
  return { value, low, high };
}

export const WITH_INTERVAL = { y: "value", low: "low", high: "high" } as const;
