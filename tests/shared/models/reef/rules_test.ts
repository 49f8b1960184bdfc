import assert from "node:assert/strict";
import { Tally } from "../../../../shared/engine/tally.ts";
import { createSimulation, run } from "../../../../shared/lab/run.ts";
import { arrowsOf, bodiesOf, mean, put, stage, stepped } from "../../../support/flocks.ts";
import { minus, norm, plus, seenFrom, times, unit } from "../../../support/lists.ts";
import { assertClose } from "../../../support/near.ts";

/** One school, whose phase is 0. */
function staged(bodies, params = {}) {
  const reef = stage({ model: "reef", params: { schools: 1, ...params } }, bodies);
  reef.restore({ ...reef.snapshot(), phases: new Float64Array(params.schools ?? 1) });
  return reef;
}

const firstAfterStep = (reef) => bodiesOf(stepped(reef, 1).prey)[0];

Deno.test("reef: the worked step", () => {
  const reef = staged([[[30, 30, 5], [2, 0, 0]], [[30, 31, 6], [0, 2, 0]]]);
  assertClose(firstAfterStep(reef).v, [2.00303, -0.00417, -0.0125], 1e-4);
});

for (const radius of [0, 1.5, 4]) {
  Deno.test(`reef: a step with radius ${radius} is that of testing all pairs`, () => {
    const reef = stepped(
      createSimulation({ model: "reef", params: { radius, prey: 100, width: 30 } }),
      200,
    );
    const fish = bodiesOf(reef.prey);
    const after = bodiesOf(stepped(reef, 1).prey);
    const ring = (length, angle) => [length * Math.cos(angle), length * Math.sin(angle), 0];
    fish.forEach(({ at, v }, row) => {
      const phase = reef.snapshot().phases[row % 3];
      const target = plus(
        [15, 30, 5 + 2.5 * Math.sin(0.07 * 200 / 60 + phase)],
        ring(7.5, 2 * Math.PI * (row % 3) / 3 + Math.PI / 4),
        ring(0.4 * (1.6 * Math.sqrt(100 / 3) + 2), 0.05 * 200 / 60 + phase),
      );
      const school = seenFrom(at, fish).filter((other) => other.row % 3 === row % 3);
      const followed = school.filter(({ d }) => d < (radius || Infinity)).map((other) => other.v);
      const pull = plus(
        times(0.4, minus(target, at)),
        ...school.filter(({ d }) => d > 0.01 && d * d < 6).map(({ to, d }) =>
          times(-1.5 / d ** 2, to)
        ),
        times(0.5, minus(times(1 / followed.length, plus(...followed)), v)),
      );
      const free = plus(v, times(1 / 60, pull));
      const wanted = times(Math.max(0.99, Math.min(3.3, norm(free))), unit(free));
      const place = plus(at, times(1 / 60, wanted));
      if (place[0] >= 0 && place[0] <= 30) assertClose(after[row].v, wanted);
      else assertClose(after[row].v[0], -wanted[0]);
    });
  });
}

Deno.test("reef: the inspector's arrows add up to the acceleration", () => {
  const reef = staged([[[30, 30, 5], [2, 0, 0]], [[30, 31, 5], [0, 2, 0]]]);
  put(reef, "predator", 30, 27);
  put(reef, "obstacle", 33, 30);
  const arrows = arrowsOf(reef.inspect("prey", 0));
  assertClose([...arrows.fear, ...arrows.avoidance], [0, 10, 0, -10, 0, 0]);
  assertClose(
    firstAfterStep(reef).v,
    plus([2, 0, 0], times(1 / 60, plus(...Object.values(arrows)))),
  );
});

Deno.test("reef: speed is clamped, walls mirror, and the surface leaves the velocity alone", () => {
  const lone = (at, v) => firstAfterStep(staged([[at, v]], { targetPull: 0 }));
  assertClose(lone([30, 30, 5], [0.1, 0, 0]).v, [0.99, 0, 0]);
  assertClose(Object.values(lone([60, 30, 5], [9, 0, 0])).flat(), [59.945, 30, 5, -3.3, 0, 0]);
  assertClose(Object.values(lone([30, 30, 13.5], [0, 0, 2])).flat(), [30, 30, 13.5, 0, 0, 2]);
});

Deno.test("reef: noise kicks a velocity by its strength times the root of the step's time", () => {
  const crowd = Array.from({ length: 1000 }, () => [[30, 30, 5], [2, 0, 0]]);
  const reef = stepped(staged(crowd, { targetPull: 0, noise: 1.5 }), 1);
  const squares = bodiesOf(reef.prey).map(({ v }) => norm(minus(v, [2, 0, 0])) ** 2);
  assertClose(mean(squares) / (3 * 1.5 ** 2 / 60), 1, 0.1);
});

Deno.test("reef: order and spread are means over the schools", () => {
  const fish = [[[10, 10, 5], [3, 0, 0]], [[40, 40, 5], [0, 1, 0]], [[10, 10, 9], [-1, 0, 0]]];
  const reef = staged(fish, { schools: 2 });
  const tally = new Tally(["polarization", "flockPolarization", "spread"]);
  reef.measure(tally);
  assertClose(Object.values(tally.means()), [1 / 3, 0.5, 1]);
  assert.deepEqual(reef.inspect("prey", 0).neighbours.prey, [2]);
  assert.deepEqual([...reef.prey.fields.group], [0, 1, 0]);
});

Deno.test("reef: with no fish every metric is 0", () => {
  assert.deepEqual(Object.values(run({ model: "reef", params: { prey: 0 }, steps: 2 }).metrics), [
    0,
    0,
    0,
    0,
  ]);
});
