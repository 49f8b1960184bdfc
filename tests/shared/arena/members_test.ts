import assert from "node:assert/strict";
import { arenaFrom, originOf } from "../../../shared/arena/scenarios.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { generatedName } from "../../../shared/rules/names.ts";
import { Publisher } from "../../../shared/runtime/stream/publisher.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";

function open(request = {}) {
  const arena = arenaFrom(resolveScenario(request));
  const join = (key, returning) =>
    arena.apply({ type: "join", connection: 1, key, returning, name: "Chosen" });
  const place = (player, seq) =>
    arena.apply({ type: "place", player, seq, kind: "obstacle", x: 30 * player, y: 30 * seq });
  const set = (settings) => arena.apply({ type: "configure", settings });
  return { arena, join, place, set };
}

Deno.test("a kick takes a player's pieces, and only a ban keeps them out", () => {
  const { arena, join, place } = open();
  for (const key of ["a", "b", "c"]) place(join(key).seat.id, 1);
  arena.apply({ type: "expel", player: 1, ban: false });
  arena.apply({ type: "expel", player: 2, ban: true });
  assert.deepEqual([...arena.pieces.values()].map(({ owner }) => owner), [3]);
  assert.equal(join("d", "a").seat.id, 4);
  assert.equal(join("e", "b").reason, "banned");
  assert.deepEqual(arena.bans, [{ id: 2, name: "Chosen 2" }]);
  arena.apply({ type: "pardon", player: 2 });
  assert.equal(join("e", "b").type, "admitted");
  assert.equal(arena.apply({ type: "expel", player: 1, ban: true }).reason, "no_such_player");
});

Deno.test("a closed door lets in only those who were there, however long they were away", () => {
  const { arena, join, set } = open({ params: { prey: 0 } });
  join("a");
  set({ doorClosed: true });
  arena.apply({ type: "disconnect" });
  while (arena.tick <= arena.limits.expiry) arena.advance();
  assert.equal(join("b").reason, "door_closed");
  assert.equal(join("c", "a").returned, true);
});

Deno.test("generated names replace chosen ones, and the host's stay", () => {
  const { arena, join, set } = open();
  join("a"), join("b");
  arena.apply({ type: "rename", player: 2, name: "Given", byHost: true });
  assert.equal(arena.apply({ type: "rename", player: 2, name: "Back" }).reason, "names_locked");
  set({ generatedNames: true });
  join("c");
  assert.equal(arena.apply({ type: "rename", player: 1, name: "Back" }).reason, "names_locked");
  const names = [...arena.members.values()].map(({ name }) => name);
  assert.deepEqual(names, [generatedName(2), "Given", generatedName(4)]);
  set({ generatedNames: false });
  assert.deepEqual([...arena.members.values()].map(({ name }) => name), [
    "Chosen",
    "Given",
    "Chosen 2",
  ]);
});

Deno.test("no two players' names look alike", () => {
  const { arena } = open();
  const join = (name) => arena.apply({ type: "join", connection: 1, key: "", name }).seat.name;
  const long = "W".repeat(24);
  const alike = ["Sam", "sam", "S\u0430m", "Sa\u200bm", "Sarn", "\uff33am", "S am"];
  assert.deepEqual(alike.map(join), alike.map((name, at) => at === 0 ? name : `${name} ${at + 1}`));
  assert.deepEqual(["Sam 2", "Bill", "BiII", "Zoë", "Zoe"].map(join), [
    "Sam 2 2",
    "Bill",
    "BiII 2",
    "Zoë",
    "Zoe",
  ]);
  assert.deepEqual([long, long].map(join), [long, `${long.slice(2)} 2`]);
  const next = generatedName(arena.seed + arena.members.size + 2);
  assert.deepEqual([next, ""].map(join), [next, `${next} 2`]);
  arena.apply({ type: "rename", player: 1, name: "Bill", byHost: true });
  assert.equal(arena.members.get(1).name, "Bill 3");
});

Deno.test("the host locks placing, sets caps and clears, and a bad change does nothing", () => {
  const { arena, join, place, set } = open();
  join("a"), join("b");
  set({ locked: true });
  assert.equal(place(1, 1).reason, "locked");
  assert.equal(set({ locked: false, speed: 99 }).reason, "out_of_range");
  assert.equal(arena.settings.locked, true);
  set({ locked: false, obstacles: 1, players: 2 });
  assert.equal(place(1, 2).type, "accepted");
  assert.equal(place(2, 1).type, "accepted");
  assert.deepEqual([...arena.pieces.values()].map(({ owner }) => owner), [2]);
  set({ obstacles: 0 });
  assert.equal(place(1, 3).reason, "arena_full");
  assert.equal(join("c").reason, "players_full");
  arena.apply({ type: "clear" });
  assert.deepEqual([arena.pieces.size, arena.simulation.obstacles.count], [0, 4]);
});

Deno.test("a single step moves every model, and leaves it paused", () => {
  for (const { info } of MODELS) {
    const { arena } = open({ model: info.id });
    const publisher = new Publisher(arena, { id: "main", epoch: "test" });
    arena.apply({ type: "step" });
    publisher.advance(), publisher.advance();
    assert.deepEqual([arena.simulation.steps, arena.paused], [1, true], info.id);
  }
});

Deno.test("a reset keeps who the players are, and nothing that they did", () => {
  const { arena, join, place } = open();
  place(join("a").seat.id, 5);
  const next = arena.successor(arena.model, originOf(arena));
  const { seat } = next.apply({ type: "join", connection: 2, key: "z", returning: "a", name: "" });
  assert.deepEqual([seat.id, seat.name, seat.lastSeq, next.pieces.size], [1, "Chosen", 5, 0]);
});

Deno.test("in a full arena, someone away who never placed gives way before one who did", () => {
  const { arena, join, place } = open({ settings: { players: 2 } });
  place(join("a").seat.id, 1);
  arena.apply({ type: "leave", player: 1, connection: 1 });
  arena.advance();
  for (const key of ["b", "c", "d"]) {
    arena.apply({ type: "leave", player: join(key).seat.id, connection: 1 });
  }
  assert.deepEqual([...arena.members.keys()], [1, 4]);
});
