import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { KeptHistory, Stretch } from "../../shared/recording/summary.ts";
import { clockTime } from "../../shared/text/duration.ts";

/** A part of an arena's past that the host can save. */
export interface RecordRange extends Stretch {
  /** Stays the same while the arena runs on. */
  readonly key: string;
  readonly label: string;
  /** The round that it holds, if it is one. */
  readonly round?: number;
}

const MINUTES = [1, 5, 15];
const TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND;

/** The ranges of a history to offer, the likeliest first. The server accepts every one of them. */
export function recordRanges({ from, to, longest, rounds }: KeptHistory): RecordRange[] {
  const played = [...rounds].reverse().map(({ number, from, to }, age): RecordRange => {
    const name = age === 0 ? `The last round (round ${number})` : `Round ${number}`;
    const label = to - from > longest ? `${name}, its last ${clockTime(longest)}` : name;
    return { key: `round ${to}`, label, round: number, from: Math.max(from, to - longest), to };
  });
  const most = Math.min(to - from, longest);
  const recent = MINUTES.filter((each) => each * TICKS_PER_MINUTE < most).map((minutes) => {
    const label = minutes === 1 ? "The last minute" : `The last ${minutes} minutes`;
    return { key: label, label, from: to - minutes * TICKS_PER_MINUTE, to };
  });
  const all = to - from > longest ? "As much as one recording holds" : "All that is kept";
  const label = `${all} (${clockTime(most)})`;
  return [...played, ...recent, { key: "all", label, from: to - most, to }];
}
