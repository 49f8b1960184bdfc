import { CUP_LEADERS, type CupLeader, type CupView } from "../protocol/cup.ts";
import type { CupPlaces } from "./places.ts";
import type { CupRecords } from "./records.ts";
import { cardOf } from "./twist.ts";

/** The option with most votes, and of equals the first. */
export function winnerOf(votes: readonly number[]): number {
  return votes.indexOf(Math.max(...votes));
}

export function leadersOf(records: CupRecords, places: CupPlaces, count: number): CupLeader[] {
  return places.top(count).map((line) => ({ ...records.entrants.get(line.player)!, ...line }));
}

/**
 * What everyone is told of the cup that is under way.
 *
 * @param tally The votes so far in a ballot that is still to be decided.
 */
export function viewOf(
  records: CupRecords,
  places: CupPlaces,
  tally: readonly number[],
): CupView | null {
  const { current } = records;
  if (current === undefined || current.phase === "over") return null;
  const { number, rounds, played, phase, twist, ballot, revision, sides, awaited } = current;
  return {
    ...{ number, rounds, played, phase, gathering: awaited > 0, twist: twist && cardOf(twist) },
    ballot: ballot && {
      id: ballot.id,
      closes: ballot.closes,
      options: ballot.options.map(cardOf),
      votes: ballot.votes ?? ballot.options.map((_, option) => tally[option] ?? 0),
      winner: ballot.votes && winnerOf(ballot.votes),
    },
    ...{ revision, entrants: places.size, leaders: leadersOf(records, places, CUP_LEADERS), sides },
  };
}
