/** An arena's results as the host is shown them. */
import { csvTable, spreadsheetText } from "../csv/write.ts";
import type { ResultsReport } from "../protocol/api.ts";
import type { PlayerRecord, RoundRecord } from "./results.ts";

interface Row extends Partial<ResultsReport["players"][number]> {
  readonly id: number;
  readonly name: string;
  readonly bot?: boolean;
}

/** Leaves out the players' keys, and from each round any person who has no record. */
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
      players: round.players.filter(({ id, bot }) => bot || names.has(id))
        .map((player) => ({ ...player, name: player.name ?? names.get(player.id)! })),
    })),
  };
}

/** Tells the players of a round apart. A bot's id may be another's in another world. */
function keyOf({ id, name, bot }: Row): string {
  return bot ? `${id} ${name}` : String(id);
}

/**
 * A row for each player and a column for each round, which is empty if they were not in it. Bots
 * come last, with no totals, and bring a column that marks them.
 */
export function resultsCsv({ players, rounds }: ResultsReport): string {
  const scores = rounds.map((round) =>
    new Map(round.players.map((one) => [keyOf(one), one.score]))
  );
  const bots = new Map(
    rounds.flatMap((round) => round.players).filter(({ bot }) => bot)
      .map((bot) => [keyOf(bot), bot]),
  );
  const rows: Row[] = [...players, ...bots.values()];
  const mark = <T>(cell: T) => bots.size > 0 ? [cell] : [];
  const numbers = rounds.map(({ number }) => `round ${number}`);
  return spreadsheetText(csvTable(
    ["id", "name", ...mark("bot"), "total", "wins", "saves", ...numbers],
    rows.map((row) => {
      const { id, name, bot = false, total, wins, saves } = row;
      const played = scores.map((round) => round.get(keyOf(row)));
      return [id, name, ...mark(bot), total, wins, saves, ...played];
    }),
  ));
}
