import assert from "node:assert/strict";
import { Gestures } from "../../../../client/play/input/gestures.ts";
import { FlatCamera } from "../../../../client/render/camera/flat_camera.ts";

/** Gestures that drive a real camera, zoomed by `factor` from the whole arena. */
function rig(factor) {
  const camera = new FlatCamera();
  camera.resize({ width: 1000, height: 600, top: 0, bottom: 0 });
  camera.open(1400, 1000, 4, false);
  camera.zoom(factor, { x: 500, y: 300 });
  const seen = { taps: [], aim: null };
  const gestures = new Gestures({
    canPan: () => !camera.fitted,
    aim: (at) => seen.aim = at,
    tap: (at) => seen.taps.push(at),
    pan: (dx, dy) => camera.pan(dx, dy),
    zoom: (factor, at) => camera.zoom(factor, at),
  });
  return { camera, gestures, seen };
}

const at = (x, y) => ({ x, y });
const rounded = ({ x, y }) => at(Math.round(x), Math.round(y));

Deno.test("Gestures takes a shaky press for a tap, and aims only while the finger is down", () => {
  const { gestures, seen } = rig(3);
  gestures.down(1, at(100, 100), true);
  gestures.move(1, at(106, 104), true);
  assert.deepEqual(seen, { taps: [], aim: at(106, 104) });
  gestures.up(1, at(106, 104), true);
  assert.deepEqual(seen, { taps: [at(106, 104)], aim: null });
});

Deno.test("Gestures pans by the whole of a drag, and a drag that comes back is no tap", () => {
  const { camera, gestures, seen } = rig(3);
  const held = camera.toWorld(at(100, 100));
  gestures.down(1, at(100, 100), false);
  for (const x of [103, 130, 160]) gestures.move(1, at(x, 100), false);
  assert.deepEqual(rounded(camera.toScreen(held)), at(160, 100));
  gestures.move(1, at(100, 100), false);
  gestures.up(1, at(100, 100), false);
  assert.deepEqual(seen.taps, []);
});

Deno.test("Gestures lets a drag aim when there is nowhere to pan to", () => {
  const { gestures, seen } = rig(1);
  gestures.down(1, at(100, 100), true);
  gestures.move(1, at(300, 200), true);
  gestures.up(1, at(300, 200), true);
  assert.deepEqual(seen.taps, [at(300, 200)]);
});

Deno.test("Gestures keeps the world under both fingers of a pinch, and never taps", () => {
  const { camera, gestures, seen } = rig(2);
  const held = [at(450, 300), at(550, 300)].map((point) => camera.toWorld(point));
  gestures.down(1, at(450, 300), true);
  gestures.down(2, at(550, 300), true);
  for (let step = 1; step <= 10; step++) {
    gestures.move(1, at(450 - 5 * step, 300), true);
    gestures.move(2, at(550 + 10 * step, 300), true);
  }
  gestures.up(1, at(400, 300), true);
  gestures.up(2, at(650, 300), true);
  assert.deepEqual(held.map((point) => rounded(camera.toScreen(point))), [
    at(400, 300),
    at(650, 300),
  ]);
  assert.deepEqual(seen, { taps: [], aim: null });
});

Deno.test("Gestures drops a press that the system cancels", () => {
  const { gestures, seen } = rig(1);
  gestures.down(1, at(100, 100), true);
  gestures.cancel(1);
  gestures.up(1, at(100, 100), true);
  assert.deepEqual(seen, { taps: [], aim: null });
});
