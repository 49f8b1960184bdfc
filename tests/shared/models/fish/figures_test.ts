/** Means of 8 runs of 6,000 steps, beside those of an independent implementation. */
import { Tally } from "../../../../shared/engine/tally.ts";
import { createSimulation } from "../../../../shared/lab/run.ts";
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
function hunt(params, seed) {
  const sea = createSimulation({ model: "fish", params, seed });
  const tally = new Tally(NAMES);
  const victims = [];
  while (sea.steps < 6000) {
    sea.step();
    if (sea.steps > 3000) sea.measure(tally);
    if (sea.events.count > 0) victims.push(+(sea.prey.fields.isolated[sea.events.subject[0]] > 0));
  }
  return { ...tally.means(), catches: victims.length, isolatedVictims: mean(victims) };
}

function measure(params) {
  const runs = seedsUpTo(FULL ? 8 : 4).map((seed) => hunt(params, seed));
  return Object.fromEntries(
    Object.keys(runs[0]).map((name) => [name, mean(runs.map((run) => run[name]))]),
  );
}

Deno.test("fish: with no shark, all swim one way and none is isolated", { ignore: !FULL }, () => {
  const metrics = measure({ predators: 0 });
  assertBetween(metrics, "polarization", 0.93, Infinity);
  assertBetween(metrics, "isolated", -Infinity, 0.02);
  assertFigures(metrics, { meanNeighbours: [18, 3.5], catches: [0, 0] });
});

Deno.test("fish: most of a shark's victims are isolated", () => {
  assertFigures(measure({}), {
    polarization: [0.88, 0.1],
    meanNeighbours: [15.5, 2.5],
    isolated: [0.043, 0.025],
    catches: [41, 7],
    isolatedVictims: [0.72, 0.12],
  });
});

Deno.test("fish: a shark that takes the nearest catches more, and fewer are isolated", {
  ignore: !FULL,
}, () => {
  assertFigures(measure({ isolationWeight: 0 }), {
    polarization: [0.8, 0.17],
    meanNeighbours: [15.6, 2.5],
    isolated: [0.059, 0.025],
    catches: [51, 7],
    isolatedVictims: [0.5, 0.15],
  });
});

testPlacement("fish", { predators: 0 });
