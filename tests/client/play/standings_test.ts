import assert from "node:assert/strict";
import { leaders, ranked } from "../../../client/play/ranks.ts";
import { linesOf, matchScoreOf } from "../../../client/play/standings.ts";

const PLAYERS = [
  { id: 1, score: 50, roundScore: 2, team: 0 },
  { id: 2, score: 0, roundScore: 9, team: 1 },
  { id: 3, score: 7, roundScore: 7, team: 0 },
  { id: 4, score: 7, roundScore: 1, team: 1 },
];
const brief = (lines) => lines.map(({ id, rank, score }) => [id, rank, score]);

Deno.test("linesOf ranks a sandbox by all catches, and equal scores share a rank", () => {
  assert.deepEqual(brief(linesOf(PLAYERS)), [[1, 1, 50], [3, 2, 7], [4, 2, 7], [2, 4, 0]]);
});

Deno.test("linesOf ranks a hunt by the round, and each team on its own", () => {
  assert.deepEqual(brief(linesOf(PLAYERS, {})), [[2, 1, 9], [3, 2, 7], [1, 3, 2], [4, 4, 1]]);
  const lines = linesOf(PLAYERS, { match: { hunters: 0 } });
  assert.deepEqual(brief(lines), [[3, 1, 7], [1, 2, 2], [2, 1, 9], [4, 2, 1]]);
});

Deno.test("leaders keeps the viewer on a short list", () => {
  const ids = (me) => leaders(ranked(PLAYERS), 2, me).map(({ id }) => id);
  assert.deepEqual([ids(undefined), ids(3), ids(2)], [[1, 3], [1, 3], [1, 2]]);
});

Deno.test("matchScoreOf adds up each side, and keeps to the result once there is one", () => {
  const game = { phase: "playing", match: { hunters: 1, target: 12 }, results: [] };
  const teams = { hunters: 1, keepers: 0 };
  assert.deepEqual(matchScoreOf(PLAYERS, game), { teams, caught: 10, target: 12, saves: 9 });
  const over = { ...game, phase: "results", results: [{ caught: 10, match: { saves: 9 } }] };
  assert.deepEqual(matchScoreOf([], over), { teams, caught: 10, target: 12, saves: 9 });
  assert.equal(matchScoreOf(PLAYERS, { phase: "playing" }), null);
});

Deno.test("linesOf ranks Survive's prey by points, and its predators apart", () => {
  const players = PLAYERS.map(({ id, roundScore }) => ({
    id,
    roundScore,
    role: id === 2 ? "predator" : "prey",
  }));
  const lines = linesOf(players, { mode: "survive" });
  assert.deepEqual(brief(lines), [[3, 1, 7], [1, 2, 2], [4, 3, 1], [2, 1, 9]]);
  assert.deepEqual(lines.map(({ unit }) => unit), ["points", "points", "points", "catches"]);
});
