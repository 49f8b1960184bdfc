/** `boids.flock` is the prey of `hoik`. The other examples are tested beside their models. */
import assert from "node:assert/strict";
import { listBodies } from "../../../../shared/engine/state.ts";
import { createSimulation, run } from "../../../../shared/lab/run.ts";
import { findModel, modelOf } from "../../../../shared/models/registry.ts";
import { EXAMPLES } from "../../../support/examples.ts";
import { mean, seedsUpTo, stepped } from "../../../support/flocks.ts";
import { FULL } from "../../../support/sample.ts";

const BOIDS = { source: EXAMPLES["boids.flock"] };
const HOIK = { params: { update: "synchronous", predators: 0, minPredators: 0, obstacles: 0 } };

Deno.test("the examples' parameters have the defaults of their built-in models", () => {
  for (const [file, id] of [["boids", "hoik"], ["fish"], ["vicsek"], ["couzin"]]) {
    const builtIn = findModel(id ?? file).info.params;
    for (
      const [name, spec] of Object.entries(
        modelOf({ source: EXAMPLES[`${file}.flock`] }).info.params,
      )
    ) {
      const absent = name === "obstacles" || (name === "predators" && file !== "fish");
      assert.equal(spec.default, absent ? 0 : builtIn[name].default, `${name} of ${file}`);
    }
  }
});

Deno.test("from the same flock, a step of boids.flock is a step of the synchronous hoik", () => {
  const [hoik, boids] = [stepped(createSimulation(HOIK), 300), createSimulation(BOIDS)];
  const prey = Object.entries(hoik.snapshot()).filter(([name]) => name.startsWith("prey."));
  boids.restore({ ...boids.snapshot(), ...Object.fromEntries(prey) });
  const [ours, theirs] = [boids, hoik]
    .map((world) => listBodies(stepped(world, 1).prey).sort((a, b) => a.id - b.id));
  assert.equal(ours.length, 100);
  ours.forEach((boid, row) => {
    for (const name of ["x", "y", "vx", "vy"]) {
      assert.ok(Math.abs(boid[name] - theirs[row][name]) < 1e-3);
    }
  });
});

Deno.test("boids.flock has the polarization and spacing of the synchronous hoik", () => {
  const seeds = seedsUpTo(FULL ? 64 : 16);
  const [ours, theirs] = [BOIDS, HOIK]
    .map((request) =>
      seeds.map((seed) => run({ ...request, seed, steps: 3000, burnIn: 1000 }).metrics)
    );
  for (const name of ["polarization", "spacing"]) {
    const [a, b] = [ours, theirs].map((runs) => {
      const middle = mean(runs.map((metrics) => metrics[name]));
      return { middle, variance: mean(runs.map((metrics) => (metrics[name] - middle) ** 2)) };
    });
    const error = Math.sqrt((a.variance + b.variance) / (seeds.length - 1));
    assert.ok(Math.abs(a.middle - b.middle) < 3 * error, `${name}: ${a.middle} and ${b.middle}`);
  }
});
