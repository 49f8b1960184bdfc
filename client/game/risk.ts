/** What a room's rounds of Survive show of the risk in each part of the flock. */
import { PLACES, type Risk } from "../../shared/rules/game_info.ts";

/** No rate is given for a place in which the room spent fewer seconds than this. */
const LEAST_SECONDS = 10;
/** A difference is stated if chance alone would give one as large less often than this. */
const SIGNIFICANCE = 0.05;
/** With fewer catches than this at the edge and in the middle, no difference means little. */
const FEW_CATCHES = 20;
/** A ratio is given only if each of its two places had this many catches. */
const LEAST_FOR_RATIO = 5;

type Exposure = Risk[keyof Risk];

/** Catches in a minute spent in a place, or null if too little time was spent there. */
export function rateOf({ seconds, caught }: Exposure): number | null {
  return seconds < LEAST_SECONDS ? null : (60 * caught) / seconds;
}

export function pooledRisk(rounds: readonly Risk[]): Risk {
  const total = (place: keyof Risk, field: keyof Exposure) =>
    rounds.reduce((sum, round) => sum + round[place][field], 0);
  return Object.fromEntries(
    PLACES.map((at) => [at, { seconds: total(at, "seconds"), caught: total(at, "caught") }]),
  ) as Risk;
}

/**
 * The two-sided p-value of the exact test of two rates. If they were equal, each catch would fall
 * to a place in proportion to the time spent there.
 */
export function chanceOfDifference(a: Exposure, b: Exposure): number {
  const catches = a.caught + b.caught;
  let [below, above] = [0, 0];
  let logChance = catches * Math.log(b.seconds / (a.seconds + b.seconds));
  for (let count = 0; count <= catches; count++) {
    if (count <= a.caught) below += Math.exp(logChance);
    if (count >= a.caught) above += Math.exp(logChance);
    logChance += Math.log(((catches - count) * a.seconds) / ((count + 1) * b.seconds));
  }
  return Math.min(1, 2 * Math.min(below, above));
}

/** The edge against the middle in a sentence, which claims no more than the counts bear out. */
export function riskVerdict({ edge, middle }: Risk): string {
  const [atEdge, inMiddle] = [rateOf(edge), rateOf(middle)];
  if (atEdge === null || inMiddle === null) {
    return `Too little time ${inMiddle === null ? "in the middle" : "at the edge"} to compare.`;
  }
  if (chanceOfDifference(edge, middle) >= SIGNIFICANCE) {
    return edge.caught + middle.caught < FEW_CATCHES
      ? "Too few catches to tell the edge from the middle."
      : "Edge and middle differ no more than chance allows.";
  }
  const [worse, better] = atEdge > inMiddle ? ["edge", "middle"] : ["middle", "edge"];
  if (Math.min(edge.caught, middle.caught) < LEAST_FOR_RATIO) {
    return `The ${worse} was riskier than the ${better}.`;
  }
  const ratio = Math.max(atEdge, inMiddle) / Math.min(atEdge, inMiddle);
  return `The ${worse} was ${ratio.toFixed(ratio < 3 ? 1 : 0)} times as risky as the ${better}.`;
}
