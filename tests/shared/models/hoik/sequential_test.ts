import assert from "node:assert/strict";
import { scaledStudy } from "../../../../shared/models/hoik/params.ts";
import { resolveSetup } from "../../../../shared/models/setup.ts";
import { assertNear } from "../../../support/near.ts";
import { allPairsWorld } from "./all_pairs.ts";
import { ENGINES, inOrder } from "./staging.ts";

function compare(overrides, steps, tolerance) {
  const { params } = resolveSetup({ params: overrides });
  const simulation = ENGINES.sequential(params, 5);
  const oracle = allPairsWorld(params, 5);
  for (let i = 0; i < steps; i++) {
    simulation.step();
    oracle.step();
  }
  assert.ok(oracle.captures > 0, "the run has captures");
  for (
    const [ours, theirs] of [[simulation.prey, oracle.prey], [
      simulation.predators,
      oracle.hoiks,
    ]]
  ) {
    assert.equal(ours.count, theirs.length);
    inOrder(ours).forEach((agent, i) => {
      const { x, y, vx, vy, size } = theirs[i];
      assertNear(
        { size, ...agent },
        { x, y, vx, vy, size },
        tolerance,
        `agent ${i}`,
      );
    });
  }
}

const LIVELY = { birthChance: 0.02, deathChance: 0.002, growth: 3 };

Deno.test("the indexed step equals all pairs to the last bit, over 3,000 steps", () => {
  compare({}, 3000, 0);
  compare(LIVELY, 3000, 0);
});

Deno.test("it does so on the linked grid, with many hoiks and obstacles", () => {
  compare(
    { ...scaledStudy(2500), ...LIVELY, predators: 200, obstacles: 200 },
    20,
    0,
  );
});

Deno.test("it does so on neighbour lists: with strays, too many of them, and too dense a flock", () => {
  compare({ ...scaledStudy(300), ...LIVELY }, 600, 0);
  compare({ ...scaledStudy(300), predators: 150, obstacles: 100, obstacleRadius: 40 }, 100, 0);
  compare({ prey: 400, width: 420, height: 420, edgeTurn: 0.1, preySpeed: 9 }, 150, 0);
});

Deno.test("it does so where agents leave the arena and ranges differ", () => {
  compare(
    {
      edgeTurn: 0.02,
      preyVision: 35,
      separationRange: 60,
      predatorVision: 250,
    },
    1500,
    0,
  );
  compare(
    {
      preyVision: 3,
      obstacles: 40,
      obstacleRadius: 60,
      predators: 30,
      predatorVision: 1,
    },
    300,
    0,
  );
});

Deno.test("atomic predation agrees with all pairs", () => {
  const atomic = {
    predation: "atomic",
    preyBirthChance: 0.02,
    predators: 20,
    ...LIVELY,
  };
  // The engine takes eaten prey out of a running sum, which rounds unlike adding up the rest.
  compare(atomic, 20, 1e-9);
  compare({ ...atomic, predatorAlignment: 0 }, 2000, 0);
});
