import assert from "node:assert/strict";
import { Random } from "../../../shared/engine/random.ts";
import {
  courseOf,
  directionOf,
  LET_GO,
  packInputs,
  unpackInputs,
} from "../../../shared/protocol/input.ts";

Deno.test("a course is within 3.5° of its direction, whatever that's length", () => {
  const random = new Random(1);
  for (let n = 0; n < 2000; n++) {
    const flat = n % 2 === 0;
    const [x, y, z] = [random.normal(), random.normal(), flat ? 0 : random.normal()];
    const scale = 10 ** random.between(-300, 300);
    const back = directionOf(courseOf(x * scale, y * scale, z * scale, flat));
    const cosine = (back.x * x + back.y * y + back.z * z) / Math.hypot(x, y, z);
    assert.ok(cosine > Math.cos(3.5 * Math.PI / 180));
  }
  assert.deepEqual([courseOf(0, 0, 0, false), courseOf(0, 0, 1, true)], [LET_GO, LET_GO]);
});

Deno.test("packed inputs read back, and version 1 of their bytes stays as it is", () => {
  const inputs = [
    { tick: 40, player: 2, slot: 0, course: courseOf(-1, 0, -1, false), dash: false },
    { tick: 40, player: 2, slot: 3, course: LET_GO, dash: false },
    { tick: 97, player: 900, slot: 1, course: courseOf(0, 1, 0, false), dash: true },
  ];
  const bytes = packInputs(inputs, false);
  assert.deepEqual(unpackInputs(bytes, 40, false), inputs);
  assert.equal(bytes.toHex(), "74fc409183a80385480800");
  assert.throws(() => unpackInputs(bytes.subarray(0, 5), 40, false), { name: "DamagedFrame" });
});
