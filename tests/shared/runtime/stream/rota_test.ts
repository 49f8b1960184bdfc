import assert from "node:assert/strict";
import { Rota } from "../../../../shared/runtime/stream/rota.ts";

Deno.test("a rota that runs out of time goes on where it stopped, and leaves nobody out", () => {
  const readers = new Set(Array(100).keys());
  let now = 0;
  const rota = new Rota(readers, { now: () => now });
  const turn = (ms, due = () => true) => {
    const served = [];
    rota.run(ms, due, (reader) => (now++, served.push(reader)));
    return served;
  };
  assert.deepEqual([turn(20).at(-1), turn(20).at(-1)], [31, 63]);
  readers.delete(64);
  readers.add(100);
  assert.deepEqual(turn(40).slice(0, 37).filter((n) => n < 66 || n > 99), [65, 100, 0]);
  assert.deepEqual(turn(1000).toSorted((a, b) => a - b), [...readers]);
  assert.deepEqual(turn(1, (reader) => reader % 50 === 0), [50, 100, 0]);
});
