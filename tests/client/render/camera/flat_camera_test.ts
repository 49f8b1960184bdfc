import assert from "node:assert/strict";
import { FlatCamera } from "../../../../client/render/camera/flat_camera.ts";
import { Random } from "../../../../shared/engine/random.ts";
import { assertNear } from "../../../support/near.ts";

function open(width, height, world = [1400, 1000, 4, false]) {
  const camera = new FlatCamera();
  camera.resize({ width, height, top: 0, bottom: 100 });
  camera.open(...world);
  return camera;
}

Deno.test("FlatCamera fits a small world into the part of the viewport that is not covered", () => {
  const camera = open(1000, 600);
  assertNear(camera.toScreen({ x: 0, y: 0 }), { x: 150, y: 0 });
  assertNear(camera.toScreen({ x: 1400, y: 1000 }), { x: 850, y: 500 });
});

Deno.test("FlatCamera turns a wide world on its side for a tall screen, and back", () => {
  const camera = open(366, 700);
  assertNear(camera.toScreen({ x: 0, y: 0 }), { x: 358, y: 55 });
  assertNear(camera.toScreen({ x: 1400, y: 1000 }), { x: 8, y: 545 });
  camera.resize({ width: 1000, height: 600, top: 0, bottom: 100 });
  assertNear(camera.toScreen({ x: 0, y: 0 }), { x: 150, y: 0 });
});

Deno.test("FlatCamera opens a large world upright, in the middle, with prey clearly visible", () => {
  const camera = open(366, 700, [30_000, 20_000, 4, true]);
  assertNear(camera, { x: 15_000, y: 10_000 });
  assert.ok(camera.toScreen({ x: 15_100, y: 10_000 }).x > 183);
  assert.ok(4 * camera.scale >= 2);
});

Deno.test("FlatCamera.toWorld undoes toScreen after any pans and zooms, and the world stays in view", () => {
  const random = new Random(1);
  for (const camera of [open(1000, 600), open(366, 700)]) {
    for (let move = 0; move < 500; move++) {
      const at = { x: random.between(0, 366), y: random.between(0, 600) };
      camera.zoom(Math.exp(random.between(-1, 1)), at);
      camera.pan(random.between(-900, 900), random.between(-900, 900));
      assertNear(camera.toScreen(camera.toWorld(at)), at);
      assert.ok(camera.x >= 0 && camera.x <= 1400 && camera.y >= 0 && camera.y <= 1000);
    }
  }
});

Deno.test("FlatCamera keeps what is under the pointer there through a zoom and a drag", () => {
  for (const camera of [open(1000, 600), open(366, 700)]) {
    camera.zoom(3, camera.toScreen(camera));
    const at = { x: 200, y: 220 };
    const held = camera.toWorld(at);
    camera.zoom(1.7, at);
    assertNear(camera.toScreen(held), at);
    camera.pan(30, -20);
    assertNear(camera.toScreen(held), { x: 230, y: 200 });
  }
});

Deno.test("FlatCamera.visible tells where a zoom outwards will end before it has begun", () => {
  const camera = open(1000, 600, [30_000, 20_000, 4, true]);
  const { scale } = camera;
  camera.zoomSoon(0.25, { x: 100, y: 400 });
  const foretold = camera.visible();
  camera.glide(16);
  assert.ok(camera.scale < scale && camera.scale > scale / 4);
  for (let frame = 0; frame < 60; frame++) camera.glide(16);
  assertNear(camera, { scale: scale / 4 });
  assertNear(camera.visible(), foretold);
});

Deno.test("FlatCamera follows across an edge that wraps with no void and no jump", () => {
  for (const camera of [open(1000, 600), open(366, 700)]) {
    camera.zoom(4, camera.toScreen(camera));
    camera.edges = "wrap";
    const middle = camera.toScreen(camera);
    for (let x = 1300; x < 1500; x += 5) {
      const agent = { x: x % 1400, y: 995 };
      camera.approach(agent, 1);
      assertNear(camera.toScreen(agent), middle);
      for (const corner of [{ x: 0, y: 0 }, { x: 366, y: 600 }]) {
        const at = camera.toWorld(corner);
        assert.ok(at.x >= 0 && at.x < 1400 && at.y >= 0 && at.y < 1000);
        assertNear(camera.toScreen(at), corner);
      }
    }
    camera.edges = "overshoot";
    camera.pan(1, 0);
    assertNear(camera.toScreen({ x: 95, y: 995 }), { x: middle.x + 1, y: middle.y });
    camera.zoom(0.01, middle);
    assertNear(camera, { x: 700, y: 500 });
    assertNear(camera.bounds, { x: 0, y: 0 });
  }
});

Deno.test("FlatCamera shows nothing beyond an edge at which it stops", () => {
  const camera = open(1000, 600, [30_000, 20_000, 4, true]);
  camera.edges = "stop";
  camera.approach({ x: 1, y: 1 }, 1);
  assertNear(camera.toScreen({ x: 0, y: 0 }), { x: 8, y: 0 });
});
