import assert from "node:assert/strict";
import { OverloadMonitor } from "../../../server/load/overload_monitor.ts";

Deno.test("a generator whose timers starve gives up for good, and says whose fault it is", () => {
  const start = performance.now();
  using strain = new OverloadMonitor();
  assert.equal(strain.overwhelmed(start + 1000), false);
  strain.check();
  assert.equal(strain.overwhelmed(performance.now() + 4000), true);
  assert.equal(strain.overwhelmed(start), true);
  assert.throws(() => strain.check(), /generator itself cannot keep up/);
});
