import assert from "node:assert/strict";
import { ArenaState } from "../../../client/play/arena_state.ts";
import { Roster } from "../../../shared/protocol/roster.ts";
import { until } from "../../support/until.ts";

Deno.test("a backlog of other players' scores is shown once, and the viewer's own at once", async () => {
  const listeners = {};
  const client = { seat: { id: 1 }, roster: null, on: (name, call) => listeners[name] = call };
  const state = new ArenaState(client, "main");
  listeners.seat(client.seat);
  const players = [{ id: 1, score: 0 }, { id: 2, score: 0 }];
  const roster = new Roster({ arena: { settings: {} }, players, pieces: [], pace: 1 });
  const hear = (update) => (roster.apply(update), listeners.roster(roster));
  const scores = () => state.players.value.map(({ score }) => score);
  const now = performance.now;
  performance.now = () => 0;
  using _clock = { [Symbol.dispose]: () => performance.now = now };

  hear({});
  for (let score = 1; score <= 1000; score++) hear({ players: [{ id: 2, score }] });
  assert.deepEqual(scores(), [0, 0]);
  await until(() => scores()[0] === 1000);
  hear({ players: [{ id: 1, score: 5 }] });
  assert.deepEqual(scores(), [1000, 5]);
  hear({ lesson: { step: 3 } });
  assert.equal(state.lesson.value.step, 3);
});
