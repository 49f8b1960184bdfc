import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  BitReader,
  BitWriter,
  DamagedFrame,
  RICE_MAX,
  unzigzag,
  zigzag,
} from "../../../shared/protocol/bits.ts";
import { seeded } from "../../support/sample.ts";

const code = fc.oneof(
  fc.tuple(fc.nat(32), fc.nat(2 ** 32 - 1)).map((
    [width, value],
  ) => ["bits", value % 2 ** width, width]),
  fc.tuple(fc.constant("number"), fc.oneof(fc.nat(20), fc.nat(2 ** 31 - 1))),
  fc.tuple(fc.constant("rice"), fc.nat(RICE_MAX), fc.nat(6)),
  fc.constant(["align"]),
);

Deno.test("any run of bit codes reads back as it was written", async () => {
  const out = new BitWriter();
  await fc.assert(
    fc.property(fc.array(code, { maxLength: 1500, size: "max" }), (codes) => {
      for (const [name, value, width] of codes) {
        if (name === "rice") out.rice([value], 0, 1, width);
        else out[name](value, width);
      }
      const input = new BitReader(out.take());
      for (const [name, value, width] of codes) assert.equal(input[name](width), value);
      assert.ok(input.left < 8);
    }),
    seeded(40),
  );
});

Deno.test("the codes have the bits that the protocol names", () => {
  const out = new BitWriter();
  out.number(0);
  out.number(4);
  out.rice([5], 0, 1, 1);
  out.rice([0, 14], 1, 2, 0);
  const bits = [...out.take()].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  assert.equal(bits, "1 00101 0011 00000000000000 000001110 0000000".replaceAll(" ", ""));
});

Deno.test("zigzag orders numbers by size, and unzigzag undoes it", async () => {
  assert.deepEqual([0, -1, 1, -2, 2].map(zigzag), [0, 1, 2, 3, 4]);
  await fc.assert(
    fc.property(fc.integer(), (value) => unzigzag(zigzag(value)) === value),
    seeded(500),
  );
});

Deno.test("BitReader refuses to read past the end, or an endless number", () => {
  assert.throws(() => new BitReader(Uint8Array.of(255)).bits(9), DamagedFrame);
  assert.throws(() => new BitReader(Uint8Array.of(0)).rice(0), DamagedFrame);
  assert.throws(() => new BitReader(Uint8Array.of(1)).number(), DamagedFrame);
  assert.throws(() => new BitReader(new Uint8Array(64)).number(), DamagedFrame);
});
