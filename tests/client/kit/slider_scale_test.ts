import assert from "node:assert/strict";
import { NOTCHES, notchOf, valueAt } from "../../../client/kit/slider_scale.ts";
import { readNumber } from "../../../shared/engine/params.ts";
import { MODELS } from "../../../shared/models/registry.ts";

Deno.test("valueAt rises through valid values from end to end of every live parameter", () => {
  const specs = MODELS.flatMap(({ info }) => Object.entries(info.params))
    .filter(([, spec]) => spec.live && spec.kind !== "choice");
  assert.ok(specs.length > 10);
  for (const [name, spec] of specs) {
    const values = Array.from({ length: NOTCHES + 1 }, (_, notch) => valueAt(spec, notch));
    assert.deepEqual(values.map((value) => readNumber(name, value, spec)), values);
    assert.deepEqual(values.toSorted((a, b) => a - b), values);
    assert.deepEqual([values[0], values.at(-1)], [spec.min, spec.max]);
  }
});

Deno.test("notchOf puts a tiny default in the middle, with fine steps beside it", () => {
  const chance = { kind: "number", default: 0.001, min: 0, max: 1 };
  assert.equal(notchOf(chance, 0.001), NOTCHES / 2);
  assert.equal(valueAt(chance, NOTCHES / 2), 0.001);
  assert.ok(valueAt(chance, NOTCHES / 2 + 1) < 0.0012);
});
