import assert from "node:assert/strict";
import { Arena } from "../../../shared/arena/arena.ts";
import { listPeople } from "../../../shared/arena/people.ts";
import { modelOf } from "../../../shared/models/registry.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";

function arenaOf(names, settings) {
  const setup = resolveSetup({ seed: 1 });
  const arena = new Arena(modelOf(setup), { ...setup, settings });
  names.forEach((name, at) => arena.apply({ type: "join", connection: at, key: `${at}`, name }));
  return arena;
}

Deno.test("listPeople pages through 10,000 players, and misses none while others go", () => {
  const names = Array.from({ length: 10_000 }, (_, at) => at === 7777 ? "Analía" : `Fan ${at}`);
  const arena = arenaOf(names, { players: 10_000, approveNames: true });
  const found = listPeople(arena, { search: "ANALIA", limit: 50 });
  assert.deepEqual(found.players.map(({ id, asked }) => [id, asked]), [[7778, "Analía"]]);
  assert.deepEqual([found.found, found.next, found.counts.waiting], [1, null, 10_000]);

  const listed = [];
  for (let after = 0; after !== null;) {
    const { players, next } = listPeople(arena, { withheld: ["waiting"], after, limit: 200 });
    listed.push(...players.map(({ asked }) => asked));
    arena.apply({ type: "expel", player: players[0].id, ban: false });
    arena.apply({ type: "review", player: players[1].id, review: "approved" });
    after = next;
  }
  assert.deepEqual(listed, names);
});

Deno.test("listPeople finds a piece's owner", () => {
  const arena = arenaOf(["Ana", "Ben"]);
  const { id } = arena.apply({ type: "place", player: 2, seq: 1, kind: "obstacle", x: 99, y: 99 });
  assert.deepEqual(listPeople(arena, { piece: id }).players.map(({ name }) => name), ["Ben"]);
  assert.deepEqual(listPeople(arena, { piece: id + 1 }).players, []);
});

Deno.test("listPeople keeps what players typed to itself where names are generated", () => {
  const arena = arenaOf(["Real Name"], { generatedNames: true, approveNames: true });
  arena.apply({ type: "mute", player: 1, muted: true });
  assert.doesNotMatch(JSON.stringify(listPeople(arena, {})), /Real/);
  assert.equal(listPeople(arena, { search: "real" }).found, 0);
});
