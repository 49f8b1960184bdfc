import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { EnergyRules, GameMode } from "./game_info.ts";

/** The game's own constants. None reaches a model. Times are in ticks. */
export interface Tuning {
  readonly countdown: number;
  readonly results: number;
  readonly energy: EnergyRules;
  /** The most that a predator takes to hatch. In `teams` it is the keepers' warning. */
  readonly hatch: Readonly<Record<GameMode, number>>;
  /**
   * A player's predator leaves if it catches nothing while it could fly this many `gaps` between
   * evenly spread prey, kept between two times. So a slow model's predators get longer.
   */
  readonly patience: { readonly gaps: number; readonly least: number; readonly most: number };
  /** A keeper's obstacle reaches past its rim by as far as the fastest agent goes in this time. */
  readonly reach: number;
  /** The most that this may be, as a share of the world's shorter side. */
  readonly reachShare: number;
  /** The most that an outnumbered team's energy is stretched. */
  readonly boost: number;
  /** What a dash costs in points of energy, and how long it lasts. */
  readonly dash: { readonly cost: number; readonly ticks: number };
  /**
   * In Survive, a player who is caught is out for `comeback`. Twice a second a prey that is
   * steered and has company earns a point, and one more for each `streak` that it has lived.
   */
  readonly survival: { readonly comeback: number; readonly streak: number };
  /** Survive adds a predator for `preyEach` players, and each follows one player for a `turn`. */
  readonly stalkers: { readonly preyEach: number; readonly most: number; readonly turn: number };
  /** How many players bots make up by default, in the games that are steered. */
  readonly bots: number;
}

/** `deno task balance` shows what a change here does, and docs/reference/games.md holds its figures. */
export const TUNING: Tuning = {
  countdown: 5 * TICKS_PER_SECOND,
  results: 12 * TICKS_PER_SECOND,
  energy: { capacity: 100, refill: 10, cost: { predator: 30, obstacle: 45 } },
  hatch: {
    hunt: TICKS_PER_SECOND / 4,
    teams: TICKS_PER_SECOND,
    chase: TICKS_PER_SECOND,
    survive: TICKS_PER_SECOND,
    stadium: TICKS_PER_SECOND / 4,
  },
  patience: { gaps: 5, least: 1.5 * TICKS_PER_SECOND, most: 8 * TICKS_PER_SECOND },
  reach: 8,
  reachShare: 0.06,
  boost: 4,
  dash: { cost: 25, ticks: 0.75 * TICKS_PER_SECOND },
  survival: { comeback: 3 * TICKS_PER_SECOND, streak: 5 * TICKS_PER_SECOND },
  stalkers: { preyEach: 2, most: 30, turn: 10 * TICKS_PER_SECOND },
  bots: 6,
};
