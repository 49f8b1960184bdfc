import assert from "node:assert/strict";
import { InputError } from "../../../shared/engine/errors.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { MAX_LINK_LENGTH, readLink, writeLink } from "../../../shared/scenario/link.ts";
import { presetNames, resolveScenario } from "../../../shared/scenario/scenario.ts";

const open = (fragment) => resolveScenario(readLink(fragment));

Deno.test("a link carries every preset of every model, with its game and its pieces", () => {
  for (const model of MODELS) {
    for (const preset of [undefined, ...presetNames(model)]) {
      const scenario = resolveScenario({
        ...{ model: model.info.id, preset, seed: 9 },
        settings: { speed: 0.5, generatedNames: true },
        pieces: [{ kind: "predator", x: 0.1, y: 1 / 3 }],
      });
      assert.deepEqual(open(writeLink(scenario, model.info.params)), scenario);
    }
  }
});

Deno.test("a link of version 1 opens, and is written the same again", () => {
  const link = "v=1&model=hoik&seed=7&params.prey=300&settings.mode=hunt&piece=obstacle,10,20.5";
  const scenario = open(`#${link}`);
  assert.deepEqual(
    [scenario.seed, scenario.params.prey, scenario.settings.mode, scenario.pieces],
    [7, 300, "hunt", [{ kind: "obstacle", x: 10, y: 20.5 }]],
  );
  const shut = { ...scenario, settings: { ...scenario.settings, doorClosed: true, locked: true } };
  assert.equal(writeLink(shut, MODELS[0].info.params), link);
});

Deno.test("a bad link is refused with what is wrong", () => {
  const cases = {
    "v=3": /another version/,
    "modle=fish": /"modle"/,
    "seed=": /expected a number/,
    "params.prey=many": /"prey"/,
    "params.__proto__=1": /__proto__/,
    "settings.locked=maybe": /true or false/,
    "piece=dragon,1,1": /dragon/,
    "piece=obstacle,1": /"y"/,
    ["x".repeat(MAX_LINK_LENGTH + 1)]: /at most/,
  };
  for (const [link, message] of Object.entries(cases)) {
    assert.throws(() => open(link), (e) => e instanceof InputError && message.test(e.message));
  }
});

Deno.test("a link keeps the number of bots, also none in a game that brings some", () => {
  for (
    const settings of [{ mode: "chase" }, { mode: "chase", bots: 0 }, { mode: "hunt", bots: 6 }]
  ) {
    const scenario = resolveScenario({ seed: 1, settings });
    assert.deepEqual(open(writeLink(scenario, MODELS[0].info.params)), scenario);
  }
});
