import assert from "node:assert/strict";
import { changeNotice } from "../../../client/play/change_notice.ts";
import { mainControls } from "../../../client/play/main_controls.ts";
import { defaultParams } from "../../../shared/engine/params.ts";
import { modelOf, MODELS } from "../../../shared/models/registry.ts";
import { DEFAULT_SETTINGS, flatSettings } from "../../../shared/rules/settings.ts";

const BOIDS = Deno.readTextFileSync(
  new URL("../../../examples/models/boids.flock", import.meta.url),
);

function conditions(ref, params = {}, settings = {}) {
  const { info } = modelOf(ref);
  return {
    model: info,
    source: ref.source ?? null,
    params: { ...defaultParams(info.params), ...params },
    settings: { ...flatSettings(DEFAULT_SETTINGS), ...settings },
  };
}

Deno.test("every model has five live main controls, and a model file its first five", () => {
  for (const { info } of MODELS) {
    const controls = mainControls(info);
    assert.ok(info.controls, info.id);
    assert.equal(new Set(controls.values()).size, 5, info.id);
    for (const name of controls.keys()) assert.ok(info.params[name]?.live, `${info.id} ${name}`);
  }
  const { info } = modelOf({ source: BOIDS });
  const live = Object.keys(info.params).filter((name) => info.params[name].live);
  assert.ok(live.length > 5);
  assert.deepEqual([...mainControls(info).keys()], live.slice(0, 5));
});

Deno.test("changeNotice words each kind of change", () => {
  const sea = { model: "confusion" };
  const after = (...more) => changeNotice(conditions(sea), conditions(sea, ...more));
  assert.equal(after(), "");
  assert.equal(after({ cohesion: 2.5 }), "The host turned “Stay together” up to 2.5.");
  assert.equal(
    after({ sharedAlarm: "on", fear: 0 }),
    "The host turned “Warn each other” on, and turned “Fear” down to 0.",
  );
  assert.equal(
    after({ speed: 1, fear: 2, cohesion: 3 }),
    "The host changed “Stay together” and 2 other settings.",
  );
  assert.equal(after({}, { mode: "survive" }), "The host changed the game to Survive.");
  assert.equal(
    changeNotice(conditions(sea, {}, { locked: true }), conditions(sea)),
    "The host unlocked placing.",
  );
  assert.match(changeNotice(conditions({}), conditions(sea)), /^The host changed the model to “/);
  assert.equal(
    changeNotice(conditions({ source: BOIDS }), conditions({ source: `${BOIDS}\n// Edited` })),
    "The host edited the model's rules.",
  );
});

Deno.test("changeNotice names every preset that changes several parameters", () => {
  let named = 0;
  for (const { info: { id, presets } } of MODELS) {
    const before = conditions({ model: id });
    for (const [name, { params }] of Object.entries(presets)) {
      const all = { ...defaultParams(before.model.params, params), ...params };
      if (Object.keys(all).filter((key) => all[key] !== before.params[key]).length < 2) continue;
      const notice = changeNotice(before, conditions({ model: id }, all));
      assert.match(notice.replace(/\s/g, ""), RegExp(`preset“${name}”`, "i"));
      named++;
    }
  }
  assert.ok(named > 10);
});
