import assert from "node:assert/strict";
import { run } from "../../../shared/lab/run.ts";
import PINNED from "../../fixtures/hashes.json" with { type: "json" };

// People cite these hashes. One may change only with a correction to the model.
for (const { request, hash } of PINNED) {
  Deno.test(`${JSON.stringify(request)} keeps its hash`, () =>
    assert.equal(run(request).hash, hash));
}
