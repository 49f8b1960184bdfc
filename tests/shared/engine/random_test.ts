import assert from "node:assert/strict";
import { extendKey, keyedUniform, Random } from "../../../shared/engine/random.ts";

/** Pearson's statistic for pairs of draws in 10 by 10 cells. It has 99 degrees of freedom. */
function assertUniform(pair) {
  const cells = new Array(100).fill(0);
  for (let i = 0; i < 50_000; i++) {
    const [x, y] = pair(i);
    cells[Math.floor(x * 10) * 10 + Math.floor(y * 10)]++;
  }
  const statistic = cells.reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0);
  assert.ok(statistic > 55 && statistic < 160, `chi-square is ${statistic}`);
}

Deno.test("Random is xoshiro128**", () => {
  // From the state 1, 2, 3, 4 the first output is rotl(2 * 5, 7) * 9 = 11520.
  const random = new Random(0);
  random.state.set([1, 2, 3, 4]);
  assert.deepEqual([1, 2, 3, 4].map(() => random.bits() >>> 0), [11520, 0, 5927040, 70819200]);
});

Deno.test("draws are uniform within a stream, across seeds and across keys", () => {
  const random = new Random(1);
  assertUniform(() => [random.next(), random.next()]);
  assertUniform((seed) => [new Random(2 * seed).next(), new Random(2 * seed + 1).next()]);
  assertUniform((i) => [0, 1].map((axis) => keyedUniform(extendKey(extendKey(7, i), axis))));
});
