/** Means of 8 runs of 6,000 steps, beside those of an independent implementation. */
import { Tally } from "../../../../shared/engine/tally.ts";
import { createSimulation } from "../../../../shared/lab/run.ts";
import { withExample } from "../../../support/examples.ts";
import {
  assertBetween,
  assertFigures,
  mean,
  seedsUpTo,
  testPlacement,
} from "../../../support/flocks.ts";
import { FULL } from "../../../support/sample.ts";

const NAMES = ["polarization", "meanNeighbours", "isolated"];

/** The metrics of the second half of a run, and the catches of all of it. */
function hunt(request) {
  const sea = createSimulation(request);
  const tally = new Tally(NAMES);
  const victims = [];
  while (sea.steps < 6000) {
    const { count, id, fields: { isolated } } = sea.prey;
    // A fish of the file starts anew when it is caught, so there its latest count is a step old.
    const before = request.source && { id: id.slice(0, count), isolated: isolated.slice(0, count) };
    sea.step();
    if (sea.steps > 3000) sea.measure(tally);
    if (sea.events.count === 0) continue;
    const known = before || { id, isolated };
    victims.push(+(known.isolated[known.id.indexOf(sea.events.subject[0])] > 0));
  }
  return { ...tally.means(), catches: victims.length, isolatedVictims: mean(victims) };
}

function measure(ref, params) {
  const runs = seedsUpTo(FULL ? 8 : 4).map((seed) => hunt({ ...ref, params, seed }));
  return Object.fromEntries(
    Object.keys(runs[0]).map((name) => [name, mean(runs.map((run) => run[name]))]),
  );
}

for (const [name, ref] of withExample("fish")) {
  Deno.test(
    `${name}: with no shark, all swim one way and none is isolated`,
    { ignore: !FULL },
    () => {
      const metrics = measure(ref, { predators: 0 });
      assertBetween(metrics, "polarization", 0.93, Infinity);
      assertBetween(metrics, "isolated", -Infinity, 0.02);
      assertFigures(metrics, { meanNeighbours: [18, 3.5], catches: [0, 0] });
    },
  );

  Deno.test(`${name}: most of a shark's victims are isolated`, () => {
    assertFigures(measure(ref, {}), {
      polarization: [0.88, 0.1],
      meanNeighbours: [15.5, 2.5],
      isolated: [0.043, 0.025],
      catches: [41, 7],
      isolatedVictims: [0.72, 0.12],
    });
  });

  Deno.test(`${name}: a shark that takes the nearest catches more, and fewer are isolated`, {
    ignore: !FULL,
  }, () => {
    assertFigures(measure(ref, { isolationWeight: 0 }), {
      polarization: [0.8, 0.17],
      meanNeighbours: [15.6, 2.5],
      isolated: [0.059, 0.025],
      catches: [51, 7],
      isolatedVictims: [0.5, 0.15],
    });
  });
}

testPlacement("fish", { predators: 0 });
