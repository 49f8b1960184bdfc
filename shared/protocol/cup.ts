/** What clients are told of a cup. None of it grows with the crowd. */

/** The places that everyone is sent. */
export const CUP_LEADERS = 10;
/** What a host gets who starts a cup and says no more, unless their own break is longer. */
export const DEFAULT_CUP = { rounds: 5, breakSeconds: 25 } as const;
/** The longest `voter` in a vote. */
export const MAX_VOTER_LENGTH = 64;

/** A change to the host's world for one round, as voters read it. */
export interface TwistCard {
  readonly kind: "rule" | "preset" | "model";
  readonly title: string;
  readonly help: string;
}

export interface Ballot {
  /** What a vote names it by. */
  readonly id: number;
  /** The first tick at which it takes no vote. */
  readonly closes: number;
  readonly options: readonly TwistCard[];
  /** For each option. */
  readonly votes: readonly number[];
  /** The option with most votes, and of equals the first. Null until all are counted. */
  readonly winner: number | null;
}

export interface CupLine {
  readonly player: number;
  /** Equal points share a rank. */
  readonly rank: number;
  readonly points: number;
  /** The part of `points` that the latest round brought. */
  readonly gained: number;
}

export interface CupLeader extends CupLine {
  /** The name that the arena shows for them now, or "" if it has none. */
  readonly name: string;
  readonly colour: number;
  readonly bot?: boolean;
}

export interface CupView {
  /** Counts the arena's cups from 1. */
  readonly number: number;
  readonly rounds: number;
  /** The rounds that are over. */
  readonly played: number;
  /** The break after a round has a `ballot`, and the one after the last has the `podium`. */
  readonly phase: "round" | "ballot" | "podium";
  /** Whether the next round waits for players to come back after a new world. */
  readonly gathering: boolean;
  /** That of the round being played, or just played. */
  readonly twist: TwistCard | null;
  /** Present in the phase `ballot`, unless no twist fits. */
  readonly ballot: Ballot | null;
  /** Changes whenever anyone's place may have. */
  readonly revision: number;
  /** How many have points. */
  readonly entrants: number;
  readonly leaders: readonly CupLeader[];
  /** Each side's points, once a round with sides has been played. */
  readonly sides: readonly number[] | null;
}

/** An arena's latest cup, for its host. It has up to a hundred `leaders`. */
export interface CupReport extends Omit<CupView, "phase" | "gathering" | "revision"> {
  readonly phase: CupView["phase"] | "over";
}

/** What a client may send about a cup. The server or relay that holds its socket answers. */
export type CupRequest =
  /** Connections that give the same `voter` have one vote between them. */
  | { type: "vote"; ballot: number; option: number; voter?: string }
  | { type: "cupPlace"; player: number };

/** Answers a `vote`, taken or not, with the option that this connection's vote is for now. */
export interface Voted {
  readonly type: "voted";
  readonly ballot: number;
  readonly option: number | null;
}

export interface CupPlace {
  readonly type: "cupPlace";
  /** Null if that player has no points. */
  readonly line: CupLine | null;
}

/** The whole table, the best first, as a server gives it to its relays. No client is sent it. */
export interface CupColumns {
  readonly players: readonly number[];
  readonly points: readonly number[];
  readonly gained: readonly number[];
}

/** One process's count of a ballot. */
export interface VoteTotals {
  readonly ballot: number;
  readonly voters: number;
  /** For each option. A vote weighs 1, or less if its address has too many. */
  readonly weights: readonly number[];
}
