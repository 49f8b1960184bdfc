import assert from "node:assert/strict";
import { createSimulation, run } from "../../../../shared/lab/run.ts";
import { arrowsOf, bodiesOf, put, stage, stepped } from "../../../support/flocks.ts";
import { cap, minus, norm, plus, seenFrom, times, unit } from "../../../support/lists.ts";
import { assertClose } from "../../../support/near.ts";

const staged = (bodies, params = {}) =>
  stage({ model: "fish", params: { predators: 0, ...params } }, bodies);

Deno.test("fish: the worked step", () => {
  const sea = staged([[[100, 100], [2, 0]], [[100, 120], [0, 2]]]);
  put(sea, "predator", 100, 50);
  sea.step();
  assertClose(bodiesOf(sea.prey)[0].v, [1.91125, 0.28313], 1e-4);
  assertClose(bodiesOf(sea.predators)[0].at, [103.9928, 50.23986], 1e-4);
});

for (const [radius, separationRadius] of [[50, 25], [20, 100]]) {
  Deno.test(`fish: a step is that of testing all pairs, with radii ${radius} and ${separationRadius}`, () => {
    const params = { prey: 80, width: 300, height: 200, catchRadius: 0, radius, separationRadius };
    const sea = stepped(createSimulation({ model: "fish", params }), 30);
    const [fish, sharks] = [bodiesOf(sea.prey), bodiesOf(sea.predators)];
    const after = bodiesOf(stepped(sea, 1).prey);
    fish.forEach(({ at, v }, row) => {
      const others = seenFrom(at, fish, [300, 200]).filter((other) => other.row !== row);
      const sum = (list, range, term) =>
        plus([0, 0], ...list.filter(({ d }) => d < range).map(term));
      const steer = (wish) => norm(wish) < 1e-9 ? [0, 0] : cap(minus(times(3, unit(wish)), v), 0.1);
      const wanted = plus(
        v,
        times(2, cap(sum(others, separationRadius, ({ to, d }) => times(-1 / d ** 2, to)), 0.1)),
        steer(sum(others, radius, (other) => other.v)),
        times(0.6, steer(sum(others, radius, ({ to }) => to))),
        sum(
          seenFrom(at, sharks, [300, 200]),
          100,
          ({ to, d }) => times(-((1 - d / 100) ** 2), unit(to)),
        ),
      );
      assertClose(after[row].v, cap(wanted, 3));
      assert.equal(
        sea.prey.fields.isolated[row],
        Math.max(0, 5 - others.filter(({ d }) => d < radius).length),
      );
    });
  });
}

Deno.test("fish: the inspector's arrows add up to the change of velocity", () => {
  const sea = staged([[[100, 100], [1, 0]], [[100, 120], [0, 2]]]);
  put(sea, "predator", 100, 50);
  put(sea, "obstacle", 145, 100);
  const inspection = sea.inspect("prey", 0);
  const arrows = arrowsOf(inspection);
  assertClose(arrows.avoidance, [-0.25, 0]);
  assert.deepEqual(inspection.neighbours, { prey: [1], predators: [1] });
  assertClose(bodiesOf(stepped(sea, 1).prey)[0].v, plus([1, 0], ...Object.values(arrows)));
});

/** A still shark with a pair of fish 60 px to one side, and a lone fish 80 px to the other. */
function choice(params) {
  const still = { predatorSpeed: 0, fear: 0, separation: 0, cohesion: 0, isolationCount: 1 };
  const sea = staged([[[440, 300], [0, 0]], [[430, 300], [0, 0]], [[580, 300], [0, 0]]], {
    ...still,
    ...params,
  });
  put(sea, "predator", 500, 300);
  return stepped(sea, 1);
}

Deno.test("fish: a shark passes over a near fish for an isolated one, and says why", () => {
  const sea = choice({});
  assert.equal(sea.predators.fields.target[0], 3);
  assert.deepEqual(sea.inspect("predator", 1).notes, [
    "It picks its target from the whole world, so it has no circle of vision.",
    "Its target has the lowest score: distance 80 − 30 × isolation 1 = 50.",
    "That fish has 0 neighbours, 1 short of 1, so it is isolated.",
    "It passes over the nearest fish: distance 60 − 30 × isolation 0 = 60.",
  ]);
  assert.match(sea.inspect("prey", 2).notes[1], /shark is after it.*80 − 30 × isolation 1 = 50/);
  assert.deepEqual(sea.inspect("prey", 0).notes, [
    "It has 1 neighbour, enough not to be isolated.",
  ]);
});

Deno.test("fish: a shark takes the nearest fish when isolation weighs too little", () => {
  assert.equal(choice({ isolationWeight: 19 }).predators.fields.target[0], 1);
});

Deno.test("fish: with no fish every metric is 0", () => {
  assert.deepEqual(Object.values(run({ model: "fish", params: { prey: 0 }, steps: 2 }).metrics), [
    0,
    0,
    0,
    0,
  ]);
});
