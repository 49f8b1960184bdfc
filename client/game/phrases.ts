import { explainTarget } from "../../shared/arena/game/results.ts";
import type { CupView } from "../../shared/protocol/cup.ts";
import type { AgentKind, ModelInfo } from "../../shared/engine/model.ts";
import type { Player } from "../../shared/protocol/messages.ts";
import type { Company, GameInfo, RoundResult, Side } from "../../shared/rules/game_info.ts";
import { otherTeam, SIDE_NAMES, TEAM_NAMES } from "../../shared/rules/sides.ts";
import { counted, formatNumber, isolated, ordinal, withArticle } from "../kit/format.ts";
import { firstCatchOf, type ScoreLine, type Unit } from "../play/standings.ts";

const LIST = new Intl.ListFormat("en-GB");
/** More winners than this are counted, not named. */
const NAMED_WINNERS = 3;
const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/** What the round is called, such as "Round 3" or "2nd half". */
export function roundName({ match, round }: GameInfo, cup: CupView | null = null): string {
  if (match !== undefined) return `${ordinal(match.half)} half`;
  return cup === null ? `Round ${round}` : cupRound(cup);
}

/** The round of a cup that is being played, or whose break this is. */
export function cupRound({ phase, played, rounds }: CupView): string {
  return `Round ${phase === "round" ? played + 1 : played} of ${rounds}`;
}

/** What a side or a role is trying to do, or with neither what the game is. */
export function goalOf(
  { mode, match }: GameInfo,
  side: Side | null,
  role: AgentKind | null = null,
): string {
  if (mode === "survive") {
    return role === "predator"
      ? "Catch all you can. The prey in rings are players."
      : "Stay alive, and in company.";
  }
  if (mode === "stadium") return "The side that catches the most wins.";
  if (match === undefined) return "Catch the most before time runs out.";
  const { target } = match;
  if (side === "keepers") {
    const limit = target ? ` Keep their catch under ${target}.` : "";
    return `Drop obstacles on hunters to stop them.${limit}`;
  }
  if (side === "hunters") {
    return target === null
      ? "Catch all you can. Then you swap."
      : `Catch more than ${target} to win.`;
  }
  const hunters = TEAM_NAMES[match.hunters];
  return target === null
    ? `${hunters} hunts first. Then the teams swap.`
    : `${hunters} must catch more than ${target} to win.`;
}

/** What a hunter should know about where and when to place. */
export function hintFor({ channels, nouns }: ModelInfo): string {
  const [noun] = nouns.predator;
  return channels.predators.some(({ name }) => name === "slow")
    ? `Aim for crowds. A well-fed ${noun} is slow.`
    : `Aim for crowds. A hungry ${noun} leaves.`;
}

/** What the viewer plays as, given the model's noun for it. */
export function roleOf(noun: string): string {
  return `You are ${withArticle(noun)}`;
}

/** What someone who steers should know. */
export function adviceFor({ channels, nouns }: ModelInfo, role: AgentKind): string {
  if (role === "prey") {
    return "You score while you steer among neighbours, and faster the longer you live.";
  }
  return channels.predators.some(({ name }) => name === "slow")
    ? "Cut off a crowd. Feeding makes you big and slow."
    : `Cut off a crowd. Close in, and your ${nouns.predator[0]} strikes by itself.`;
}

/** Where a prey was when it was caught, such as "You were at the edge, with one neighbour." */
export function whyCaught({ place, neighbours }: Company): string {
  if (place === "alone") return "You were alone.";
  const count = NUMBERS[neighbours] ?? neighbours;
  const where = place === "edge" ? "at the edge" : "in the middle";
  return `You were ${where}, with ${count} ${neighbours === 1 ? "neighbour" : "neighbours"}.`;
}

type Named = Pick<Player, "id" | "name" | "bot">;

function nameOf(player: Named | undefined): string {
  return isolated(player?.name ?? "A player who left") + (player?.bot ? " (bot)" : "");
}

/** The sides that caught the most. None did if nothing was caught. */
export function winningSides(catches: readonly number[]): number[] {
  const most = Math.max(1, ...catches);
  return catches.flatMap((caught, side) => caught === most ? side : []);
}

function sidesVerdict(catches: readonly number[]): string {
  const names = winningSides(catches).map((side) => SIDE_NAMES[side]);
  if (names.length === 0) return "The flock got away";
  return `${LIST.format(names)} ${names.length === 1 ? "wins!" : "share the win"}`;
}

/** Who won a round, in a few words. `me` is the viewer's id. */
export function verdictOf(result: RoundResult, players: readonly Named[], me?: number): string {
  const { match, winners, sides } = result;
  if (sides) return sidesVerdict(sides);
  if (match?.half === 1) return "Half time";
  if (match) return match.winner === null ? "A draw" : `Team ${TEAM_NAMES[match.winner]} wins!`;
  if (winners.length === 0 && result.mode === "survive") return "Nobody wins";
  if (winners.length === 0) return result.caught === 0 ? "The flock got away" : "A draw";
  if (winners.length === 1 && winners[0] === me) return "You win!";
  if (winners.length > NAMED_WINNERS) return `${winners.length} players share the win`;
  const names = winners.map((id) => nameOf(players.find((player) => player.id === id)));
  return `${LIST.format(names)} ${names.length === 1 ? "wins!" : "share the win"}`;
}

/** How a half of a match went. Empty for a hunt. */
export function halfOf({ match, caught }: RoundResult): string {
  if (match === undefined) return "";
  const { hunters, target } = match;
  const made = `${TEAM_NAMES[hunters]} made ${tally(caught, "catches")}`;
  return target === null
    ? `${made}. Now ${TEAM_NAMES[otherTeam(hunters)]} hunts, to beat that.`
    : `${made}, with ${target} to beat.`;
}

/** Why the target is not what was caught in the first half. Empty if it is, or there is none. */
export function targetNote(game: GameInfo): string {
  return game.match === undefined ? "" : explainTarget(game.match, firstCatchOf(game));
}

/** A score with its unit. */
export function tally(score: number, unit: Unit): string {
  if (unit !== "catches") return counted(score, unit === "saves" ? "save" : "point");
  return score === 1 ? "1 catch" : `${score.toLocaleString("en")} catches`;
}

const NOTHING: Readonly<Record<Unit, string>> = {
  catches: "You caught nothing.",
  saves: "You made no save.",
  points: "You earned no point.",
};

/** How the viewer did, among so many rivals. */
export function ownResult(line: ScoreLine, among: number, side: Side | null): string {
  const { rank, score, unit, satOut } = line;
  if (satOut) return "You play from the next round.";
  if (score === 0) return NOTHING[unit];
  if (rank === 0) return `You made ${tally(score, unit)}.`;
  const where = side === null ? "" : " in your team";
  return `You came ${ordinal(rank)} of ${formatNumber(among)}${where}, with ${tally(score, unit)}.`;
}

/** Who a round is waiting for, with so many online. */
export function awaited({ needs }: GameInfo, online: number): string {
  const missing = Math.max(1, needs - online);
  return `Waiting for ${counted(missing, online === 0 ? "player" : "more player")}`;
}

/** What a player has achieved over all rounds. */
export function totalsOf({ score, saves = 0, wins = 0 }: Player): string {
  const kept = saves > 0 ? [tally(saves, "saves")] : [];
  return `In all: ${LIST.format([tally(score, "catches"), ...kept, counted(wins, "win")])}.`;
}

/** For an onlooker: who won the latest round, and then how. */
export function outcomeOf(game: GameInfo, players: readonly Player[]): [string, string] {
  const result = game.results.at(-1);
  if (result === undefined) return ["", ""];
  const how = result.match ? `${halfOf(result)} ${targetNote(game)}`.trimEnd() : result.summary;
  return [verdictOf(result, players).replace(/(?<!!)$/, "."), how];
}
