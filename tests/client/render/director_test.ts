import assert from "node:assert/strict";
import { Director, SHOT_MS } from "../../../client/render/camera/director.ts";
import { FlatCamera } from "../../../client/render/camera/flat_camera.ts";
import { PlaybackFrame, WILD } from "../../../client/render/playback/bodies.ts";

const FRAME_MS = 1000 / 60;

function rig() {
  const camera = new FlatCamera();
  camera.resize({ width: 1280, height: 720, top: 0, bottom: 0 });
  camera.open(20_000, 10_000, 2, true);
  return { camera, director: new Director(camera), pose: new PlaybackFrame() };
}

function put(bodies, points) {
  bodies.reserve(bodies.count = points.length);
  points.forEach(({ x, y, owner = WILD }, row) => {
    [bodies.id[row], bodies.x[row], bodies.y[row], bodies.owner[row]] = [row + 1, x, y, owner];
  });
}

Deno.test("the director goes round the leaders, jumps only while nothing shows, and seldom", () => {
  const { camera, director, pose } = rig();
  const shown = new Set();
  const jumps = [];
  for (let now = 0; now < 60_000; now += FRAME_MS) {
    // They fly on, and the second is placed anew every two seconds.
    const leads = [
      { id: 1, x: 100 + now / 10, y: 50 },
      { id: 2, x: 3000 * (1 + Math.floor(now / 2000) % 5), y: 5000 },
      { id: 3, x: 19_990, y: 9990 - now / 10 },
      { id: 4, x: 9000, y: 9000 },
    ];
    const before = { x: camera.x, y: camera.y };
    director.update(pose, leads, FRAME_MS);
    shown.add(director.player);
    if (now > 0 && Math.hypot(camera.x - before.x, camera.y - before.y) > 20) {
      assert.equal(director.opacity, 0);
      jumps.push(now);
    }
    const { x, y, width, height } = camera.visible();
    assert.ok(x >= 0 && y >= 0 && x + width <= 20_000 && y + height <= 10_000);
  }
  assert.deepEqual([...shown].filter(Boolean).sort(), [1, 2, 3]);
  assert.ok(jumps.length >= 3);
  jumps.forEach((at, index) => assert.ok(at - (jumps[index - 1] ?? 0) >= SHOT_MS.least));
});

Deno.test("with no leader, the director follows the predator that has the most prey about it", () => {
  const { camera, director, pose } = rig();
  put(pose.prey, [{ x: 2000, y: 2000 }, { x: 6010, y: 3000 }, { x: 6000, y: 3020 }]);
  put(pose.predators, [{ x: 2010, y: 2000 }, { x: 6000, y: 3000 }]);
  director.update(pose, [], FRAME_MS);
  assert.deepEqual([camera.x, camera.y, director.player], [6000, 3000, null]);
  pose.predators.x[1] += 200;
  director.update(pose, [], FRAME_MS);
  assert.ok(camera.x > 6000 && camera.x < 6001);
  for (let frame = 0; frame < 300; frame++) director.update(pose, [], FRAME_MS);
  assert.ok(Math.abs(camera.x - 6200) < 1);
});
