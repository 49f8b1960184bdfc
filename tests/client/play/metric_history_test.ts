import assert from "node:assert/strict";
import { HISTORY_SECONDS, MetricHistory } from "../../../client/play/metric_history.ts";

function fed(ticks) {
  const history = new MetricHistory();
  ticks.forEach((tick, index) => history.add({ tick, values: { n: index } }));
  return history;
}

Deno.test("MetricHistory keeps only the recent past", () => {
  const { times } = fed(Array.from({ length: 5000 }, (_, index) => 20 * index));
  assert.ok(Math.abs(times.at(-1) - times[0] - HISTORY_SECONDS) < 0.5);
});

Deno.test("MetricHistory breaks its line at a gap", () => {
  assert.deepEqual(fed([0, 20, 2000]).series("n"), [0, 1, null, 2]);
});

Deno.test("MetricHistory does not grow while paused, and starts again if time runs back", () => {
  assert.deepEqual(fed([0, 20, 20, 20]).series("n"), [0, 3]);
  assert.deepEqual(fed([500, 520, 20]).series("n"), [2]);
});
