import assert from "node:assert/strict";
import { TUNING } from "../../../shared/rules/tuning.ts";
import { resolveWorld } from "../../../shared/runtime/host_requests.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";

const botsOf = async (world, settings) =>
  (await resolveWorld(world, { randomSeed: () => 1 }, settings && resolveScenario({ settings })))
    .settings.bots;

Deno.test("resolveWorld gives a new mode its own bots, however the world is named", async () => {
  const settings = { mode: "survive" };
  for (const world of [{}, { model: "fish" }, { preset: "classroom" }, { scenario: {} }]) {
    assert.equal(await botsOf({ ...world, settings }), TUNING.bots);
    assert.equal(await botsOf({ ...world, settings }, { mode: "hunt" }), TUNING.bots);
    assert.equal(await botsOf({ ...world, settings: { ...settings, bots: 0 } }, {}), 0);
  }
});

Deno.test("resolveWorld keeps the host's bots through a reset and a change of model", async () => {
  for (const world of [{}, { model: "fish" }, { settings: { mode: "chase" } }]) {
    assert.equal(await botsOf(world, { mode: "chase", bots: 2 }), 2);
  }
});
