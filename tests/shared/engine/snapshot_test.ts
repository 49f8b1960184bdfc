import assert from "node:assert/strict";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";

Deno.test("the hash changes with every single bit, and with where arrays end", () => {
  const state = { a: new Float64Array([1, 2, 3]), b: new Uint32Array(3) };
  const seen = new Set([hashSnapshot(state)]);
  for (const array of Object.values(state)) {
    const bytes = new Uint8Array(array.buffer);
    for (let bit = 0; bit < 8 * bytes.length; bit++) {
      bytes[bit >> 3] ^= 1 << (bit & 7);
      seen.add(hashSnapshot(state));
      bytes[bit >> 3] ^= 1 << (bit & 7);
    }
  }
  assert.equal(seen.size, 1 + 8 * (24 + 12));
  assert.notEqual(
    hashSnapshot({ a: Int32Array.of(1, 2), b: Int32Array.of(3) }),
    hashSnapshot({ a: Int32Array.of(1), b: Int32Array.of(2, 3) }),
  );
});
