import assert from "node:assert/strict";
import { arenaFrom } from "../../../../shared/arena/scenarios.ts";
import { hasSimd } from "../../../../shared/engine/kernel/support.ts";
import { resolveScenario } from "../../../../shared/scenario/scenario.ts";

Deno.test("without WebAssembly, a model with a kernel says so plainly, and others run", () => {
  assert.ok(hasSimd());
  const run = (model) => arenaFrom(resolveScenario({ model })).advance();
  const real = globalThis.WebAssembly;
  globalThis.WebAssembly = undefined;
  try {
    for (const model of ["vicsek", "murmuration", "escape"]) {
      assert.throws(() => run(model), /This browser has no WebAssembly SIMD/);
    }
    run("fish");
  } finally {
    globalThis.WebAssembly = real;
  }
});
