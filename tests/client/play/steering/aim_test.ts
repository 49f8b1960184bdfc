import assert from "node:assert/strict";
import { climbTowards, wishFor } from "../../../../client/play/steering/aim.ts";
import { SteeringControls } from "../../../../client/play/steering/controls.ts";
import { FlatCamera } from "../../../../client/render/camera/flat_camera.ts";
import { OrbitCamera } from "../../../../client/render/camera/orbit_camera.ts";
import { Vector } from "../../../../shared/engine/vector.ts";

const viewport = (width, height) => ({ width, height, top: 0, bottom: 0 });

function flat(width, height) {
  const camera = new FlatCamera();
  camera.resize(viewport(width, height));
  camera.open(1400, 700, 4, false);
  return camera;
}

function solid(dx, dy) {
  const space = { width: 400, height: 400, depth: 400, periodic: false };
  const camera = new OrbitCamera({ space, look: { preyRadius: 1, margin: 0 }, stepsPerSecond: 60 });
  camera.resize(viewport(800, 600));
  camera.orbit(dx, dy);
  return camera;
}

Deno.test("a wish goes the way that is held on the screen, upright, turned and in 3-D", () => {
  for (const camera of [flat(1000, 600), flat(360, 640), solid(0, 0), solid(170, 60)]) {
    for (let angle = 0.1; angle < 2 * Math.PI; angle += 0.7) {
      for (const climb of camera instanceof OrbitCamera ? [0, 1, -1] : [0]) {
        const held = { x: Math.cos(angle), y: Math.sin(angle) };
        const from = new Vector().set(camera.x, camera.y, camera.z);
        const to = new Vector().copy(from).add(wishFor(camera, held, climb), 0.1);
        const [a, b] = [camera.toScreen(from), camera.toScreen(to)];
        assert.ok(Math.cos(Math.atan2(b.y - a.y, b.x - a.x) - angle) > 0.999);
      }
    }
  }
});

Deno.test("in 3-D a creature climbs to the prey ahead, also across an edge, and not to that behind", () => {
  const prey = { count: 2, x: [10, 70], y: [50, 50], z: [60, 40] };
  const climb = (dx) =>
    climbTowards(
      prey,
      { x: 100, y: 100, z: 100 },
      new Vector().set(90, 50, 50),
      new Vector().set(dx, 0),
      5,
    );
  assert.ok(climb(1) > 0.4 && climb(-1) < -0.4);
});

Deno.test("a pointer on the creature keeps its last direction, and keys come before it", () => {
  const controls = new SteeringControls();
  const creature = { x: 100, y: 100 };
  for (const x of [160, 95]) {
    controls.pointer = { x, y: 100 };
    assert.deepEqual(controls.direction(creature), { x: 60, y: 0 });
  }
  controls.keys = { x: 0, y: -1, climb: 0 };
  assert.equal(controls.direction(creature).y, -1);
  Object.assign(controls, { pointer: null, keys: { x: 0, y: 0, climb: 0 } });
  assert.equal(controls.direction(creature), null);
});
