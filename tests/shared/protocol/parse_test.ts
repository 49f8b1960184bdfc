import assert from "node:assert/strict";
import * as fc from "fast-check";
import { pack } from "../../../shared/protocol/pack.ts";
import { parseClientMessage } from "../../../shared/protocol/parse.ts";
import { anyBytes, anyMessage, VALID } from "../../support/messages.ts";
import { seeded } from "../../support/sample.ts";

const parse = (message) => parseClientMessage(pack(message));
const hex = (text) => Uint8Array.fromHex(text.replaceAll(" ", ""));
const PLACE = { type: "place", seq: 3, kind: "predator", x: 1, y: 2 };

Deno.test("parseClientMessage reads each type, and drops fields that it does not know", () => {
  for (const message of VALID) assert.deepEqual(parse({ ...message, player: 9 }), message);
});

Deno.test("parseClientMessage reads what other encoders write: wide integers, floats, nil", () => {
  const type = "a474797065 a672656d6f7665";
  const wide = hex(`de0003 ${type} a3736571 cf0000000000000005 d9026964 ca40e00000`);
  assert.deepEqual(parseClientMessage(wide), { type: "remove", seq: 5, id: 7 });
  assert.equal(parse({ type: "hello", version: 1, role: "player", name: null }).type, "hello");
});

Deno.test("a wrong field is named, with the request's number", () => {
  for (const x of [NaN, Infinity, -Infinity, "1", null, [], undefined]) {
    const { reason, seq, message } = parse({ ...PLACE, x });
    assert.deepEqual([reason, seq], ["invalid", 3]);
    assert.match(message, /"x" in "place"/);
  }
  for (const number of [-1, 1.5, 2 ** 53, "3"]) {
    const { reason, seq } = parse({ ...PLACE, seq: number });
    assert.deepEqual([reason, seq], ["invalid", undefined]);
  }
  for (const type of ["dance", "constructor", "__proto__", 7, undefined]) {
    assert.equal(parse({ type }).reason, "invalid");
  }
});

Deno.test("a hello of another version is told to reload, whatever else it holds", () => {
  const { reason, message } = parse({ type: "hello", version: 2, role: ["new"] });
  assert.equal(reason, "version");
  assert.match(message, /Reload/);
});

Deno.test("truncated, nested, padded and extended messages are malformed", () => {
  const whole = pack(PLACE);
  const cases = [
    ...Array.from(whole, (_, length) => whole.subarray(0, length)),
    Uint8Array.of(...whole, 0),
    hex(`81a178 ${"91".repeat(4000)} 00`),
    hex("81a178 ddffffffff"),
    hex("81a178 c6ffffffff"),
    hex("81a178 d6ff00000000"),
    hex("d47240 91a178 01"),
    hex("c1"),
    ...[[PLACE], "place", 1, null].map((value) => pack(value)),
  ];
  for (const bytes of cases) assert.equal(parseClientMessage(bytes).reason, "malformed");
});

Deno.test("no input makes parseClientMessage throw, answer at length, or misread the next", async () => {
  await fc.assert(
    fc.property(fc.oneof(anyBytes, anyMessage.map(pack)), (bytes) => {
      const result = parseClientMessage(bytes);
      if (result.type === "unreadable") assert.ok(pack(result).length < 600);
      else assert.deepEqual(pack(parse(result)), pack(result));
      assert.deepEqual(parse(PLACE), PLACE);
    }),
    seeded(3000),
  );
});
