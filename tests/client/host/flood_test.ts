import assert from "node:assert/strict";
import { floodStart } from "../../../client/host/flood.ts";

Deno.test("floodStart finds the largest burst of joins, and of equal ones the latest", () => {
  const start = (...times) => floodStart(times.map((joinedAt) => ({ joinedAt })));
  assert.equal(start(null, 0, 500, 9000, 9010, 9020, 20_000), 3);
  assert.equal(start(0, 5000, 9000), 2);
  assert.equal(start(), 0);
});
