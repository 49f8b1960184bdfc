/** An arena's results as the host is shown them. */
import { csvTable, spreadsheetText } from "../csv/write.ts";
import type { ResultsReport } from "../protocol/api.ts";
import type { PlayerRecord, RoundRecord } from "./results.ts";

/** Leaves out the players' keys, and from each round whoever has no record. */
export function reportOf(
  records: readonly PlayerRecord[],
  rounds: readonly RoundRecord[],
): ResultsReport {
  const names = new Map(records.map(({ id, name }) => [id, name]));
  return {
    players: records.map(({ id, name, total: { score, wins, saves }, joinedAt }) => (
      { id, name, total: score, wins, saves, joinedAt }
    )),
    rounds: rounds.map((round) => ({
      ...round,
      players: round.players.filter(({ id }) => names.has(id))
        .map((player) => ({ ...player, name: names.get(player.id)! })),
    })),
  };
}

/** A row for each player and a column for each round, which is empty if they were not in it. */
export function resultsCsv({ players, rounds }: ResultsReport): string {
  const scores = rounds.map((round) => new Map(round.players.map(({ id, score }) => [id, score])));
  return spreadsheetText(csvTable(
    ["id", "name", "total", "wins", "saves", ...rounds.map(({ number }) => `round ${number}`)],
    players.map((
      { id, name, total, wins, saves },
    ) => [id, name, total, wins, saves, ...scores.map((round) => round.get(id))]),
  ));
}
