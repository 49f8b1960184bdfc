import assert from "node:assert/strict";
import { decodeCheckpoint, encodeCheckpoint } from "../../../../shared/arena/checkpoint.ts";
import { restoreArena } from "../../../../shared/arena/scenarios.ts";
import { rowOf } from "../../../../shared/engine/agents.ts";
import { MODELS } from "../../../../shared/models/registry.ts";
import { LET_GO } from "../../../../shared/protocol/input.ts";
import { TUNING } from "../../../../shared/rules/tuning.ts";
import { open } from "./staging.ts";

const owners = ({ arena }) => [...arena.pieces.values()].map(({ owner }) => owner).sort();

Deno.test("in Chase each player is given one predator, which no tap or hunger takes away", () => {
  const stage = open("chase");
  const { arena, join, leave, place, remove, advance, reach, seen } = stage;
  const [ann, bob] = [join(), join()];
  reach("playing");
  assert.deepEqual([owners(stage), arena.simulation.predators.count], [[1, 2], 2]);
  const piece = [...arena.pieces.values()].find(({ owner }) => owner === ann.id);
  assert.equal(place(ann, "predator", 5, 5).reason, "not_in_this_game");
  assert.equal(remove(ann, piece.id).reason, "not_in_this_game");
  assert.equal(arena.apply({ type: "adopt", player: 1, seq: 99 }).reason, "not_in_this_game");
  join();
  leave(bob);
  advance(600);
  assert.deepEqual([owners(stage), arena.pieces.has(piece.id)], [[1, 3], true]);

  const { prey, predators } = arena.simulation;
  const row = rowOf(predators, piece.id);
  [prey.x[0], prey.y[0]] = [predators.x[row], predators.y[row]];
  arena.simulation.configure(arena.params);
  reach("results");
  assert.deepEqual([stage.game().results[0].winners, seen(ann).roundScore, owners(stage)], [
    [1],
    1,
    [],
  ]);
});

Deno.test("in Survive a catch is explained by the company at that moment, and the player returns", () => {
  const still = { preySpeed: 0, fastSpeed: 0, slowSpeed: 0, starveChance: 0, deathChance: 0 };
  const stage = open("survive", {}, { params: { ...still, prey: 6, predators: 0, obstacles: 0 } });
  const { arena, join, advance, reach, seen } = stage;
  const ann = join();
  reach("playing");
  advance(61);
  const { prey, predators } = arena.simulation;
  assert.equal(predators.count, 1);
  /** Puts the player's prey at a point with others at offsets from it, and the rest far off. */
  const arrange = (x, y, offsets) => {
    const others = [0, 1, 2, 3, 4, 5].filter((id) => id !== seen(ann).prey);
    [seen(ann).prey, ...others].forEach((id, at) => {
      const [dx, dy] = [[0, 0], ...offsets][at] ?? [9000, 9000 * at];
      [prey.x[id], prey.y[id]] = [x + dx, y + dy];
    });
    arena.simulation.configure(arena.params);
  };
  const RING = [[30, 0], [-30, 0], [0, 30], [0, -30]];
  for (const [place, offsets] of [["edge", [[30, 0]]], ["middle", RING], ["alone", []]]) {
    arrange(predators.x[0], predators.y[0], offsets);
    advance(1);
    assert.deepEqual(seen(ann).caught, { place, neighbours: offsets.length, tick: arena.tick });
    advance(TUNING.survival.comeback - 1);
    assert.equal(seen(ann).prey, undefined);
    advance(31);
    assert.notEqual(seen(ann).prey, undefined);
  }
  const earned = (offsets, ticks, course = 0) => {
    const before = seen(ann).roundScore;
    for (let tick = 0; tick < ticks; tick++) {
      [predators.x[0], predators.y[0]] = [1300, 900];
      arrange(100, 100, offsets);
      arena.controls.offer({ player: 1, kind: "prey", id: seen(ann).prey, course, dash: false });
      advance(1);
    }
    return seen(ann).roundScore - before;
  };
  assert.deepEqual([earned([], 60), earned(RING, 60)], [0, 2]);
  earned(RING, TUNING.survival.streak - 60);
  assert.deepEqual([earned(RING, 60), earned(RING, 60, LET_GO)], [4, 0]);
  reach("results");
  const { risk, caught, winners } = stage.game().results[0];
  assert.deepEqual([caught, winners, Object.values(risk).map(({ caught }) => caught)], [3, [1], [
    1,
    1,
    1,
  ]]);
  assert.ok(risk.middle.seconds >= 6 && risk.alone.seconds >= 1 && risk.edge.seconds <= 1.5);
  assert.deepEqual([arena.simulation.predators.count, seen(ann).prey], [0, undefined]);
});

Deno.test("in Survive the players take turns as the predators that the host asks for", () => {
  const stage = open("survive", { hunters: 1, roundSeconds: 5 }, { params: { prey: 20 } });
  const players = [stage.join(), stage.join(), stage.join()];
  const hunters = [0, 1, 2].map(() => {
    stage.reach("playing");
    const roles = players.map((player) => stage.seen(player));
    assert.deepEqual(
      roles.map(({ prey }) => prey === undefined),
      roles.map(({ role }) => role === "predator"),
    );
    return owners(stage);
  });
  assert.deepEqual(hunters, [[1], [2], [3]]);
});

Deno.test("in Survive a player among a thousand prey is hunted, by more predators in a fuller room", () => {
  const stage = open("survive", { roundSeconds: 30 }, {
    model: "fish",
    params: { prey: 1000, width: 3000, height: 2000 },
  });
  const { predators, prey } = stage.arena.simulation;
  const players = [stage.join(), stage.join(), stage.join(), stage.join()];
  const before = predators.count;
  stage.reach("playing");
  stage.advance(61);
  assert.equal(predators.count - before, 4 / TUNING.stalkers.preyEach);
  stage.reach("results");
  const { caught } = stage.game().results[0];
  // By chance alone, hardly one catch in a hundred would be a player's.
  assert.ok(prey.count > 100 * players.length && caught > 0, `${caught} of ${prey.count}`);
});

Deno.test("both games run in every model, and go on alike from a checkpoint", () => {
  for (const { info: { id: model } } of MODELS) {
    for (const mode of ["chase", "survive"]) {
      const stage = open(mode, { roundSeconds: 6 }, { model, params: { prey: 30 } });
      for (let n = 0; n < 3; n++) stage.join();
      stage.reach("playing");
      stage.advance(150);
      const copy = restoreArena(decodeCheckpoint(encodeCheckpoint(stage.arena.checkpoint())));
      stage.reach("results");
      while (copy.tick < stage.arena.tick) copy.advance();
      assert.deepEqual(copy.checkpoint(), stage.arena.checkpoint(), `${model} ${mode}`);
    }
  }
});
