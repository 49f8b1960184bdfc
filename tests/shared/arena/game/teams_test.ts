import assert from "node:assert/strict";
import { sideOf } from "../../../../shared/rules/sides.ts";
import { newcomer, teamSizes } from "../../../../shared/rules/teams.ts";
import { open } from "./staging.ts";

const everyone = (arena) => [...arena.members.values()].map((member) => member.describe());

Deno.test("teams wait for two, stay even as thirty join, and a page can foretell each one's team", () => {
  const { arena, game, join, advance, seen } = open("teams");
  for (let count = 1; count <= 30; count++) {
    const foretold = newcomer(game(), everyone(arena), arena.tick);
    const { team, fullAt, roundScore } = seen(join());
    assert.deepEqual({ team, fullAt, roundScore }, foretold);
    advance(20);
    assert.equal(game().phase === "waiting", count === 1);
    assert.deepEqual(teamSizes(everyone(arena)), [Math.ceil(count / 2), Math.floor(count / 2)]);
  }
});

Deno.test("each side places only its own piece, and the sides swap every round", () => {
  const { game, join, place, reach, seen } = open("teams");
  const pair = [join(), join()];
  for (const round of [0, 1, 2]) {
    reach("playing");
    const [hunter, keeper] = round === 1 ? pair.toReversed() : pair;
    assert.deepEqual([hunter, keeper].map((one) => sideOf(game(), seen(one))), [
      "hunters",
      "keepers",
    ]);
    assert.equal(game().match.half, round % 2 + 1);
    assert.equal(place(hunter, "obstacle", 9, 9).reason, "wrong_side");
    assert.equal(place(keeper, "predator", 9, 9).reason, "wrong_side");
    assert.equal(place(hunter, "predator", 9, 9).type, "accepted");
    assert.equal(place(keeper, "obstacle", 900, 9).type, "accepted");
  }
});

for (
  const [second, winner, summary] of [
    [4, 1, "Moon wins as the hunters: 4 captures beat the target of 3."],
    [3, null, "A draw: Moon matched the target of 3 captures."],
    [1, 0, "Sun wins as the keepers: they held Moon to 1 capture, under the target of 3."],
  ]
) {
  Deno.test(summary, () => {
    const { game, join, capture, reach, seen, set } = open("teams");
    const pair = [join(), join()];
    reach("playing");
    capture(pair[0], 3);
    reach("results");
    set({ roundSeconds: 60 });
    reach("playing");
    assert.deepEqual([game().match.target, game().until - game().since], [3, 1200]);
    capture(pair[1], second);
    reach("results");
    const [half, end] = game().results;
    assert.deepEqual([half.winners, half.match.winner], [[], null]);
    assert.deepEqual([end.match.winner, end.summary], [winner, summary]);
    assert.deepEqual(pair.map((one) => seen(one).wins), [+(winner === 0), +(winner === 1)]);
  });
}

Deno.test("an obstacle stops one predator within its reach, and its keeper scores the save", () => {
  const { arena, game, join, place, advance, reach, seen } = open("teams");
  const [one, keeper, two, , three] = [join(), join(), join(), join(), join()];
  reach("playing");
  const { reach: radius } = game().match;
  const outside = place(one, "predator", 500 - radius - 1, 500);
  place(two, "predator", 500 + radius - 1, 500);
  const spared = place(three, "predator", 500, 500 + radius - 1);
  place(keeper, "obstacle", 500, 500);
  advance(60);
  assert.deepEqual([...arena.pieces.keys()], [outside.id, spared.id]);
  assert.deepEqual([arena.simulation.predators.count, arena.simulation.obstacles.count], [2, 0]);
  reach("results");
  assert.deepEqual([seen(keeper).roundScore, seen(keeper).saves, seen(keeper).score], [1, 1, 0]);
  assert.deepEqual(game().results[0].places, [{ player: keeper.id, score: 1, team: 1 }]);
});

Deno.test("one player against two places as much as both together", () => {
  const placed = (players) => {
    const { game, join, place, advance, reach } = open("teams", { cooldown: 6, roundSeconds: 60 });
    const keepers = Array.from({ length: players }, () => join()).filter((_, at) => at % 2 === 1);
    reach("playing");
    let count = 0;
    for (; game().phase === "playing"; advance(6)) {
      for (const one of keepers) count += +!place(one, "obstacle", 30 * count + 9, 9).reason;
    }
    return count;
  };
  assert.deepEqual([placed(2), placed(3), placed(4)], [15, 30, 30]);
});

Deno.test("the target follows the number of players, for the time that they play", () => {
  const { game, join, leave, capture, advance, reach } = open("teams");
  const [sun] = [join(), join()];
  reach("playing");
  capture(sun, 4);
  reach("playing");
  advance(600);
  const late = [join(), join(), join(), join()];
  assert.equal(game().match.target, 8);
  advance(300);
  late.forEach(leave);
  assert.equal(game().match.target, 6);
  reach("results");
  const { match, summary } = game().results[1];
  assert.equal(match.target, 6);
  assert.match(summary, /Sun caught 4. With more players in the second half, the target is 6.$/);
});

Deno.test("when players leave, the target stays, and those who stay have their energy", () => {
  const { game, join, leave, capture, reach } = open("teams");
  const [sun, moon, ...others] = [join(), join(), join(), join()];
  reach("playing");
  capture(sun, 6);
  reach("playing");
  others.forEach(leave);
  assert.deepEqual([game().match.target, game().energy.cost], [6, { predator: 15, obstacle: 23 }]);
  capture(moon, 5);
  reach("results");
  assert.deepEqual(game().results[1].winners, [sun.id, others[0].id]);
  reach("playing");
  assert.deepEqual(game().energy.cost, { predator: 30, obstacle: 45 });
});

Deno.test("a match is won only by those who had a part in it", () => {
  const { game, join, leave, capture, reach, seen } = open("teams");
  const [sun, , absent, , early] = Array.from({ length: 6 }, () => join());
  reach("countdown");
  leave(absent);
  reach("playing");
  capture(sun, 1);
  leave(early);
  reach("results");
  const second = join();
  assert.deepEqual([seen(second).team, seen(second).satOut], [0, true]);
  reach("results");
  const late = join();
  assert.deepEqual(game().results[1].winners, [sun.id, early.id, second.id]);
  const satOut = () => [sun, absent, early, second, late].filter((one) => seen(one).satOut);
  assert.deepEqual(satOut(), [absent, late]);
  reach("playing");
  assert.deepEqual(satOut(), [absent, early]);
  join("", absent.key);
  assert.deepEqual(satOut(), [early]);
});

Deno.test("teams are evened between matches, and never between halves", () => {
  const { arena, join, leave, reach } = open("teams");
  const players = Array.from({ length: 8 }, () => join());
  reach("playing");
  for (const at of [1, 3, 5]) leave(players[at]);
  reach("countdown");
  assert.deepEqual(teamSizes(everyone(arena)), [4, 1]);
  reach("countdown");
  assert.deepEqual(teamSizes(everyone(arena)), [3, 2]);
});

Deno.test("a match outlasts a short break at half time, but not a long one or a whole team leaving", () => {
  const halfAfter = (pause, returning) => {
    const { arena, game, join, advance, reach } = open("teams");
    const players = [join(), join(), join()];
    reach("results");
    arena.apply({ type: "disconnect" });
    reach("waiting");
    advance(pause);
    for (const at of returning) join("", players[at].key);
    reach("countdown");
    assert.deepEqual(teamSizes(everyone(arena)), [1, 1]);
    return game().match.half;
  };
  assert.deepEqual([halfAfter(60, [0, 1]), halfAfter(4000, [0, 1]), halfAfter(60, [0, 2])], [
    2,
    1,
    1,
  ]);
});
