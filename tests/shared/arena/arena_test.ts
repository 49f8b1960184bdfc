import assert from "node:assert/strict";
import * as fc from "fast-check";
import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { rowOf } from "../../../shared/engine/agents.ts";
import { CAPTURE } from "../../../shared/engine/events.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { Roster } from "../../../shared/protocol/roster.ts";
import { DEFAULT_LIMITS } from "../../../shared/rules/limits.ts";
import { Publisher } from "../../../shared/runtime/stream/publisher.ts";
import { seeded } from "../../support/sample.ts";
import { commander } from "../../support/stream_rig.ts";

const BARE = { prey: 0, predators: 0, obstacles: 0, starveChance: 0, deathChance: 0 };
/** Every hoik is large enough to breed, and does. */
const FERTILE = { slowSize: 1, birthChance: 1 };

function open(params = {}, limits = {}) {
  const setup = resolveSetup({ params: { ...BARE, ...params } });
  const arena = arenaFrom(setup, { ...DEFAULT_LIMITS, ...limits });
  return { arena, ...commander(arena) };
}

const ids = ({ id, count }) => [...id.subarray(0, count)];

Deno.test("an obstacle is there at once, and a hoik hatches after a second", () => {
  const { arena, join, place, advance } = open();
  const obstacle = place(join(), "obstacle", 100, 100);
  const hoik = place(join(), "predator", 500, 500);
  assert.deepEqual(ids(arena.simulation.obstacles), [obstacle.id]);
  assert.equal(arena.pieces.get(hoik.id).activeAt, 60);
  advance(59);
  assert.deepEqual(ids(arena.simulation.predators), []);
  advance(1);
  assert.deepEqual(ids(arena.simulation.predators), [hoik.id]);
});

Deno.test("a hoik that is removed before it hatches never does", () => {
  const { arena, join, place, remove, advance } = open();
  const me = join();
  assert.equal(remove(me, place(me, "predator", 500, 500).id).type, "accepted");
  advance(100);
  assert.equal(arena.simulation.predators.count + arena.pieces.size, 0);
});

Deno.test("a player places twice a second, and at their cap the oldest gives way", () => {
  const { arena, join, place, advance } = open();
  const me = join();
  const placed = [];
  for (let n = 0; n < 5; n++) {
    placed.push(place(me, "predator", 500, 500).id);
    advance(29);
    assert.equal(place(me, "obstacle", 9, 9).reason, "cooldown");
    advance(1);
  }
  advance(60);
  assert.deepEqual([...arena.pieces.keys()], placed.slice(2));
  assert.deepEqual(ids(arena.simulation.predators), placed.slice(2));
});

Deno.test("the default caps have room for all that thirty players can place", () => {
  const { arena, join, place, advance } = open();
  const players = Array.from({ length: 30 }, () => join());
  const kinds = [...Array(3).fill("predator"), ...Array(4).fill("obstacle")];
  const round = (some) =>
    kinds.flatMap((kind, row) => {
      advance(30);
      return some.map((player) => place(player, kind, 30 * player.id, 100 * row).reason);
    });
  assert.deepEqual(new Set(round(players)), new Set([undefined]));
  assert.equal(arena.simulation.predators.count, 90);
});

Deno.test("whoever has a seat can place, and those who came first keep their share", () => {
  for (const seats of [100, 250]) {
    const { arena, join, place } = open();
    arena.apply({ type: "configure", paused: true });
    const players = Array.from({ length: seats }, () => join());
    const own = ({ id }) => [...arena.pieces.values()].filter(({ owner }) => owner === id).length;
    for (const player of players) {
      for (let n = 0; n < 4; n++) assert.equal(place(player, "predator", 5, 5).reason, undefined);
    }
    const shares = players.map(own);
    assert.equal(arena.pieces.size, 250);
    assert.deepEqual(shares, shares.toSorted((a, b) => b - a));
    assert.equal(shares.at(-1), Math.floor(250 / seats));
  }
});

Deno.test("joining, placing and leaving again and again takes nobody's pieces", () => {
  const { arena, join, leave, place } = open();
  arena.apply({ type: "configure", paused: true });
  const fill = (player) => [0, 1, 2].map(() => place(player, "predator", 5, 5).id);
  const early = fill(join());
  for (let n = 0; n < 100; n++) {
    const visitor = join();
    fill(visitor);
    leave(visitor);
  }
  assert.equal(arena.pieces.size, 250);
  assert.ok([...early, ...fill(join())].every((id) => arena.pieces.has(id)));
});

Deno.test("pieces expire five minutes after their owner leaves, unless they return", () => {
  const { arena, join, leave, place, advance } = open();
  const [gone, back] = [join(), join("Ada")];
  place(gone, "obstacle", 100, 100);
  const kept = place(back, "obstacle", 200, 100);
  advance(10);
  leave(gone);
  leave(back);
  advance(5 * 60 * 60 - 1);
  assert.equal(arena.simulation.obstacles.count, 2);
  assert.deepEqual(join("Other", back.key).seat, { ...back.seat, lastSeq: kept.seq, readyAt: 30 });
  advance(1);
  assert.deepEqual(ids(arena.simulation.obstacles), [kept.id]);
  assert.equal(join("", gone.key).returned, false);
});

Deno.test("the old connection of a player who has returned cannot make them leave", () => {
  const { arena, join, leave } = open();
  const first = join();
  join("", first.key);
  leave(first);
  assert.equal(arena.members.get(first.id).describe().online, true);
});

Deno.test("in a full arena the longest away gives way, and frees their colour", () => {
  const { arena, join, leave, advance } = open({}, { players: 3 });
  const players = [join(), join(), join()];
  assert.equal(join().reason, "players_full");
  leave(players[1]);
  advance(1);
  leave(players[0]);
  join();
  const colours = [...arena.members.values()].map(({ id, colour }) => [id, colour]);
  assert.deepEqual(colours, [[1, 0], [3, 2], [4, 1]]);
});

Deno.test("offspring are their parent's owner's up to a limit, and go wild when they expire", () => {
  const { arena, join, leave, place, advance } = open({ ...FERTILE, maxPredators: 6 }, {
    pieces: 4,
    expiry: 1,
  });
  const me = join();
  const { id } = place(me, "predator", 500, 500);
  advance(70);
  const owned = [...arena.pieces.values()].map(({ owner, born }) => [owner, born]);
  assert.deepEqual(owned, [[1, false], [1, true], [1, true], [1, true]]);
  leave(me);
  advance(1);
  assert.deepEqual([arena.pieces.size, arena.simulation.predators.count], [0, 5]);
  assert.equal(rowOf(arena.simulation.predators, id), -1);
});

Deno.test("a score counts the captures of a player's hoiks and their offspring, and no others", () => {
  const { arena, join, place } = open({
    prey: 100,
    predators: 1,
    slowSize: 1,
    slowSpeed: 7,
    birthChance: 0.01,
    maxPredators: 30,
  });
  const me = join();
  const { id } = place(me, "predator", 700, 500);
  const by = { placed: 0, born: 0, wild: 0 };
  while (Math.min(...Object.values(by)) === 0) {
    assert.ok(arena.tick < 20_000);
    arena.advance(({ count, kind, actor }) => {
      for (let row = 0; row < count; row++) {
        if (kind[row] !== CAPTURE) continue;
        by[actor[row] === id ? "placed" : arena.pieces.has(actor[row]) ? "born" : "wild"]++;
      }
    });
  }
  assert.equal(arena.members.get(me.id).score, by.placed + by.born);
});

Deno.test("a hoik that dies is no longer a piece", () => {
  const { arena, join, place, remove, advance } = open({ deathChance: 1, minPredators: 0 });
  const me = join();
  const { id } = place(me, "predator", 500, 500);
  advance(60);
  assert.equal(arena.pieces.size, 0);
  assert.equal(remove(me, id).reason, "no_such_piece");
});

Deno.test("a request that is sent again gets its first answer, or is stale, and is applied once", () => {
  const { arena, join, place, remove, advance } = open({}, { cooldown: 0 });
  const me = join();
  const placed = place(me, "predator", 500, 500, 1);
  advance(5);
  assert.deepEqual(place(me, "predator", 500, 500, 1), placed);
  const removed = remove(me, placed.id, 2);
  assert.deepEqual(remove(me, placed.id, 2), removed);
  assert.deepEqual(place(me, "predator", 500, 500, 1), placed);
  assert.equal(arena.pieces.size, 0);
  assert.notEqual(place(join(), "predator", 500, 500, 1).id, placed.id);
  for (let seq = 3; seq <= 129; seq++) place(me, "predator", 500, 500, seq);
  assert.equal(place(me, "predator", 500, 500, 1).reason, "stale");
  assert.deepEqual(remove(me, placed.id, 2), removed);
});

Deno.test("a change of parameters applies whole or not at all", () => {
  const { arena } = open({ prey: 5000, width: 10_000, height: 10_000 });
  const change = (params) => arena.apply({ type: "configure", params, paused: true });
  const before = arena.params;
  assert.equal(change({ cohesion: 1, prey: 5 }).reason, "not_live");
  assert.equal(change({ cohesion: 99 }).reason, "out_of_range");
  assert.equal(change({ maxPredators: 100_000, predatorVision: 1000 }).reason, "too_dense");
  assert.deepEqual([arena.params, arena.paused], [before, false]);
  assert.equal(change({ cohesion: 1 }), null);
  assert.deepEqual([arena.params, arena.paused], [{ ...before, cohesion: 1 }, true]);
});

const verbs = ["join", "return", "leave", "predator", "obstacle", "remove", "pause", "wait"];
const script = fc.array(fc.tuple(fc.constantFrom(...verbs), fc.nat(20), fc.nat(1500)), {
  minLength: 60,
  maxLength: 120,
});

/** Plays a script, checks the arena after each beat, and returns its final hash. */
function play(steps) {
  const world = { prey: 10, obstacles: 2, ...FERTILE, birthChance: 0.05, deathChance: 0.02 };
  const { arena, join, leave, place, remove } = open(world, {
    players: 3,
    cooldown: 2,
    hatch: 3,
    expiry: 8,
  });
  const publisher = new Publisher(arena, { id: "main", epoch: "first" });
  const roster = new Roster(publisher.standing());
  const players = [join()];
  let lastId = 0;
  for (const [verb, who, number] of steps) {
    const player = players[who % players.length];
    if (verb === "join" || verb === "return") {
      players.push(join("", verb === "return" ? player.key : undefined));
    } else if (verb === "leave") leave(player);
    else if (verb === "remove") remove(player, number % (lastId + 1));
    else if (verb === "pause") arena.apply({ type: "configure", paused: number % 4 === 0 });
    else if (verb !== "wait") {
      const { id } = place(player, verb, number, 500);
      if (id !== undefined) assert.ok(lastId < (lastId = id), "ids only rise");
    }
    const { update } = publisher.advance();
    if (update) roster.apply(update);
    assert.deepEqual(roster.pieces, new Map(arena.pieces));
    assert.deepEqual(new Set(roster.players.keys()), new Set(arena.members.keys()));
    const { predators, obstacles } = arena.simulation;
    const present = [...ids(predators), ...ids(obstacles), ...arena.eggs.map(({ id }) => id)];
    assert.equal(new Set(present).size, present.length);
    for (const { id, owner } of arena.pieces.values()) {
      assert.ok(present.includes(id) && arena.members.has(owner));
    }
  }
  return hashSnapshot(arena.simulation.snapshot());
}

Deno.test("any commands keep ids fresh and the roster true, and the same ones give the same hash", async () => {
  await fc.assert(
    fc.property(script, (steps) => assert.equal(play(steps), play(steps))),
    seeded(30),
  );
});
