import type { Player } from "../../shared/protocol/messages.ts";
import type { Rank, Ranking } from "../../shared/protocol/ranking.ts";
import type { GameInfo, Side, Team } from "../../shared/rules/game_info.ts";
import { otherTeam, SIDE_NAMES, sideOf } from "../../shared/rules/sides.ts";
import { type Ranked, ranked } from "./ranks.ts";

/** What a score counts. */
export type Unit = "catches" | "saves" | "points";

/** A line of a scoreboard. Its `score` is the one that counts now: in a game, the round's. */
export type ScoreLine = Ranked<
  Player & {
    readonly unit: Unit;
    /** True if players are left out between the line before and this one. */
    readonly gap?: boolean;
    /** Where a leader's creature is, in a scoped arena. */
    readonly x?: number;
    readonly y?: number;
  }
>;

function unitOf(player: Pick<Player, "role" | "team">, game: GameInfo | undefined): Unit {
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

/** A scoped arena's leaders, and then the viewer among their neighbours. All are in one ranking. */
export function scopedLinesOf(
  ranking: Ranking | null,
  rank: Rank | null,
  me: Player | undefined,
  game: GameInfo | undefined,
): ScoreLine[] {
  const leaders = ranking?.leaders ?? [];
  const near = rank?.neighbours ?? [];
  const further = near.filter(({ id }) => !leaders.some((leader) => leader.id === id));
  const apart = further.length === near.length && further[0]?.rank !== leaders.length + 1;
  const unit = unitOf(me ?? {}, game);
  return [...leaders, ...further].map((line) => (
    { colour: 0, ...line, online: true, unit, gap: apart && line === further[0] }
  ));
}

/** The viewer's line in a scoped arena. The score is current, and the rank is 0 until it is known. */
export function scopedOwnLine(
  rank: Rank | null,
  me: Player,
  game: GameInfo | undefined,
): ScoreLine {
  return { ...linesOf([me], game)[0], rank: rank?.rank ?? 0 };
}

/** Each side's catch in the round being played or shown. Undefined where there are no sides. */
export function sideCatchesOf(
  players: readonly Player[],
  game: GameInfo | undefined,
  ranking: Ranking | null = null,
): readonly number[] | undefined {
  if (game?.mode !== "stadium") return undefined;
  const final = game.phase === "results" ? game.results.at(-1)?.sides : undefined;
  if (final !== undefined) return final;
  if (ranking?.sides) return ranking.sides.map(({ score }) => score);
  const catches = SIDE_NAMES.map(() => 0);
  for (const { side, roundScore = 0 } of players) {
    if (side !== undefined) catches[side] += roundScore;
  }
  return catches;
}

/** Each count's share of them all, to the nearest percent, so equal counts have equal shares. */
export function percentages(counts: readonly number[]): number[] {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.map((count) => total === 0 ? 0 : Math.round((100 * count) / total));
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
  ranking: Ranking | null = null,
): MatchScore | null {
  if (game?.match === undefined) return null;
  const { hunters, target } = game.match;
  const teams = { hunters, keepers: otherTeam(hunters) };
  const total = (side: Side) =>
    ranking?.teams?.[teams[side]] ?? players.reduce(
      (sum, each) => sum + (sideOf(game, each) === side ? each.roundScore ?? 0 : 0),
      0,
    );
  const result = game.phase === "results" ? game.results.at(-1) : undefined;
  return {
    teams,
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
