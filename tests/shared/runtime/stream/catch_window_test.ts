import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CatchWindow } from "../../../../shared/runtime/stream/catch_window.ts";

Deno.test("CatchWindow holds the catches of the last 600 ticks, across any gap", async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(0, 1, 7, 299, 599, 600, 601, 5000), fc.nat(9)));
  await fc.assert(
    fc.property(steps, (steps) => {
      const window = new CatchWindow();
      const all = [];
      let tick = 0;
      for (const [gap, count] of steps) {
        tick += gap;
        if (count > 0) window.add(tick, count);
        all.push([tick, count]);
        const recent = all.filter(([at]) => at > tick - 600);
        assert.equal(window.at(tick), recent.reduce((sum, [, each]) => sum + each, 0));
      }
    }),
    { seed: 1 },
  );
});
