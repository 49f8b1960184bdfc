import assert from "node:assert/strict";
import { LoadMeter } from "../../../server/arenas/load_meter.ts";

const LIGHT = { share: 0.01, heavy: false };

function heavyAfter(meter, shares) {
  shares.forEach((share) => meter.measure(share));
  return meter.heavy;
}

Deno.test("a loop is heavy after two slow reports running, or one very slow", () => {
  assert.equal(heavyAfter(new LoadMeter(LIGHT), [0.3, 0.01, 0.3, 0.01]), false);
  assert.equal(heavyAfter(new LoadMeter(LIGHT), [0.3, 0.3]), true);
  assert.equal(heavyAfter(new LoadMeter(LIGHT), [0.6]), true);
});

Deno.test("a heavy loop is light again only after a long calm, and if that is expected", () => {
  const meter = new LoadMeter({ share: 0.01, heavy: true });
  const calm = (reports) => Array(reports).fill(0.01);
  assert.equal(heavyAfter(meter, calm(100)), true);
  meter.expect(LIGHT);
  assert.equal(heavyAfter(meter, [...calm(19), 0.15, ...calm(19)]), true);
  assert.equal(heavyAfter(meter, calm(1)), false);
});
