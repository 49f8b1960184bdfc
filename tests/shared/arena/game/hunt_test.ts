import assert from "node:assert/strict";
import { hashSnapshot } from "../../../../shared/engine/snapshot.ts";
import { run } from "../../../../shared/lab/run.ts";
import { Roster } from "../../../../shared/protocol/roster.ts";
import { energyAt } from "../../../../shared/rules/energy.ts";
import { judgePlacement } from "../../../../shared/rules/placement.ts";
import { Publisher } from "../../../../shared/runtime/stream/publisher.ts";
import { resolveScenario } from "../../../../shared/scenario/scenario.ts";
import { open } from "./staging.ts";

Deno.test("a sandbox has no game, and refuses a round", () => {
  const { arena, game, join, seen } = open("sandbox");
  assert.deepEqual(Object.keys(seen(join())), ["id", "name", "colour", "score", "online"]);
  assert.equal(game(), undefined);
  assert.equal(arena.apply({ type: "round" }).reason, "no_game");
});

Deno.test("rounds in which nobody places leave the model's course as published", () => {
  const { arena, join, advance, game } = open("hunt", { roundSeconds: 5 }, { seed: 7 });
  join();
  advance(700);
  assert.equal(game().results.length, 1);
  assert.equal(hashSnapshot(arena.simulation.snapshot()), run({ seed: 7, steps: 700 }).hash);
});

Deno.test("a hunt waits for a player, and then goes round by itself until they leave", () => {
  const { arena, game, join, leave, advance, reach } = open("hunt");
  advance(99);
  assert.deepEqual([game().phase, game().until], ["waiting", null]);
  const me = join();
  const phases = ["countdown", "playing", "results", "countdown"].map((phase) => {
    reach(phase);
    return [game().round, arena.tick, game().until];
  });
  assert.deepEqual(phases, [[1, 100, 400], [1, 400, 1600], [1, 1600, 2320], [2, 2320, 2620]]);
  leave(me);
  reach("waiting");
  assert.deepEqual(game().results.map(({ from, to }) => [from, to]), [[400, 1600], [2620, 3820]]);
  assert.equal(game().results[0].summary, "Nothing was caught, so nobody wins.");
});

Deno.test("pieces are free while waiting, cleared around a round, and refused between rounds", () => {
  const { arena, join, place, reach, seen } = open("hunt");
  const me = join();
  assert.equal(place(me, "obstacle", 500, 500).type, "accepted");
  assert.equal(seen(me).fullAt, 0);
  reach("countdown");
  assert.equal(arena.simulation.obstacles.count, 0);
  assert.equal(place(me, "predator", 9, 9).reason, "between_rounds");
  reach("playing");
  assert.equal(place(me, "obstacle", 500, 500).type, "accepted");
  reach("results");
  assert.equal(arena.simulation.obstacles.count + arena.pieces.size, 0);
  assert.equal(place(me, "predator", 9, 9).reason, "between_rounds");
});

Deno.test("energy pays for three predators at once, and then for one every three seconds", () => {
  const { arena, game, join, place, advance, reach, seen } = open("hunt", { cooldown: 6 });
  const me = join();
  reach("playing");
  const start = arena.tick;
  const accepted = [];
  for (; arena.tick < start + 500; advance(1)) {
    if (place(me, "predator", 9, 9).type === "accepted") accepted.push(arena.tick - start);
  }
  assert.deepEqual(accepted, [0, 6, 12, 120, 300, 480]);
  assert.equal(place(me, "predator", 9, 9).reason, "no_energy");
  const at = (tick) => energyAt(game().energy, seen(me), start + tick);
  assert.deepEqual([at(480), at(540), at(1080), at(9999)], [0, 10, 100, 100]);
});

Deno.test("a pause gives no energy back, and a resent placement is paid for once", () => {
  const { arena, join, place, reach, seen } = open("hunt");
  const me = join();
  reach("playing");
  arena.apply({ type: "configure", paused: true });
  const answers = [1, 1, 2, 3, 4].map((seq) => place(me, "predator", 9, 9, seq).reason);
  assert.deepEqual(answers, [undefined, undefined, undefined, undefined, "no_energy"]);
  assert.equal(seen(me).fullAt, arena.tick + 540);
});

Deno.test("a predator stays while it catches, and leaves when its patience is out", () => {
  const { arena, game, join, capture, advance, reach } = open("hunt");
  const me = join();
  reach("playing");
  const id = capture(me, 4);
  advance(game().patience - 1);
  assert.ok(arena.pieces.has(id));
  advance(1);
  assert.equal(arena.pieces.size + arena.simulation.predators.count, 0);
});

Deno.test("round scores start again, while totals and wins add up, and equals share a win", () => {
  const { game, join, capture, reach, seen } = open("hunt");
  const [ann, bob] = [join(), join(), join()];
  for (const [hers, his] of [[2, 5], [3, 3]]) {
    reach("playing");
    capture(ann, hers);
    capture(bob, his);
    reach("results");
  }
  const [first, second] = game().results;
  assert.deepEqual(first.places, [{ player: bob.id, score: 5 }, { player: ann.id, score: 2 }]);
  assert.deepEqual([first.caught, first.winners, second.winners], [7, [bob.id], [ann.id, bob.id]]);
  const scores = [ann, bob].map(seen).map((one) => [one.roundScore, one.score, one.wins]);
  assert.deepEqual(scores, [[3, 5, 1], [3, 8, 2]]);
});

Deno.test("a latecomer can place at once, and a leaver keeps their score and their energy", () => {
  const { arena, game, join, leave, place, capture, reach, seen } = open("hunt", {
    roundSeconds: 400,
  });
  const early = join();
  reach("playing");
  capture(early, 2);
  const { fullAt } = seen(early);
  leave(early);
  leave(join("", early.key));
  assert.deepEqual([seen(early).fullAt, seen(early).online], [fullAt, false]);
  const late = join();
  assert.equal(energyAt(game().energy, seen(late), arena.tick), 45);
  assert.equal(place(late, "predator", 9, 9).type, "accepted");
  reach("results");
  assert.deepEqual(game().results[0].winners, [early.id]);
});

Deno.test("the host's round starts with nobody there, starts over, and cuts the results short", () => {
  const { arena, game, join, capture, reach, seen } = open("hunt");
  const start = () => {
    assert.equal(arena.apply({ type: "round" }), null);
    return [game().phase, game().round, game().results.length];
  };
  assert.deepEqual(start(), ["countdown", 1, 0]);
  const me = join();
  reach("playing");
  capture(me, 2);
  assert.deepEqual(start(), ["countdown", 1, 0]);
  assert.equal(seen(me).roundScore, 0);
  reach("results");
  assert.deepEqual(start(), ["countdown", 2, 1]);
});

Deno.test("a change of mode drops the round, and keeps results and wins, but a reset does not", () => {
  const { arena, game, join, place, capture, reach, seen, set } = open("hunt");
  const me = join();
  reach("playing");
  capture(me, 1);
  reach("playing");
  set({ mode: "sandbox" });
  assert.deepEqual([game(), seen(me).fullAt, seen(me).wins], [undefined, undefined, 1]);
  assert.equal(place(me, "obstacle", 9, 9).type, "accepted");
  set({ mode: "teams" });
  assert.deepEqual([game().phase, game().round, game().results.length], ["waiting", 2, 1]);
  assert.deepEqual([seen(me).team, seen(me).wins], [0, 1]);
  const next = arena.successor(arena.model, resolveScenario({ settings: { mode: "hunt" } }));
  assert.deepEqual(next.game.info.results, []);
  assert.deepEqual(next.members.get(me.id).standing, {
    saves: 0,
    wins: 0,
    roundScore: 0,
    fullAt: 0,
  });
});

Deno.test("a new length waits for the next round, and the last ten results are kept", () => {
  const { game, join, reach, set } = open("hunt");
  join();
  reach("playing");
  set({ roundSeconds: 5 });
  reach("results");
  assert.equal(game().results[0].to - game().results[0].from, 1200);
  for (let round = 2; round <= 11; round++) reach("results");
  const kept = game().results.map(({ number, from, to }) => [number, to - from]);
  assert.deepEqual(kept, [2, 3, 4, 5, 6, 7, 8, 9, 10, 11].map((number) => [number, 300]));
});

for (const mode of ["hunt", "teams"]) {
  Deno.test(`in ${mode}, a page judges as the arena does, from updates that are few`, () => {
    const { arena, join, place } = open(mode, { roundSeconds: 10 }, {});
    const publisher = new Publisher(arena, { id: "a", epoch: "e" });
    const roster = new Roster(publisher.standing());
    const players = [join(), join(), join()];
    const reasons = new Set();
    let described = 0;
    while (arena.tick < 1000) {
      const { update, tick } = publisher.advance();
      if (update) roster.apply(update);
      described += +(update?.arena !== undefined);
      const { id } = players[tick % 3];
      const kind = tick % 2 === 0 ? "predator" : "obstacle";
      const { pieces } = roster;
      const board = { ...roster.arena, tick, pieces, obstacles: arena.simulation.obstacles };
      const placer = { ...roster.players.get(id), readyAt: arena.members.get(id).readyAt };
      const { reason } = judgePlacement(board, placer, kind, tick, 500);
      assert.equal(place({ id }, kind, tick, 500).reason, reason);
      reasons.add(reason);
    }
    assert.ok([undefined, "between_rounds", "no_energy"].every((reason) => reasons.has(reason)));
    assert.equal(described, 3);
    assert.deepEqual(roster.standing(1000), publisher.standing());
  });
}
