import assert from "node:assert/strict";
import * as ours from "../../../shared/engine/math.ts";
import { Random } from "../../../shared/engine/random.ts";

const random = new Random(1);
const wide = () => 10 ** random.between(-200, 200);
const CASES = {
  sin: [
    () => [random.between(-7, 7)],
    () => [random.between(-1e6, 1e6)],
    () => [1e-9 * random.next()],
  ],
  cos: [() => [random.between(-7, 7)], () => [random.between(-1e6, 1e6)]],
  atan2: [() => [random.between(-1, 1), random.between(-1, 1)], () => [wide(), -wide()]],
  exp: [() => [random.between(-700, 700)], () => [random.between(-1, 1)]],
  log: [() => [wide()], () => [random.between(0.5, 2)]],
  cbrt: [() => [wide()]],
};

for (const [name, draws] of Object.entries(CASES)) {
  Deno.test(`${name} agrees with the runtime's to fifteen digits`, () => {
    for (const draw of draws) {
      for (let i = 0; i < 20_000; i++) {
        const args = draw();
        const [value, expected] = [ours[name](...args), Math[name](...args)];
        assert.ok(Math.abs(value - expected) <= 1e-15 * Math.abs(expected) + 1e-300, `${args}`);
      }
    }
  });
}

Deno.test("the special angles are exact", () => {
  const { sin, cos, atan2, exp, log, powerOfTwo } = ours;
  assert.deepEqual([sin(0), cos(0), cos(Math.PI), exp(0), log(1), powerOfTwo(-3)], [
    0,
    1,
    -1,
    1,
    0,
    0.125,
  ]);
  assert.deepEqual([atan2(0, 0), atan2(0, -1), atan2(-1, 0)], [0, Math.PI, -Math.PI / 2]);
});

Deno.test("normal draws have a normal's moments", () => {
  const draws = Array.from({ length: 200_000 }, () => random.normal());
  const moment = (power) => draws.reduce((sum, draw) => sum + draw ** power, 0) / draws.length;
  [[1, 0, 0.01], [2, 1, 0.015], [4, 3, 0.1]].forEach(([power, expected, tolerance]) =>
    assert.ok(Math.abs(moment(power) - expected) < tolerance, `moment ${power}`)
  );
});
