import assert from "node:assert/strict";
import { RateLimit } from "../../../shared/runtime/rate_limit.ts";

Deno.test("RateLimit allows a burst, then its rate, and saves up no more than a burst", () => {
  const limit = new RateLimit(10, 3);
  const allowed = (now) => Array.from({ length: 9 }, () => limit.allow(now)).filter(Boolean).length;
  assert.deepEqual([0, 50, 100, 300, 99_000].map(allowed), [3, 0, 1, 2, 3]);
});
