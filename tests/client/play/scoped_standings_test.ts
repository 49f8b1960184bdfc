import assert from "node:assert/strict";
import { ownResult, verdictOf } from "../../../client/game/phrases.ts";
import {
  linesOf,
  matchScoreOf,
  percentages,
  scopedLinesOf,
  scopedOwnLine,
  sideCatchesOf,
} from "../../../client/play/standings.ts";
import { Leaderboard } from "../../../shared/protocol/ranking.ts";

const STADIUM = { mode: "stadium", phase: "playing", results: [] };

function crowd(count, standing) {
  return Array.from({ length: count }, (_, row) => (
    { id: row + 1, name: `P${row}`, colour: row, online: true, score: 0, ...standing(row) }
  ));
}

Deno.test("a scoped page shows every player the ranks and catches of the whole roster", () => {
  const players = crowd(300, (row) => ({ side: row % 4, roundScore: (row * 7919) % 211 }));
  const board = new Leaderboard(players, STADIUM);
  const whole = linesOf(players, STADIUM);
  for (const me of players) {
    const rank = board.rankOf(me.id);
    const lines = scopedLinesOf(board.ranking, rank, me, STADIUM);
    const rows = lines.map(({ id }) => whole.findIndex((line) => line.id === id));
    lines.forEach((line, at) => {
      assert.deepEqual([line.rank, line.score], [whole[rows[at]].rank, whole[rows[at]].score]);
      assert.ok(at === 0 || rows[at] > rows[at - 1]);
      if (line.gap) assert.ok(rows[at] > rows[at - 1] + 1 || line.rank === lines[at - 1].rank);
    });
    assert.equal(scopedOwnLine(rank, me, STADIUM).rank, lines.find(({ id }) => id === me.id).rank);
    assert.deepEqual(sideCatchesOf([me], STADIUM, board.ranking), sideCatchesOf(players, STADIUM));
  }
});

Deno.test("a scoped page has a match's totals from the ranking, not from those in view", () => {
  const game = { ...STADIUM, mode: "teams", match: { hunters: 1, target: null } };
  const players = crowd(300, (row) => ({ team: row % 2, roundScore: row % 5 }));
  const { ranking } = new Leaderboard(players, game);
  assert.deepEqual(matchScoreOf(players.slice(0, 3), game, ranking), matchScoreOf(players, game));
});

Deno.test("a stadium's results name the side, and a rank among thousands", () => {
  const verdict = (sides) => verdictOf({ winners: [1], sides }, [], 1);
  assert.equal(verdict([1, 2, 9, 3]), "Star wins!");
  assert.equal(verdict([9, 2, 3, 9]), "Sun and Comet share the win");
  assert.equal(verdict([0, 0, 0, 0]), "The flock got away");
  assert.deepEqual([[0, 0], [1, 3]].map(percentages), [[0, 0], [25, 75]]);
  const line = { rank: 1203, score: 2, unit: "catches" };
  assert.equal(ownResult(line, 9000, null), "You came 1,203rd of 9,000, with 2 catches.");
});
