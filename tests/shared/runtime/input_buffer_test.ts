import assert from "node:assert/strict";
import { ManualClock } from "../../../shared/runtime/clock.ts";
import { InputBuffer } from "../../../shared/runtime/input_buffer.ts";
import { fromRows, toRows } from "../../../shared/runtime/input_rows.ts";

const input = (player) => ({ player, kind: "predator", id: 1, course: 5, dash: false });

/** The times at which a buffer sends, and how many inputs, while one arrives each millisecond. */
function sendings(nextTick) {
  const [clock, sent] = [new ManualClock(), []];
  const start = clock.date();
  const buffer = new InputBuffer(clock, ({ length }) => sent.push([clock.date() - start, length]));
  buffer.nextTick = nextTick && { ...nextTick, at: start + nextTick.at };
  for (let ms = 0; ms < 40; ms++) {
    buffer.add(input(ms));
    clock.advance(1);
  }
  return sent;
}

Deno.test("input goes on once a tick and just ahead of it, or else every few milliseconds", () => {
  const aligned = [[7, 7], [27, 20]];
  assert.deepEqual(sendings({ at: 10, periodMs: 20 }), aligned);
  assert.deepEqual(sendings({ at: -990, periodMs: 20 }), aligned);
  assert.deepEqual(sendings(undefined).slice(0, 2), [[4, 4], [8, 4]]);
});

Deno.test("rows of input keep every field, and the largest id that a client can name", () => {
  const inputs = [input(1), { player: 2, kind: "prey", id: 2 ** 53 - 1, course: -1, dash: true }];
  assert.deepEqual(fromRows(toRows(inputs)), inputs);
});
