/** What the shipped lessons' notes tell a teacher to expect, on seeds that the notes were not made from. */
import assert from "node:assert/strict";
import { run } from "../../../shared/lab/run.ts";
import { curveOf } from "../../../shared/lesson/curve.ts";
import { SHIPPED_LESSONS } from "../../../shared/lesson/shipped/mod.ts";
import { pointOf } from "../../../shared/protocol/lesson.ts";
import { runTrial } from "../../support/lesson_trials.ts";
import { FULL } from "../../support/sample.ts";

const SEEDS = Array.from({ length: FULL ? 40 : 1 }, (_, at) => 1001 + at);

/** For each trial: what holds in every run, and what holds in nine of ten. */
const EXPECTED = {
  "why-flock": {
    plain: [
      ([flockers, loners]) => flockers < 0.7 * loners,
      ([f, l]) => f / l > 1 / 4 && f / l < 3 / 5,
    ],
    confusing: [
      ([flockers, loners]) => flockers < 0.4 * loners,
      ([f, l]) => f / l > 0.1 && f / l < 1 / 3,
    ],
    gulping: [([flockers, loners]) => flockers > loners, ([f, l]) => f / l > 1.1 && f / l < 1.8],
  },
  "three-rules": {
    all: [
      ([order]) => order > 0.7,
      ([order, near, room]) => order > 0.9 && near > 25 && room > 6 && room < 16,
    ],
    unaligned: [([order]) => order < 0.15],
    loose: [([, near, room]) => near < 20 && room > 20, ([order]) => order > 0.9],
    crowded: [([, , room]) => room < 5],
  },
  "order-and-noise": {
    quiet: [([order]) => Math.abs(order - 0.99) < 0.01],
    loud: [([order]) => Math.abs(order - 0.06) < 0.01],
  },
};

for (const [name, trials] of Object.entries(EXPECTED)) {
  const lesson = SHIPPED_LESSONS.get(name);
  Deno.test(`${name}: each trial comes out as its notes say, in the time that it has`, () => {
    assert.deepEqual(
      lesson.steps.filter(({ type, measure }) => type === "trial" && measure).map(({ id }) => id),
      Object.keys(trials),
    );
    for (const [id, [always, usually = always]] of Object.entries(trials)) {
      const runs = SEEDS.map((seed) => runTrial(lesson, id, seed));
      assert.deepEqual(runs.filter((figures) => !always(figures)), [], id);
      assert.ok(
        runs.filter(usually).length >= Math.floor(0.9 * runs.length),
        `${id}: ${runs.join("; ")}`,
      );
    }
  });
}

Deno.test("order-and-noise: any class of thirty draws the two curves of its notes", () => {
  const [angular, vectorial] = SHIPPED_LESSONS.get("order-and-noise").steps
    .filter(({ type }) => type === "curve").map((step) => curveOf(step, step.world));
  const line = (x) =>
    x < 2
      ? 1 - 0.045 * x * x
      : x < 3.5
      ? 0.82 - 0.215 * (x - 2)
      : Math.max(0.06, 0.5 - 0.3 * (x - 3.5));
  for (let first = 1; first < (FULL ? 240 : 2); first += 30) {
    const pointsOn = (curve) =>
      Array.from({ length: 30 }, (_, pupil) => {
        const { value, seed } = pointOf(curve, first + pupil, 0);
        const { world, steps, burnIn } = curve;
        return [
          value,
          run({ ...world, params: { ...world.params, noise: value }, seed, steps, burnIn }).metrics
            .polarization,
        ];
      }).sort(([a], [b]) => a - b);
    const gentle = pointsOn(angular);
    assert.ok(gentle.every(([x], at) => x - (gentle[at - 1]?.[0] ?? 0) < 0.4));
    assert.deepEqual(gentle.filter(([x, y]) => Math.abs(y - line(x)) > 0.1), []);
    assert.deepEqual(
      pointsOn(vectorial).filter(([x, y]) => x <= 3.5 ? y < 0.8 : x >= 4.5 && y > 0.15),
      [],
    );
  }
});
