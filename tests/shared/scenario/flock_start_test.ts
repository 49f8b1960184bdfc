import assert from "node:assert/strict";
import { Random } from "../../../shared/engine/random.ts";
import { modelOf, MODELS } from "../../../shared/models/registry.ts";
import { setupFor } from "../../../shared/models/setup.ts";
import { startFromFlock, usualScale } from "../../../shared/scenario/flock_start.ts";
import { readScenarioRequest } from "../../../shared/scenario/read.ts";
import { resolveScenario, worldOf } from "../../../shared/scenario/scenario.ts";
import { writeScenario } from "../../../shared/scenario/write.ts";

const source = Deno.readTextFileSync(
  new URL("../../../examples/models/fish.flock", import.meta.url),
);
const REFS = [...MODELS.map(({ info }) => ({ model: info.id })), { source }];

function school(count, dimensions, seed = 1) {
  const random = new Random(seed);
  const column = (from, span) => Array.from({ length: count }, () => from + span * random.next());
  const flat = { x: column(-900, 400), y: column(5000, 300), vx: column(-5, 10), vy: column(1, 9) };
  return { count, ...flat, ...dimensions === 3 && { z: column(0, 200), vz: column(-1, 2) } };
}

/** Each agent's values along the axes, in the order of x, which scaling keeps. */
function rows(agents, names) {
  return Array.from({ length: agents.count }, (_, row) => row)
    .sort((a, b) => agents.x[a] - agents.x[b]).map((row) => names.map((name) => agents[name][row]));
}

Deno.test("startFromFlock keeps the shape and the headings in every model, through a scenario file", () => {
  for (const ref of REFS) {
    const model = modelOf(ref);
    const axes = ["x", "y", "z"].slice(0, model.info.dimensions);
    const enclosure = [[-1000, -400], [4900, 5400], [0, 200]].slice(0, axes.length);
    for (const [count, tank] of [[1], [5, enclosure], [40], [40, enclosure]]) {
      const flock = school(count, axes.length, count);
      const wanted = usualScale(model, setupFor(model, {}).params, 60);
      const { scenario, scale } = startFromFlock(flock, ref, { scale: wanted, enclosure: tank });
      const world = worldOf(resolveScenario(readScenarioRequest(writeScenario(scenario))));
      const { width, height, depth } = model.space(scenario.params);
      const what = `${model.info.id} with ${count}`;
      assert.deepEqual([world.prey.count, world.predators.count], [count, 0], what);
      const [real, placed] = [flock, world.prey].map((agents) => rows(agents, axes));
      placed.forEach((point, row) =>
        point.forEach((value, axis) => {
          assert.ok(value > 0 && value < [width, height, depth][axis], what);
          const offset = scale * (real[row][axis] - real[0][axis]);
          assert.ok(Math.abs(value - placed[0][axis] - offset) < 1e-5 * width, what);
        })
      );
      const [ways, headings] = [flock, world.prey].map((agents) =>
        rows(agents, axes.map((axis) => `v${axis}`)).map((v) => v.map((p) => p / Math.hypot(...v)))
      );
      ways.flat().forEach((part, at) =>
        assert.ok(Math.abs(part - headings.flat()[at]) < 1e-5, what)
      );
      world.place("predator", world.claimId(), 1, 1);
      for (let step = 0; step < 20; step++) world.step();
      assert.ok(rows(world.prey, axes).flat().every(Number.isFinite), what);
    }
  }
});

Deno.test("startFromFlock grows the world for a wide flock, and shrinks one that no world holds", () => {
  const flock = school(30, 2);
  const grown = startFromFlock(flock, { model: "fish" }, { scale: 10 });
  assert.equal(grown.scale, 10);
  assert.ok(grown.scenario.params.width > 3000);
  const shrunk = startFromFlock(flock, { model: "fish" }, { scale: 1000 });
  assert.ok(shrunk.scale < 70);
  assert.ok(rows(worldOf(shrunk.scenario).prey, ["x", "y"]).flat().every((v) => v > 0 && v < 2e4));
});

Deno.test("startFromFlock gives the seed's heading to an animal that has none", () => {
  const flock = { count: 2, x: [0, 9], y: [0, 9], vx: [NaN, 0], vy: [NaN, 0] };
  const { prey } = worldOf(startFromFlock(flock, { model: "vicsek" }, { scale: 0.1 }).scenario);
  for (const v of rows(prey, ["vx", "vy"])) assert.ok(Math.abs(Math.hypot(...v) - 1) < 1e-5);
});

Deno.test("startFromFlock says why a model cannot hold a frame", () => {
  const start = (flock, model) => () => startFromFlock(flock, { model }, { scale: 1 });
  assert.throws(start(school(0, 2), "fish"), /No animal is seen/);
  assert.throws(start(school(5, 2), "couzin"), /is a 3-D model/);
  assert.throws(start(school(2001, 2), "escape"), /0 to 2000 animals, and this frame has 2001/);
});
