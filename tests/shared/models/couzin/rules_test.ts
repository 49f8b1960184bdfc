import assert from "node:assert/strict";
import { Tally } from "../../../../shared/engine/tally.ts";
import { createSimulation, run } from "../../../../shared/lab/run.ts";
import { arrowsOf, bodiesOf, mean, put, stage, stepped } from "../../../support/flocks.ts";
import { dot, minus, norm, plus, seenFrom, times, unit } from "../../../support/lists.ts";
import { assertClose } from "../../../support/near.ts";

const EAST = [1, 0, 0];
const staged = (bodies, params = {}) =>
  stage({ model: "couzin", params: { noise: 0, ...params } }, bodies);

Deno.test("couzin: the worked step", () => {
  const world = staged(
    [[[50, 50, 50], EAST], [[50, 52, 50], [0, 1, 0]], [[50, 50, 58], EAST], [[45, 50, 50], EAST]],
    { orientationWidth: 2, attractionWidth: 12 },
  );
  const inspection = world.inspect("prey", 0);
  assert.deepEqual(inspection.neighbours.prey.toSorted(), [1, 2]);
  assertClose(plus(...Object.values(arrowsOf(inspection))), [0.5, 0.5, Math.SQRT1_2]);
  assertClose(bodiesOf(stepped(world, 1).prey)[0].v, [0.99756, 0.04027, 0.05696], 1e-4);
});

Deno.test("couzin: a step is that of testing all pairs, for a school that lies across the seams", () => {
  const school = bodiesOf(stepped(createSimulation({ model: "couzin" }), 40).prey)
    .map(({ at, v }) => ({ at: at.map((value) => (value + 50) % 100), v }));
  const after = bodiesOf(stepped(staged(school.map(({ at, v }) => [at, v])), 1).prey);
  const limit = 4 * Math.PI / 180;
  school.forEach(({ at, v }, row) => {
    const others = seenFrom(at, school, [100, 100, 100]).filter(({ d }) => d > 0);
    const seen = others.filter(({ to }) => dot(unit(to), v) >= -Math.SQRT1_2);
    const towards = (list) => unit(plus([0, 0, 0], ...list.map(({ to }) => unit(to))));
    const close = others.filter(({ d }) => d < 1);
    const aligning = seen.filter(({ d }) => d < 2).map((other) => other.v);
    const wish = close.length > 0 ? times(-1, towards(close)) : unit(plus(
      towards(seen.filter(({ d }) => d >= 2 && d < 16)),
      aligning.length > 0 ? unit(plus(v, ...aligning)) : [0, 0, 0],
    ));
    const side = unit(minus(wish, times(dot(wish, v), v)));
    const angle = norm(wish) === 0 ? 0 : Math.min(limit, Math.acos(dot(wish, v)));
    const heading = plus(times(Math.cos(angle), v), times(Math.sin(angle), side));
    assertClose(after[row].v, heading);
    assertClose(after[row].at, plus(at, times(0.3, heading)).map((value) => (value + 100) % 100));
  });
});

Deno.test("couzin: a fish too close behind repels unseen, and overrides those in sight", () => {
  const inspection = staged([[[50, 50, 50], EAST], [[49.5, 50, 50], EAST], [[55, 55, 50], EAST]])
    .inspect("prey", 0);
  const { repulsion, attraction } = arrowsOf(inspection);
  assertClose([...repulsion, ...attraction], [1, 0, 0, 0, 0, 0]);
  assert.deepEqual(inspection.neighbours.prey, [1]);
});

Deno.test("couzin: a fish straight behind is seen only with no blind cone", () => {
  const seen = (fieldOfView) =>
    staged([[[50, 50, 50], EAST], [[45, 50, 50], EAST]], { fieldOfView }).inspect("prey", 0)
      .neighbourCount;
  assert.deepEqual([seen(359), seen(360)], [0, 1]);
});

Deno.test("couzin: fear and obstacles are added to a lone fish's own heading", () => {
  const world = staged([[[50, 50, 50], EAST]], { turnRate: 100, fear: 0.2 });
  put(world, "predator", 50, 46);
  put(world, "obstacle", 42.5, 50);
  assertClose(bodiesOf(stepped(world, 1).prey)[0].v, unit([1 + 2 * 0.5, 0.2 * 0.5, 0]));
});

Deno.test("couzin: fish start uniformly in a ball, and respawn in one around the school", () => {
  const start = bodiesOf(createSimulation({ model: "couzin", params: { prey: 800 } }).prey);
  const cubes = seenFrom([50, 50, 50], start).map(({ d }) => (d / 10) ** 3);
  assert.ok(Math.max(...cubes) < 1);
  assertClose(mean(cubes), 0.5, 0.04);

  const world = staged([[[10, 10, 10], EAST], [[10, 30, 10], EAST]]);
  put(world, "predator", 10, 10);
  assert.equal(stepped(world, 1).events.count, 1);
  assertClose(bodiesOf(world.prey)[0].at, [10.3, 20, 10], Math.cbrt(2.5));
});

Deno.test("couzin: a ring that turns across the seams has full rotation and no polarization", () => {
  const ring = [[[3, 0, 0], [0, 1, 0]], [[0, 3, 0], [-1, 0, 0]], [[97, 0, 0], [0, -1, 0]], [[
    0,
    97,
    0,
  ], EAST]];
  const tally = new Tally(["polarization", "angularMomentum", "spread"]);
  staged(ring).measure(tally);
  assertClose(Object.values(tally.means()), [0, 1, 3]);
});

Deno.test("couzin: with no fish every metric is 0", () => {
  assert.deepEqual(Object.values(run({ model: "couzin", params: { prey: 0 }, steps: 2 }).metrics), [
    0,
    0,
    0,
    0,
  ]);
});
