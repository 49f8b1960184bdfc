import assert from "node:assert/strict";
import { Audit } from "../../../server/load/audit.ts";
import { SharedDecoder } from "../../../server/load/shared_decoder.ts";
import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { frameMessage } from "../../../shared/protocol/frame_message.ts";
import { pack } from "../../../shared/protocol/pack.ts";
import { chunksOf } from "../../../shared/runtime/stream/packet.ts";
import { Publisher } from "../../../shared/runtime/stream/publisher.ts";

/** A real stream, a decoder for it, and a way to take a reader through some of its frames. */
function stream() {
  const publisher = new Publisher(arenaFrom(resolveSetup({})), { id: "main", epoch: "test" });
  const info = publisher.standing().arena;
  const decoder = new SharedDecoder(new Audit(), null);
  return {
    next() {
      publisher.watch([{ tiles: [0], keys: [0] }]);
      const packet = publisher.advance();
      const { change, key } = chunksOf(packet)[0].get(0);
      const frame = (chunk) => ({ tick: packet.tick, level: 0, chunks: [chunk] });
      return { change: frame(change), key: frame(key) };
    },
    advance: (from, ...frames) => decoder.advance(info, from, pack(frameMessage(frames))),
  };
}

Deno.test("readers share a state however they reached it, and may part again", () => {
  const { next, advance } = stream();
  const [a, b, c, d, e] = Array.from({ length: 5 }, next);
  const early = advance(advance(null, a.key), b.change, c.change);
  assert.equal(early.tick, 3);
  assert.equal(advance(null, b.key, c.change), early);
  const bundled = advance(early, d.change, e.change);
  assert.equal(advance(advance(early, d.change), e.change), bundled);
  assert.equal(advance(early, { ...e.change, tick: d.change.tick }), "wrong");
});

Deno.test("a reader who parts from a stream too long to replay is lost, not wrong", () => {
  const { next, advance } = stream();
  let point = advance(null, next().key);
  for (let tick = 0; tick < 6000; tick++) point = advance(point, next().change);
  const [a, b] = [next(), next()];
  assert.equal(advance(point, a.change).tick, a.change.tick);
  assert.equal(advance(point, a.change, b.change), "lost");
});
