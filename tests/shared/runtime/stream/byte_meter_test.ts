import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ByteMeter } from "../../../../shared/runtime/stream/byte_meter.ts";
import { seeded } from "../../../support/sample.ts";

Deno.test("ByteMeter counts all of the last second, and at most a tenth of a second more", async () => {
  const write = fc.tuple(fc.oneof(fc.nat(150), fc.nat(2500)), fc.nat(9000));
  await fc.assert(
    fc.property(fc.array(write, { minLength: 40 }), (writes) => {
      const meter = new ByteMeter();
      const log = [];
      let now = 0;
      const since = (time) => log.reduce((sum, [at, bytes]) => at >= time ? sum + bytes : sum, 0);
      for (const [wait, bytes] of writes) {
        meter.add(bytes, now += wait);
        log.push([now, bytes]);
        assert.ok(meter.recent(now) >= since(now - 1000) && meter.recent(now) <= since(now - 1100));
      }
    }),
    seeded(100),
  );
});
