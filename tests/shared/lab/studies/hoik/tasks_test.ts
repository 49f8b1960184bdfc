import assert from "node:assert/strict";
import { hashSnapshot } from "../../../../../shared/engine/snapshot.ts";
import { burstMoment } from "../../../../../shared/lab/analytic/contacts.ts";
import { createSimulation, run } from "../../../../../shared/lab/run.ts";
import { CENSUS, OBSERVE } from "../../../../../shared/lab/studies/hoik/tasks.ts";
import { assertClose } from "../../../../support/near.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const TRIAL = { params: { avoidance: 0.2, birthChance: 0.01 }, seed: 3, steps: 1500, burnIn: 200 };

Deno.test("watching the hoiks' turns changes nothing", () => {
  const simulation = createSimulation({ seed: 3 });
  let turns = 0;
  simulation.watchTurns(() => turns++);
  while (simulation.steps < 300) simulation.step();
  assert.ok(turns >= 600);
  assert.equal(hashSnapshot(simulation.snapshot()), run({ seed: 3, steps: 300 }).hash);
});

Deno.test("an observation's counts add up to the metrics of the same run", () => {
  const seen = OBSERVE.perform(TRIAL);
  const { metrics } = run(TRIAL);
  const steps = seen.small + seen.large;
  assert.deepEqual(seen.metrics, metrics);
  assert.ok(metrics.birthRate > 0 && seen.largeContacts > 0);
  assertClose(
    [seen.smallContacts / seen.small, seen.largeContacts / seen.large, seen.atFloor / steps],
    [metrics.feedRateFast, metrics.feedRateSlow, metrics.timeAtFloor],
  );
  assert.equal(seen.atFloor + sum(seen.sizes), steps);
  assert.equal(sum(seen.sizes.slice(10)), seen.large);
  assertClose(sum(seen.counts.map((time, count) => time * count)) / 1300, metrics.predatorCount);
  const contacts = seen.smallContacts + seen.largeContacts;
  assert.equal(burstMoment(seen.bursts, 1), contacts);
  assert.equal(burstMoment(seen.bursts, 0), contacts - seen.shortGaps);
});

Deno.test("a census ends on the run's own last counts", () => {
  const trial = { ...TRIAL, params: { predation: "atomic" }, steps: 600 };
  const { prey, hoiks } = CENSUS.perform(trial);
  const { simulation } = run(trial);
  assert.deepEqual(
    [prey.length, prey.at(-1), hoiks.at(-1)],
    [4, simulation.prey.count, simulation.predators.count],
  );
});
