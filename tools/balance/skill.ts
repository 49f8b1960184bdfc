/** Whether skill counts in a pairing of a model and a game, and whether it can rank a class. */
import type { StrategyName } from "../../shared/bots/bot.ts";
import type { GameMode } from "../../shared/rules/game_info.ts";
import { tables } from "./contests.ts";
import { type Estimate, mean, meanOf } from "./intervals.ts";
import type { Table } from "./table.ts";

/** What a pairing must reach to be offered. */
export const REQUIRED = { advantage: 1.5, ranks: 10 } as const;
const ROUND_SECONDS = 60;
const PLAYERS = { few: 6, class: 30 } as const;

export interface Pairing {
  readonly model: string;
  readonly mode: GameMode;
}

export type Scores = Partial<Record<StrategyName, Estimate>>;

function seatsOf(strategies: readonly StrategyName[], length: number): StrategyName[] {
  return Array.from({ length }, (_, seat) => strategies[seat % strategies.length]);
}

/** Each player's score in a round. In `teams`, their captures in the half in which they hunt. */
function play(table: Table, mode: GameMode): number[] {
  const round = () => table.playRound().players.map(({ roundScore }) => roundScore ?? 0);
  const first = round();
  return mode === "teams" ? round().map((second, seat) => seat % 2 ? second : first[seat]) : first;
}

/** One player's score by strategy, among six. */
export function scores({ model, mode }: Pairing, seeds: readonly number[]): Scores {
  const names: StrategyName[] = ["thoughtful", "random"];
  if (mode === "chase") names.push("idle");
  const seats = seatsOf(names, PLAYERS.few);
  const contest = { model, seats, seeds, roundSeconds: ROUND_SECONDS };
  const rounds = [...tables(mode, contest).map((table) => play(table, mode))];
  return Object.fromEntries(names.map((name) => [
    name,
    meanOf(rounds.map((round) => mean(round.filter((_, seat) => seats[seat] === name)))),
  ]));
}

/** How many times as much thought scores as chance, and in Chase as the better of that and letting go. */
export function advantage({ thoughtful, random, idle }: Scores): number {
  return thoughtful!.value / Math.max(random!.value, idle?.value ?? 0);
}

/** On how many different scores thirty players of mixed skill end, on average. */
export function ranks({ model, mode }: Pairing, seeds: readonly number[]): number {
  const seats = seatsOf(["thoughtful", "naive", "random"], PLAYERS.class);
  const contest = { model, seats, seeds, roundSeconds: ROUND_SECONDS };
  return mean([...tables(mode, contest).map((table) => new Set(play(table, mode)).size)]);
}
