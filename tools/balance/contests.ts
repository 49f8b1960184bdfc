/** Bots against each other, once for each seed. */
import { arenaFrom } from "../../shared/arena/scenarios.ts";
import type { StrategyName } from "../../shared/bots/bot.ts";
import type { GameMode } from "../../shared/rules/game_info.ts";
import { resolveScenario } from "../../shared/scenario/scenario.ts";
import { type Estimate, mean, meanOf, shareOf } from "./intervals.ts";
import { Table } from "./table.ts";

export interface Contest {
  /** One for each player. In `teams` the first, third and so on hunt first. */
  readonly seats: readonly StrategyName[];
  readonly seeds: readonly number[];
  readonly model?: string;
  readonly preset?: string;
  /** @default 90 */
  readonly roundSeconds?: number;
}

export function tables(mode: GameMode, contest: Contest): IteratorObject<Table> {
  const { seats, seeds, model, preset, roundSeconds = 90 } = contest;
  return seeds.values().map((seed) => {
    const scenario = resolveScenario({ model, preset, seed, settings: { mode, roundSeconds } });
    return new Table(arenaFrom(scenario), seats);
  });
}

/** For each strategy in a hunt: one player's captures, and how often it had a winner. */
export function hunt(contest: Contest): Record<string, { captures: Estimate; wins: Estimate }> {
  const rounds = [...tables("hunt", contest).map((table) => table.playRound())];
  return Object.fromEntries([...new Set(contest.seats)].map((name) => {
    const own = rounds.map(({ players }) => players.filter((_, at) => contest.seats[at] === name));
    const captures = meanOf(own.map((players) => mean(players.map((one) => one.roundScore!))));
    const wins = shareOf(own.map((players) => players.some((one) => one.wins! > 0)));
    return [name, { captures, wins }];
  }));
}

/** What the two teams achieve in the first half of a match. */
export function firstHalf(contest: Contest): { captures: Estimate; saves: Estimate } {
  const results = [...tables("teams", contest).map((table) => table.playRound().result)];
  return {
    captures: meanOf(results.map(({ caught }) => caught)),
    saves: meanOf(results.map(({ match }) => match!.saves)),
  };
}

/** How often a match goes to those who keep in its second half, and to those who hunt in it. */
export function matches(contest: Contest): { keepers: Estimate; hunters: Estimate } {
  const ends = [
    ...tables("teams", contest).map((table) => {
      table.playRound();
      return table.playRound().result.match!;
    }),
  ];
  return {
    keepers: shareOf(ends.map(({ winner, hunters }) => winner !== null && winner !== hunters)),
    hunters: shareOf(ends.map(({ winner, hunters }) => winner === hunters)),
  };
}

/** Seats for two strategies that take turns. */
export function alternating(
  first: StrategyName,
  second: StrategyName,
  players: number,
): StrategyName[] {
  return Array.from({ length: players }, (_, seat) => seat % 2 === 0 ? first : second);
}
