/** Who won a round. */
import type { GameStanding, Match, Place, Risk, RoundResult, Team } from "../../rules/game_info.ts";
import { otherTeam, SIDE_NAMES, TEAM_NAMES } from "../../rules/sides.ts";

const PLACES = 10;

type Contestant = GameStanding & { readonly id: number };
type Judgement = Omit<RoundResult, "number" | "mode" | "from" | "to">;

/** Those who scored, the best first, and of equals whoever joined first. */
function ranked(players: readonly Contestant[]): Place[] {
  return players
    .map(({ id, roundScore = 0, team, side }) => ({
      player: id,
      score: roundScore,
      ...team !== undefined && { team },
      ...side !== undefined && { side },
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.player - b.player);
}

function total(places: readonly Place[]): number {
  return places.reduce((sum, { score }) => sum + score, 0);
}

function captures(count: number): string {
  return `${count} ${count === 1 ? "capture" : "captures"}`;
}

export function judgeHunt(players: readonly Contestant[]): Judgement {
  const places = ranked(players);
  const best = places[0]?.score ?? 0;
  const winners = places.filter(({ score }) => score === best).map(({ player }) => player);
  const summary = winners.length === 0
    ? "Nothing was caught, so nobody wins."
    : winners.length === 1
    ? `Won with ${captures(best)}.`
    : `${winners.length} players share the win, with ${captures(best)} each.`;
  return { caught: total(places), places: places.slice(0, PLACES), winners, summary };
}

/** The best players win as in a hunt, and the summary tells of the sides. */
export function judgeStadium(players: readonly Contestant[]): Judgement {
  const hunt = judgeHunt(players);
  const sides = SIDE_NAMES.map(() => 0);
  for (const { side, roundScore = 0 } of players) sides[side!] += roundScore;
  if (hunt.caught === 0) return { ...hunt, sides };
  const most = Math.max(...sides);
  const ahead = SIDE_NAMES.filter((_, side) => sides[side] === most);
  const share = `${Math.round((100 * most) / hunt.caught)}% of ${captures(hunt.caught)}`;
  const summary = ahead.length === 1
    ? `${ahead[0]} takes the round, with ${share}.`
    : `${ahead.slice(0, -1).join(", ")} and ${ahead.at(-1)} are level, each with ${share}.`;
  return { ...hunt, summary, sides };
}

/** The prey are ranked, and those who hunted them are listed behind. */
export function judgeSurvival(players: readonly Contestant[], risk: Risk): Judgement {
  const [prey, hunters] = [false, true]
    .map((hunts) => ranked(players.filter(({ role }) => (role === "predator") === hunts)));
  const best = prey[0]?.score ?? 0;
  const winners = prey.filter(({ score }) => score === best).map(({ player }) => player);
  const summary = winners.length === 0
    ? "No prey earned a point, so nobody wins."
    : winners.length === 1
    ? `Won with ${best} points.`
    : `${winners.length} players share the win, with ${best} points each.`;
  const hunted = hunters.slice(0, PLACES / 2).map((place) => ({
    ...place,
    role: "predator" as const,
  }));
  return {
    caught: Object.values(risk).reduce((sum, { caught }) => sum + caught, 0),
    places: [...prey.slice(0, PLACES - hunted.length), ...hunted],
    ...{ winners, summary, risk },
  };
}

function tell({ hunters, target }: Match, caught: number, winner: Team | null): string {
  const [hunting, keeping] = [TEAM_NAMES[hunters], TEAM_NAMES[otherTeam(hunters)]];
  if (target === null) {
    return `Half time: ${hunting} made ${captures(caught)}. Now ${keeping} hunts, to beat that.`;
  }
  if (winner === null) return `A draw: ${hunting} matched the target of ${captures(target)}.`;
  return winner === hunters
    ? `${hunting} wins as the hunters: ${captures(caught)} beat the target of ${target}.`
    : `${keeping} wins as the keepers: they held ${hunting} to ${captures(caught)}, ` +
      `under the target of ${target}.`;
}

/** Why a second half's target is not simply the first half's catch. Empty if it is. */
export function explainTarget(
  { hunters, target }: Pick<Match, "hunters" | "target">,
  firstCatch: number | undefined,
): string {
  if (target === null || firstCatch === undefined || target === firstCatch) return "";
  // Only a recording can show a target below the catch: earlier releases lowered it.
  const who = target > firstCatch ? "more" : "fewer";
  return `${TEAM_NAMES[otherTeam(hunters)]} caught ${firstCatch}. ` +
    `With ${who} players in the second half, the target is ${target}.`;
}

/** @param firstCatch In a second half, what was caught in the first. */
export function judgeHalf(
  players: readonly Contestant[],
  match: Match,
  firstCatch?: number,
): Judgement {
  const { half, hunters, target } = match;
  const keepers = otherTeam(hunters);
  const [catchers, savers] = [hunters, keepers]
    .map((side) => ranked(players.filter(({ team }) => team === side)));
  const caught = total(catchers);
  const winner = target === null || caught === target ? null : caught > target ? hunters : keepers;
  return {
    caught,
    places: [catchers, savers].flatMap((side) => side.slice(0, PLACES / 2))
      .sort((a, b) => b.score - a.score),
    winners: players.filter(({ team }) => team === winner).map(({ id }) => id),
    summary: `${tell(match, caught, winner)} ${explainTarget(match, firstCatch)}`.trimEnd(),
    match: { half, hunters, target, saves: total(savers), winner },
  };
}
