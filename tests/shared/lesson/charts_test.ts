import assert from "node:assert/strict";
import { countInterval, measurementsOf } from "../../../shared/lesson/charts.ts";

Deno.test("a count's interval is the exact Poisson one, to a few percent", () => {
  // Garwood's limits, from the quantiles of chi-squared.
  for (
    const [count, low, high] of [[0, 0, 3.689], [3, 0.619, 8.767], [10, 4.795, 18.39], [
      100,
      81.36,
      121.63,
    ]]
  ) {
    countInterval(count).forEach((end, at) =>
      assert.ok(Math.abs(end - [low, high][at]) <= 0.03 * end)
    );
  }
});

Deno.test("a round's figures are its players' scores, or the risk where the room spent time", () => {
  const [scores] = measurementsOf({ players: [{ score: 1 }, { score: 8 }, { score: 3 }] });
  assert.deepEqual([scores.value, scores.low, scores.high, scores.dots], [4, 1, 8, [1, 8, 3]]);
  const risk = {
    alone: { seconds: 2, caught: 1 },
    edge: { seconds: 120, caught: 6 },
    middle: { seconds: 30, caught: 0 },
  };
  assert.deepEqual(
    measurementsOf({ risk, players: [] }).map(({ label, value }) => [label, value]),
    [["At the edge", 3], ["In the middle", 0]],
  );
});
