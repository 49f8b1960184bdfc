import assert from "node:assert/strict";
import { planPreset, withChanges } from "../../../client/host/presets.ts";
import { choice, fixed, number } from "../../../shared/engine/params.ts";

const spec = number(1, 0, 9, "", "");
const MODEL = {
  params: { noise: spec, speed: spec, fear: spec, prey: fixed(spec) },
  presets: {
    loud: { params: { noise: 5 } },
    quick: { params: { speed: 3 } },
    crowd: { params: { prey: 9 } },
  },
};

Deno.test("planPreset undoes other presets, and leaves the host's own settings", () => {
  const current = { noise: 5, speed: 1, fear: 7, prey: 1 };
  assert.deepEqual(planPreset(MODEL, "loud", current), { changes: {}, live: true });
  assert.deepEqual(planPreset(MODEL, "quick", current), {
    changes: { noise: 1, speed: 3 },
    live: true,
  });
});

Deno.test("planPreset needs a restart both into and out of a preset that sets a fixed parameter", () => {
  const current = { noise: 1, speed: 1, fear: 1, prey: 1 };
  assert.equal(planPreset(MODEL, "crowd", current).live, false);
  assert.equal(planPreset(MODEL, "loud", { ...current, prey: 9 }).live, false);
  assert.equal(planPreset(MODEL, "crowd", { ...current, prey: 9, noise: 2 }).live, true);
});

Deno.test("planPreset goes back to the default that belongs to the preset's variant", () => {
  const model = {
    params: {
      variant: choice(["old", "new"], ""),
      reach: { ...spec, defaultBy: { choice: "variant", values: { new: 4 } } },
    },
    presets: { far: { params: { reach: 9 } }, modern: { params: { variant: "new" } } },
  };
  const { changes } = planPreset(model, "modern", { variant: "old", reach: 9 });
  assert.deepEqual(changes, { reach: 4, variant: "new" });
});

Deno.test("withChanges moves a default along with its variant, and keeps a chosen value", () => {
  const reach = {
    kind: "number",
    default: 5,
    defaultBy: { choice: "variant", values: { old: 9 } },
  };
  const schema = { variant: { kind: "choice", default: "new" }, reach };
  const changed = (reach) => withChanges(schema, { variant: "new", reach }, { variant: "old" });
  assert.deepEqual(changed(5), { variant: "old", reach: 9 });
  assert.deepEqual(changed(6), { variant: "old", reach: 6 });
});
