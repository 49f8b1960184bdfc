import assert from "node:assert/strict";
import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { storeSnapshot } from "../../../shared/engine/stored_snapshot.ts";
import { modelOf } from "../../../shared/models/registry.ts";
import { readLink, writeLink } from "../../../shared/scenario/link.ts";
import { readScenario } from "../../../shared/scenario/read.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import { writeScenario } from "../../../shared/scenario/write.ts";
import { AWKWARD, EDITS, playEdits } from "../../support/model_files.ts";

const pieces = [{ kind: "predator", x: 10, y: 20 }];
const SCENARIO = resolveScenario({ source: AWKWARD, seed: 9, params: { ऊर्जा: "нет" }, pieces });

Deno.test("a scenario and a link carry a model file, as version 2", () => {
  const text = writeScenario(SCENARIO);
  assert.equal(JSON.parse(text).version, 2);
  assert.deepEqual(readScenario(text), SCENARIO);
  const link = writeLink(SCENARIO, modelOf(SCENARIO).info.params);
  assert.match(link, /^v=2&/);
  assert.deepEqual(resolveScenario(readLink(link)), SCENARIO);
});

Deno.test("a scenario with the state of an edited world goes on as that world does", () => {
  for (const source of [EDITS.depth, AWKWARD]) {
    const { simulation, params, seed } = playEdits([source], { gap: 4 }).arena;
    const state = storeSnapshot(simulation.snapshot());
    const copy = arenaFrom(
      readScenario(writeScenario({ ...resolveScenario({ source, params, seed }), state })),
    ).simulation;
    for (let step = 0; step < 50; step++) [simulation, copy].forEach((world) => world.step());
    assert.deepEqual(copy.snapshot(), simulation.snapshot());
  }
});

Deno.test("a scenario's faulty source is refused with its place", () => {
  const read = (fields) => () => readScenario(JSON.stringify(fields));
  assert.throws(read({ source: "prey({\n cont: 1 })" }), /In "source" at 2:2: .*"count"/);
  assert.throws(read({ model: "file" }), /needs "source"/);
  assert.throws(read({ model: "fish", source: AWKWARD }), /leave out the model "fish"/);
});

Deno.test("a scenario of version 2 still opens", () => {
  const file = Deno.readFileSync(new URL("../../fixtures/scenario_2.json", import.meta.url));
  const { model, params, simulation } = arenaFrom(readScenario(file));
  assert.deepEqual([model.info.title, params.sight], ["Herd", 30]);
  assert.deepEqual([simulation.prey.count, simulation.predators.count], [12, 1]);
});
