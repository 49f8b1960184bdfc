/** The tables of results. They stay with an arena's link from one world to the next. */
import { NO_POINTS } from "../../shared/arena/member.ts";
import type { PlayerRecord, ResultsUpdate, RoundRecord } from "../../shared/arena/results.ts";
import type { Database } from "./database.ts";

/** The most rounds in one answer. */
export const ROUNDS_PER_PAGE = 1000;

/** Results are never pruned, so of a larger crowd's round only so many of the best are kept. */
export const PLAYERS_PER_ROUND = 1000;

function abridged(round: RoundRecord): RoundRecord {
  const { length: played } = round.players;
  if (played <= PLAYERS_PER_ROUND) return round;
  const players = round.players.toSorted((a, b) => b.score - a.score).slice(0, PLAYERS_PER_ROUND);
  return { ...round, players, played };
}

export function updateResults(db: Database, key: number, update: ResultsUpdate): void {
  if (update.erased) {
    db.run("DELETE FROM scores WHERE arena = ?", key);
    db.run("DELETE FROM rounds WHERE arena = ?", key);
  }
  for (const [id, record] of update.players) {
    if (record === null) db.run("DELETE FROM scores WHERE arena = ? AND player = ?", key, id);
    else {
      const row = [key, id, record.name, record.total.score, JSON.stringify(record)];
      db.run("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?)", ...row);
    }
  }
  for (const round of update.rounds) {
    // After a crash, the end of a round may be played a second time.
    db.run(
      `INSERT INTO rounds VALUES
         (?1, (SELECT coalesce(max(number), 0) + 1 FROM rounds WHERE arena = ?1), ?1, ?2, ?3)
       ON CONFLICT (run, round) DO UPDATE SET result = excluded.result`,
      ...[key, round.number, JSON.stringify(abridged(round))],
    );
  }
}

/** Hands one arena's rounds to another. Its players are written anew by their next world. */
export function moveRounds(db: Database, from: number, to: number): void {
  db.run("UPDATE rounds SET arena = ? WHERE arena = ?", to, from);
}

export function readPlayers(db: Database, key: number): PlayerRecord[] {
  return db.all<{ id: number; name: string; score: number; record: string | null }>(
    "SELECT player AS id, name, score, record FROM scores WHERE arena = ? ORDER BY player",
    key,
  ).map(({ id, name, score, record }) =>
    // A row of format 1 has only its first columns.
    record !== null ? JSON.parse(record) : {
      ...{ id, key: null, name, chosen: name, namedByHost: false, lastSeq: 0 },
      ...{ total: { ...NO_POINTS, score }, earlier: NO_POINTS, joinedAt: null },
    }
  );
}

/** The latest page of rounds before a number, the earliest first, numbered through all worlds. */
export function readRounds(db: Database, key: number, before: number): RoundRecord[] {
  return db.all<{ number: number; result: string }>(
    "SELECT number, result FROM rounds WHERE arena = ? AND number < ? ORDER BY number DESC LIMIT ?",
    ...[key, before, ROUNDS_PER_PAGE],
  ).reverse().map(({ number, result }) => ({ ...JSON.parse(result), number }));
}
