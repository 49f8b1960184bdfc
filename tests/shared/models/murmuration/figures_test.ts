/** Means of 8 runs of 300 steps, beside those of an independent implementation. */
import assert from "node:assert/strict";
import { createSimulation } from "../../../../shared/lab/run.ts";
import {
  assertBetween,
  assertFigures,
  meanMetrics,
  seedsUpTo,
  stepped,
  testPlacement,
} from "../../../support/flocks.ts";
import { FULL } from "../../../support/sample.ts";

const model = "murmuration";
const inFull = { ignore: !FULL };

const measure = (params) => meanMetrics({ model, params, steps: 300, burnIn: 200 }, FULL ? 8 : 2);
let atDefaults;
const defaults = () => atDefaults ??= measure({});

Deno.test("murmuration: by default it is one thin body that sheds lobes", () => {
  assertBetween(defaults(), "largestShare", 0.72, Infinity);
  assertFigures(defaults(), {
    polarization: [0.87, 0.1],
    thickness: [4.2, 0.8],
    climb: [0.11, 0.015],
  });
});

Deno.test("murmuration: with seven far neighbours, islands break off", inFull, () => {
  assert.ok(measure({ farNeighbours: 7 }).islands >= defaults().islands + 1);
});

Deno.test("murmuration: a pull to its own group does not split the flock", inFull, () => {
  assertBetween(measure({ groupPull: 0.0012 }), "largestShare", 0.8, Infinity);
});

Deno.test("murmuration: with that pull alone, groups begin to sort", inFull, () => {
  const metrics = measure({ groupPull: 0.0012, flockPull: 0 });
  assertBetween(metrics, "segregation", defaults().segregation, Infinity);
});

Deno.test("murmuration: more damping levels the flight but thickens the flock", () => {
  const metrics = measure({ verticalDamping: 0.22 });
  assertBetween(metrics, "climb", 0, defaults().climb);
  assertBetween(metrics, "thickness", 5.5, Infinity);
});

/** How far from the falcon an alarmed bird ever is in one dive. The alarm must be over by the end. */
function farthestAlarm(seed) {
  const sky = createSimulation({ model, preset: "falcon", seed });
  const { prey: { count, x, y, z, fields: { alarm } }, predators } = sky;
  let farthest = 0;
  while (sky.steps < 320) {
    if (stepped(sky, 1).predators.count === 0) continue;
    for (let row = 0; row < count; row++) {
      if (alarm[row] <= 0.35) continue;
      const offset = [x[row] - predators.x[0], y[row] - predators.y[0], z[row] - predators.z[0]];
      farthest = Math.max(farthest, Math.hypot(...offset));
    }
  }
  assert.ok(alarm.every((value) => value <= 0.35));
  return farthest;
}

Deno.test("murmuration: alarm outruns the falcon's reach, and dies away", () => {
  const spreads = (seed) => farthestAlarm(seed) > 28;
  assert.ok(FULL ? seedsUpTo(8).map(spreads).includes(true) : seedsUpTo(8).some(spreads));
});

testPlacement(model, { prey: 1000 });
