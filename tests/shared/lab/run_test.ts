import assert from "node:assert/strict";
import { createSimulation, run } from "../../../shared/lab/run.ts";

Deno.test("metrics are means over the steps after the burn-in, which leaves the hash alone", () => {
  const request = { preset: "cycles", steps: 400 };
  const simulation = createSimulation(request);
  const counts = Array.from(
    { length: 400 },
    () => (simulation.step(), simulation.prey.count),
  );
  const late = run({ ...request, burnIn: 300 });
  assert.equal(
    late.metrics.preyCount,
    counts.slice(300).reduce((a, b) => a + b) / 100,
  );
  const blind = run({ ...request, burnIn: 400 });
  assert.ok(Object.values(blind.metrics).every((value) => value === null));
  assert.equal(blind.hash, late.hash);
});

Deno.test("a burn-in longer than the run is refused", () => {
  assert.throws(() => run({ steps: 10, burnIn: 11 }), {
    name: "InputError",
    message: /at most 10/,
  });
});
