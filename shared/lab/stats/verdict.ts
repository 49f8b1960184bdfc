import type { Claim, Criterion, Estimate } from "../findings.ts";

const VERDICTS = [
  "reproduced",
  "not reproduced",
  "supported",
  "not supported",
  "inconclusive",
  "no data",
] as const;
export type ClaimVerdict = typeof VERDICTS[number];

export const POSITIVE: Criterion = { above: 0, strict: true };
export const NEGATIVE: Criterion = { below: 0, strict: true };

/** The least and the greatest value that meet a criterion. */
function boundsOf(criterion: Criterion): [number, number] {
  if (!("near" in criterion)) {
    const { above, below, strict } = criterion;
    const hair = (bound: number) =>
      strict ? Math.max(Number.MIN_VALUE, Math.abs(bound) * Number.EPSILON) : 0;
    return [
      above === undefined ? -Infinity : above + hair(above),
      below === undefined ? Infinity : below - hair(below),
    ];
  }
  const { near, within } = criterion;
  // In binary, 0.7 + 0.1 falls just short of 0.8.
  const reach = within + 4 * Number.EPSILON * (Math.abs(near) + within);
  return [near - reach, near + reach];
}

/** Where an estimate's interval lies, as against the values that meet a criterion. */
function placeOf({ low, high }: Estimate, criterion: Criterion) {
  if (!Number.isFinite(low) || !Number.isFinite(high)) return "unknown";
  const [least, most] = boundsOf(criterion);
  if (high! < least || low! > most) return "outside";
  return low! >= least && high! <= most ? "inside" : "across";
}

/**
 * A claim holds if our whole interval meets its criterion, and fails if none of it does. The same
 * goes for its effect, if it has one: both must hold, and either can fail it. All else, such as a
 * value with no interval, is inconclusive.
 */
export function verdictOf(claim: Claim): ClaimVerdict {
  const { ours, effect, open } = claim;
  if (!Number.isFinite(ours.value)) return "no data";
  const places = [claim, ...effect ? [effect] : []].map((one) => placeOf(one.ours, one.criterion));
  if (places.includes("outside")) return open ? "not supported" : "not reproduced";
  if (places.some((place) => place !== "inside")) return "inconclusive";
  return open ? "supported" : "reproduced";
}

/** Whether our interval holds both values that meet the criterion and values that do not. */
export function straddles({ ours, criterion }: Claim): boolean {
  return placeOf(ours, criterion) === "across";
}

/** Why a claim is inconclusive, as a sentence. It is empty for any other verdict. */
export function doubtOf(claim: Claim): string {
  if (verdictOf(claim) !== "inconclusive") return "";
  return {
    unknown: "There is no interval.",
    across: "The interval straddles the criterion.",
    inside: "The data do not rule out that there is no effect.",
    outside: "",
  }[placeOf(claim.ours, claim.criterion)];
}

/** How many claims have each verdict, without the verdicts that none has. */
export function verdictCounts(claims: readonly Claim[]): [ClaimVerdict, number][] {
  const verdicts = claims.map(verdictOf);
  return VERDICTS
    .map((
      verdict,
    ): [ClaimVerdict, number] => [verdict, verdicts.filter((v) => v === verdict).length])
    .filter(([, count]) => count > 0);
}
