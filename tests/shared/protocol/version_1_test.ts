/** Bytes recorded under protocol version 1. If they stop decoding, the version has to change. */
import assert from "node:assert/strict";
import { LAYERS } from "../../../shared/engine/model.ts";
import { FrameDecoder } from "../../../shared/protocol/frame_decoder.ts";
import { pack, unpack } from "../../../shared/protocol/pack.ts";
import { parseClientMessage } from "../../../shared/protocol/parse.ts";
import { StreamRig } from "../../support/stream_rig.ts";

const RECORDED = Deno.readTextFileSync(new URL("../../fixtures/protocol_1.jsonl", import.meta.url))
  .trim().split("\n").map((line) => JSON.parse(line));
const WELCOME = RECORDED.find(({ message }) => message?.type === "welcome").message;

function rows({ count }, ...columns) {
  return Array.from(
    { length: count },
    (_, row) => columns.flatMap((column) => column?.[row] ?? []),
  );
}

Deno.test("recorded control messages are read, and written, as they were", () => {
  for (const { from, hex, message } of RECORDED.filter(({ message }) => message)) {
    const read = from === "client" ? parseClientMessage : unpack;
    assert.deepEqual(read(Uint8Array.fromHex(hex)), message);
    assert.equal(pack(message).toHex(), hex);
  }
});

Deno.test("recorded frames decode to what they did", () => {
  const decoder = new FrameDecoder(WELCOME.arena);
  const seen = [];
  for (const { hex } of RECORDED.filter(({ frames }) => frames)) {
    decoder.decode(unpack(Uint8Array.fromHex(hex)), (scene) => {
      const { tick, captures } = scene;
      const frame = { tick, captures: rows(captures, captures.actor, captures.x, captures.y) };
      for (const name of LAYERS) {
        const { id, x, y, fields } = scene[name];
        frame[name] = rows(scene[name], id, x, y, fields.size);
      }
      seen.push(frame);
    });
  }
  assert.deepEqual(seen, RECORDED.flatMap(({ frames }) => frames ?? []));
});

Deno.test("a welcome still has every field that the recorded one had", () => {
  const check = (was, now, path) => {
    assert.equal(typeof now, typeof was, path);
    if (typeof was === "object") {
      for (const name in was) check(was[name], now[name], `${path}.${name}`);
    }
  };
  check(WELCOME, new StreamRig().attach().all("welcome")[0], "welcome");
});
