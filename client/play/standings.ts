import type { Player } from "../../shared/protocol/messages.ts";
import type { GameInfo, Side, Team } from "../../shared/rules/game_info.ts";
import { otherTeam, sideOf } from "../../shared/rules/sides.ts";
import { type Ranked, ranked } from "./ranks.ts";

/** A line of a scoreboard. Its `score` is the one that counts now: in a game, the round's. */
export type ScoreLine = Ranked<Player>;

/** Everyone by score. Catches and saves do not compare, so each team has ranks of its own. */
export function linesOf(players: readonly Player[], game: GameInfo | undefined): ScoreLine[] {
  if (game === undefined) return ranked(players);
  const scored = players.map((player) => ({ ...player, score: player.roundScore ?? 0 }));
  if (game.match === undefined) return ranked(scored);
  return (["hunters", "keepers", null] as const).flatMap((side) =>
    ranked(scored.filter((player) => sideOf(game, player) === side))
  );
}

/** Those who have had a part in the round. */
export function contestants(lines: readonly ScoreLine[]): ScoreLine[] {
  return lines.filter(({ satOut }) => !satOut);
}

/** How many a player is ranked among. */
export function fieldSize(lines: readonly ScoreLine[], { team }: ScoreLine): number {
  return contestants(lines).filter((line) => line.team === team).length;
}

/** How a match stands. */
export interface MatchScore {
  readonly teams: Readonly<Record<Side, Team>>;
  /** What the hunters have caught in this half. */
  readonly caught: number;
  /** What the keepers caught when they hunted, or null while their turn is still to come. */
  readonly target: number | null;
  readonly saves: number;
}

/** The state of a match, or null where there are no teams. */
export function matchScoreOf(
  players: readonly Player[],
  game: GameInfo | undefined,
): MatchScore | null {
  if (game?.match === undefined) return null;
  const { hunters, target } = game.match;
  const total = (side: Side) =>
    players.reduce(
      (sum, each) => sum + (sideOf(game, each) === side ? each.roundScore ?? 0 : 0),
      0,
    );
  const result = game.phase === "results" ? game.results.at(-1) : undefined;
  return {
    teams: { hunters, keepers: otherTeam(hunters) },
    caught: result?.caught ?? total("hunters"),
    target,
    saves: result?.match?.saves ?? total("keepers"),
  };
}

/** In a second half and its results, what was caught in the first. */
export function firstCatchOf({ match, results }: GameInfo): number | undefined {
  if (match?.half !== 2) return undefined;
  return results.findLast((result) => result.match?.half === 1)?.caught;
}
