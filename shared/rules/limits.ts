import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { PieceKind } from "../engine/model.ts";

/** What an arena lets its players do. Times are in ticks. */
export interface Limits {
  /** Pieces of each kind that one player keeps. One more replaces their oldest. */
  readonly perPlayer: Readonly<Record<PieceKind, number>>;
  /** Placed pieces of each kind in the whole arena. One more replaces one that is there. */
  readonly perArena: Readonly<Record<PieceKind, number>>;
  /** Once players own this many pieces, offspring included, further offspring are wild. */
  readonly pieces: number;
  readonly players: number;
  /** The wait between one player's placements. */
  readonly cooldown: number;
  /** How long a placed predator shows as a warning before it enters the model. */
  readonly hatch: number;
  /** How long a player's seat and pieces are kept after they leave. */
  readonly expiry: number;
}

/** The most seats that an arena may have, and the most placed pieces of each kind. */
export const MAX_PLAYERS = 10_000;
/** With more seats or players than this, a client is told only of those that concern it. */
export const WHOLE_ROSTER_PLAYERS = 250;

export const DEFAULT_LIMITS: Limits = {
  perPlayer: { predator: 3, obstacle: 4 },
  perArena: { predator: 250, obstacle: 250 },
  pieces: 400,
  players: 250,
  cooldown: TICKS_PER_SECOND / 2,
  hatch: TICKS_PER_SECOND,
  expiry: 5 * 60 * TICKS_PER_SECOND,
};
