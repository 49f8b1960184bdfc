import type { Player } from "../../shared/protocol/messages.ts";
import type { GameInfo, Side, Team } from "../../shared/rules/game_info.ts";
import { otherTeam, sideOf } from "../../shared/rules/sides.ts";
import { type Ranked, ranked } from "./ranks.ts";

/** What a score counts. */
export type Unit = "catches" | "saves" | "points";

/** A line of a scoreboard. Its `score` is the one that counts now: in a game, the round's. */
export type ScoreLine = Ranked<Player & { readonly unit: Unit }>;

function unitOf(player: Player, game: GameInfo | undefined): Unit {
  if (game?.mode === "survive") return player.role === "predator" ? "catches" : "points";
  return sideOf(game, player) === "keepers" ? "saves" : "catches";
}

/** Everyone by score. Scores in different units do not compare, so each has ranks of its own. */
export function linesOf(players: readonly Player[], game: GameInfo | undefined): ScoreLine[] {
  const scored = players.map((player) => ({
    ...player,
    score: game === undefined ? player.score : player.roundScore ?? 0,
    unit: unitOf(player, game),
  }));
  return (["points", "catches", "saves"] as const).flatMap((unit) =>
    ranked(scored.filter((line) => line.unit === unit))
  );
}

/** Those who have had a part in the round. */
export function contestants(lines: readonly ScoreLine[]): ScoreLine[] {
  return lines.filter(({ satOut }) => !satOut);
}

/** How many a player is ranked among. */
export function fieldSize(lines: readonly ScoreLine[], { unit }: ScoreLine): number {
  return contestants(lines).filter((line) => line.unit === unit).length;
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
