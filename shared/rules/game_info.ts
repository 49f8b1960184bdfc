import type { AgentKind, PieceKind } from "../engine/model.ts";

/** The games in which each player is given one creature to steer, and places nothing. */
export type SteeredMode = "chase" | "survive";
/** The games for a roomful. The other one, `stadium`, is for a crowd. */
export const GAME_MODES = ["hunt", "teams", "chase", "survive"] as const;
export type GameMode = typeof GAME_MODES[number] | "stadium";

export function isSteered(mode: string): mode is SteeredMode {
  return mode === "chase" || mode === "survive";
}

/**
 * Whether players may place as in a sandbox: while a game waits for players, and in `stadium`
 * between rounds too.
 */
export function isPractice(game: Pick<GameInfo, "mode" | "phase"> | undefined): boolean {
  if (game === undefined || game.phase === "waiting") return true;
  return game.mode === "stadium" && game.phase !== "playing";
}

/** Where in a flock a prey can be: with no neighbour, with some to one side, or surrounded. */
export const PLACES = ["alone", "edge", "middle"] as const;

/** The prey about one of them. */
export interface Company {
  readonly place: typeof PLACES[number];
  readonly neighbours: number;
}

/** For each place in the flock, the time that players' prey spent there, and how many were caught. */
export type Risk = Readonly<
  Record<Company["place"], { readonly seconds: number; readonly caught: number }>
>;

/**
 * `waiting` lasts until enough players are online, and they may place freely meanwhile. Nobody
 * places during `countdown` or `results`, except in `stadium`.
 */
export type Phase = "waiting" | "countdown" | "playing" | "results";
/** A player keeps their team, while the teams take turns at hunting. */
export type Team = 0 | 1;
export type Side = "hunters" | "keepers";

/** What placing costs, in points of energy. */
export interface EnergyRules {
  readonly capacity: number;
  /** Points regained in a second. */
  readonly refill: number;
  readonly cost: Readonly<Record<PieceKind, number>>;
}

/** A match is two rounds, in which each team hunts once. The team that catches more wins. */
export interface Match {
  readonly half: 1 | 2;
  /** The team that hunts in this round. The other keeps the flock. */
  readonly hunters: Team;
  /**
   * In the second half, the catch that draws: the hunters win above it, the keepers below. It is
   * the first half's catch, or more if more play now.
   */
  readonly target: number | null;
  /** A predator this near the centre of a keeper's obstacle is stopped, and both leave. */
  readonly reach: number;
  /** What each side's cap on pieces is multiplied by. Above 1 for a team that is outnumbered. */
  readonly boost: Readonly<Record<PieceKind, number>>;
}

export interface Place {
  /** The player's id. They may have left since. */
  readonly player: number;
  /** Their `roundScore`. */
  readonly score: number;
  readonly team?: Team;
  readonly side?: number;
  /** In `survive`, "predator" for one who hunted, and whose score is captures. */
  readonly role?: AgentKind;
}

/** A round that was played to its end. */
export interface RoundResult {
  readonly number: number;
  readonly mode: GameMode;
  /** The ticks at which play began and ended. */
  readonly from: number;
  readonly to: number;
  /** Captures by players' predators. In `survive`, the players' prey that were caught. */
  readonly caught: number;
  /** The best who scored, highest first: up to ten, or five of each team. */
  readonly places: readonly Place[];
  /** The ids of the players who won. Empty after a draw, and after the first half of a match. */
  readonly winners: readonly number[];
  /** A sentence on how it ended. It names no player. */
  readonly summary: string;
  /** Only in `survive`. */
  readonly risk?: Risk;
  /** Only in `stadium`: each side's captures. */
  readonly sides?: readonly number[];
  /** Only in `teams`. `winner` is null after a draw, and after the first half. */
  readonly match?: Pick<Match, "half" | "hunters" | "target"> & {
    readonly saves: number;
    readonly winner: Team | null;
  };
}

/** Where a game has got to. A sandbox has none. */
export interface GameInfo {
  readonly mode: GameMode;
  readonly phase: Phase;
  /** The round that is awaited, played or shown, counted from 1. */
  readonly round: number;
  /** The ticks at which this phase began and will end. `waiting` has no end. */
  readonly since: number;
  readonly until: number | null;
  /** How many players must be online for a round to start by itself. */
  readonly needs: number;
  readonly energy: EnergyRules;
  /** In a round, a player's predator leaves after this many ticks without a capture. */
  readonly patience: number;
  /** Only in `teams`. A team's running total is the sum of its players' `roundScore`. */
  readonly match?: Match;
  /** The last ten rounds, the latest last. */
  readonly results: readonly RoundResult[];
}

/** A player's part in a game. A sandbox has earlier `saves` and `wins`, and what steering needs. */
export interface GameStanding {
  /** Captures in this round, a keeper's saves, or a prey's points. It stays until the next countdown. */
  readonly roundScore?: number;
  /** Predators stopped as a keeper, in all rounds. */
  readonly saves?: number;
  /** Rounds, and matches of `teams`, won. */
  readonly wins?: number;
  /** The tick from which their energy is full. `energyAt` gives it for any tick. */
  readonly fullAt?: number;
  /** Only in `teams`. */
  readonly team?: Team;
  /** Only in `stadium`: an index into `SIDE_NAMES`. */
  readonly side?: number;
  /**
   * True if they had no part in the round being played or shown, nor in the first half of its
   * match: they were away throughout, or came after it. Absent otherwise.
   */
  readonly satOut?: boolean;
  /** In `chase` and `survive`, what they play as in this round. */
  readonly role?: AgentKind;
  /** The id of the prey that is theirs to steer. */
  readonly prey?: number;
  /** In `survive`, the tick at which their present life began. */
  readonly lifeFrom?: number;
  /** The last time that their prey was caught, and its company at that moment. */
  readonly caught?: Company & { readonly tick: number };
  /** The tick at which their latest dash ends. */
  readonly dashUntil?: number;
}
