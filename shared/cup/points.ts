/** What a round is worth in a cup. Only the order of its scores counts, and not their size. */
import type { RoundRecord } from "../arena/results.ts";
import { log } from "../engine/math.ts";

/** For winning a round alone. */
export const ROUND_POINTS = 1000;
/** In `teams` a round of the cup is a match. Each half has this share, and the win has the rest. */
const HALF_SHARE = 0.4;

/**
 * The points for each score. They fall with the logarithm of the place, so that first against second
 * matters among 10,000, and so does 2,000th against 4,000th. Equal scores share their places'
 * points, and a score of 0 earns none.
 */
export function pointsFor(scores: readonly number[], best = ROUND_POINTS): number[] {
  const sorted = Float64Array.from(scores).sort().reverse();
  const span = log(scores.length + 1);
  const byScore = new Map<number, number>();
  for (let from = 0, to = 0; from < sorted.length && sorted[from] > 0; from = to) {
    let sum = 0;
    while (sorted[to] === sorted[from]) sum += 1 - log(++to) / span;
    byScore.set(sorted[from], Math.max(1, Math.round((best * sum) / (to - from))));
  }
  return scores.map((score) => byScore.get(score) ?? 0);
}

/** Each player's points, by their id. A player is compared only with those who had the same job. */
export function pointsOfRound(
  { players, match, winners }: Pick<RoundRecord, "players" | "match" | "winners">,
): Map<number, number> {
  const best = match ? HALF_SHARE * ROUND_POINTS : ROUND_POINTS;
  const won = new Set(match ? winners : []);
  const points = new Map<number, number>();
  for (const group of Map.groupBy(players, ({ team, role }) => team ?? role).values()) {
    pointsFor(group.map(({ score }) => score), best).forEach((earned, at) => {
      const { id } = group[at];
      points.set(id, earned + (won.has(id) ? ROUND_POINTS - 2 * best : 0));
    });
  }
  return points;
}
