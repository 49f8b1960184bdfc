import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decodeBatch, encodeBatch } from "../../../server/arenas/message_batch.ts";

const time = fc.double({ min: 0, max: 2e12, noNaN: true });
const packet = fc.record({
  tick: fc.maxSafeNat(),
  bytes: fc.uint8Array(),
  index: fc.int32Array(),
  update: fc.record({ type: fc.constant("update"), pace: time }),
  census: fc.uint32Array(),
}, { requiredKeys: ["tick", "bytes", "index"] });
const tick = fc.record({
  type: fc.constant("tick"),
  packet,
  replies: fc.array(fc.tuple(fc.nat(), fc.constant(null), fc.nat()), { maxLength: 1 }),
  batch: fc.record({ tick: fc.nat(), entries: fc.constant([]) }),
  timing: fc.record({ busyMs: time, onTime: fc.boolean() }),
  sentAt: time,
  nextTick: fc.record({ at: time, periodMs: time }),
}, { requiredKeys: ["type", "packet", "replies"] });
const other = fc.record({ type: fc.constant("load"), share: time });

const present = (fields) => Object.entries(fields).filter(([, value]) => value !== undefined);

Deno.test("a batch brings each message whole and in order", async () => {
  const batches = fc.array(fc.tuple(fc.nat(), fc.oneof(tick, other))).map((it) =>
    structuredClone(it)
  );
  await fc.assert(
    fc.property(batches, (sent) => {
      const got = decodeBatch(structuredClone(encodeBatch(sent)));
      assert.deepEqual(got.map(([slot, it]) => [slot, Object.fromEntries(present(it))]), sent);
    }),
    { seed: 1 },
  );
});
