import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../shared/rules/limits.ts";
import { judgePlacement, judgeRemoval } from "../../../shared/rules/placement.ts";

const ME = { id: 1, readyAt: 0 };

function board({ pieces = [], ...changes } = {}) {
  return {
    tick: 100,
    paused: false,
    space: { width: 200, height: 100 },
    look: { predatorRadius: 5, obstacleRadius: 10 },
    limits: {
      ...DEFAULT_LIMITS,
      perPlayer: { predator: 2, obstacle: 2 },
      perArena: { predator: 3, obstacle: 3 },
    },
    pieces: new Map(
      pieces.map(([id, owner, born = false]) => [id, { id, owner, born, kind: "predator" }]),
    ),
    obstacles: { count: 1, x: [50, 150], y: [50, 50], fields: { size: [10, 10] } },
    ...changes,
  };
}

const reason = (...args) => judgePlacement(...args).reason;

Deno.test("a spectator can neither place nor remove", () => {
  assert.equal(reason(board(), null, "predator", 1, 1), "spectator");
  assert.equal(judgeRemoval(board({ pieces: [[7, 1]] }), null, 7).reason, "spectator");
});

Deno.test("the arena's edge is inside, and anything beyond it or not a number is outside", () => {
  for (const [x, y] of [[0, 0], [200, 100]]) {
    assert.deepEqual(judgePlacement(board(), ME, "obstacle", x, y), { ok: true, replaces: null });
  }
  for (const [x, y] of [[-0.01, 1], [200.01, 1], [1, -1], [1, 101], [NaN, 1], [1, Infinity]]) {
    assert.equal(reason(board(), ME, "obstacle", x, y), "outside");
  }
});

Deno.test("a piece is blocked just where its own radius would overlap an obstacle", () => {
  assert.equal(reason(board(), ME, "predator", 58.9, 62), "blocked");
  assert.equal(reason(board(), ME, "predator", 59, 62), undefined);
  assert.equal(reason(board(), ME, "obstacle", 69.9, 50), "blocked");
  assert.equal(reason(board(), ME, "obstacle", 70, 50), undefined);
  assert.equal(reason(board(), ME, "obstacle", 150, 50), undefined, "a row not in use");
});

Deno.test("a cooldown lasts until its tick, unless the arena is paused", () => {
  assert.equal(reason(board(), { id: 1, readyAt: 101 }, "predator", 1, 1), "cooldown");
  assert.equal(reason(board(), { id: 1, readyAt: 100 }, "predator", 1, 1), undefined);
  assert.equal(
    reason(board({ paused: true }), { id: 1, readyAt: 101 }, "predator", 1, 1),
    undefined,
  );
});

Deno.test("in a full arena the absent give way, then whoever has most, then the latest comer", () => {
  const full = board({ pieces: [[9, 1], [3, 2], [8, 1]] });
  const replaced = (board, id) =>
    judgePlacement(board, { id, readyAt: 0 }, "predator", 1, 1).replaces;
  assert.deepEqual([1, 2, 3].map((id) => replaced(full, id)), [8, 3, 8]);
  const players = new Map([[2, { online: false }]]);
  assert.equal(replaced({ ...full, players }, 3), 3);
  assert.equal(replaced(board({ pieces: [[4, 2], [6, 4], [5, 3]] }), 1), 6);
  assert.deepEqual(judgePlacement(full, ME, "obstacle", 1, 1), { ok: true, replaces: null });
});

Deno.test("offspring count against no cap", () => {
  const bred = board({ pieces: [[1, 1], [2, 1, true], [3, 1, true], [4, 2, true]] });
  assert.deepEqual(judgePlacement(bred, ME, "predator", 1, 1), { ok: true, replaces: null });
});

Deno.test("players remove only their own pieces", () => {
  const two = board({ pieces: [[7, 1], [8, 2]] });
  assert.deepEqual(judgeRemoval(two, ME, 7), { ok: true });
  assert.equal(judgeRemoval(two, ME, 8).reason, "not_yours");
  assert.equal(judgeRemoval(two, ME, 9).reason, "no_such_piece");
});

Deno.test("an obstacle blocks across the edge of a periodic world, and only of that", () => {
  const obstacles = { count: 1, x: [2], y: [98], fields: { size: [10] } };
  const at = (periodic, x, y) =>
    reason(
      board({ obstacles, space: { width: 200, height: 100, periodic } }),
      ME,
      "predator",
      x,
      y,
    );
  assert.deepEqual([at(true, 195, 3), at(true, 187, 98), at(false, 195, 3)], [
    "blocked",
    undefined,
    undefined,
  ]);
});

Deno.test("only a predator takes an option, and only one that the model offers", () => {
  const offering = board({ predatorOptions: ["nearest", "random"] });
  assert.equal(reason(offering, ME, "predator", 1, 1, "random"), undefined);
  assert.equal(reason(offering, ME, "predator", 1, 1), undefined);
  assert.equal(reason(offering, ME, "predator", 1, 1, "sneaky"), "no_such_option");
  assert.equal(reason(offering, ME, "predator", 1, 1, ""), "no_such_option");
  assert.equal(reason(offering, ME, "obstacle", 1, 1, "random"), "no_such_option");
  assert.equal(reason(board(), ME, "predator", 1, 1, "random"), "no_such_option");
});
