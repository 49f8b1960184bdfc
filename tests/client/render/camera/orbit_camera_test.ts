import assert from "node:assert/strict";
import { SPRITE_WORDS, Sprites } from "../../../../client/render/backend/sprites.ts";
import { OrbitCamera } from "../../../../client/render/camera/orbit_camera.ts";
import { WorldPath } from "../../../../client/render/layers/world_path.ts";
import { Bodies } from "../../../../client/render/playback/bodies.ts";
import { Random } from "../../../../shared/engine/random.ts";

const ARENA = {
  look: { preyRadius: 0.4, obstacleRadius: 2 },
  space: { width: 100, height: 100, depth: 100, maxStep: 0.3 },
  stepsPerSecond: 10,
};

/** Eight prey at the corners of a cube of side 10 in a world of side 100. */
function flock(...middle) {
  const prey = new Bodies();
  prey.reserve(prey.count = 8);
  for (let row = 0; row < 8; row++) {
    ["x", "y", "z"].forEach((axis, bit) => {
      prey[axis][row] = (middle[bit] + ((row >> bit) & 1 ? 5 : 95)) % 100;
    });
  }
  return prey;
}

function open(prey, periodic = false) {
  const camera = new OrbitCamera({ ...ARENA, space: { ...ARENA.space, periodic } });
  camera.resize({ width: 900, height: 700, top: 0, bottom: 70 });
  camera.watch(prey, ARENA, 16);
  return camera;
}

function assertFramed(camera, prey) {
  const points = Array.from({ length: prey.count }, (_, row) => {
    return camera.toScreen({ x: prey.x[row], y: prey.y[row], z: prey.z[row] });
  });
  assert.ok(points.every(({ x, y }) => camera.shows(x, y, 0)));
  const xs = points.map(({ x }) => x);
  assert.ok(Math.max(...xs) - Math.min(...xs) > 250);
}

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

Deno.test("OrbitCamera opens on the flock, wherever it is, and keeps up with it", () => {
  const camera = open(flock(20, 80, 30));
  assertFramed(camera, flock(20, 80, 30));
  assert.equal(camera.level, 30);
  for (let frame = 0; frame < 200; frame++) camera.watch(flock(70, 20, 60), ARENA, 16);
  assertFramed(camera, flock(70, 20, 60));
});

Deno.test("OrbitCamera shows a flock whole while it straddles the corner of a periodic world", () => {
  const camera = open(flock(1, 99, 2), true);
  assertFramed(camera, flock(1, 99, 2));
  assert.ok(Math.abs(camera.level - 2) < 1e-4);
});

Deno.test("OrbitCamera leaves the view where the viewer put it, until asked to fit", () => {
  const prey = flock(50, 50, 50);
  const camera = open(prey);
  const held = camera.toScreen(camera);
  camera.pan(40, 0);
  assert.ok(gap(camera.toScreen({ x: 50, y: 50 }), { x: held.x + 40, y: held.y }) < 1e-6);
  camera.zoom(0.3);
  const { x, scale } = camera;
  camera.watch(prey, ARENA, 9000);
  assert.deepEqual([camera.x, camera.scale], [x, scale]);
  camera.fit();
  camera.watch(prey, ARENA, 9000);
  assertFramed(camera, prey);
});

Deno.test("OrbitCamera has z up, is not mirrored, and shows far things smaller and fainter", () => {
  const camera = open(flock(50, 50, 50));
  camera.yaw = 0;
  camera.orbit(0, 0);
  const seen = (x, y, z) => ({
    ...camera.toScreen({ x, y, z }),
    gain: camera.gain,
    clarity: camera.clarity,
  });
  const [middle, east, north, above] = [
    seen(50, 50, 50),
    seen(55, 50, 50),
    seen(50, 58, 50),
    seen(50, 50, 55),
  ];
  assert.ok(east.x > middle.x && north.y < middle.y && above.y < middle.y);
  assert.ok(north.gain < middle.gain && north.clarity < middle.clarity);
  assert.ok(Number.isNaN(seen(50, -200, 50).x));
});

Deno.test("OrbitCamera.toWorld undoes toScreen on the flock's plane, from any side", () => {
  const random = new Random(1);
  for (const periodic of [false, true]) {
    const camera = open(flock(8, 90, 40), periodic);
    let landed = 0;
    for (let move = 0; move < 500; move++) {
      camera.orbit(random.between(-300, 300), random.between(-100, 100));
      camera.zoom(Math.exp(random.between(-0.3, 0.3)));
      camera.moveTo(random.between(0, 100), random.between(0, 100), random.between(38, 42));
      const at = { x: random.between(0, 900), y: random.between(0, 700) };
      const point = camera.toWorld(at);
      if (Number.isNaN(point.x)) continue;
      if (periodic) assert.ok(point.x >= 0 && point.x < 100 && point.y >= 0 && point.y < 100);
      assert.ok(gap(camera.toScreen({ ...point, z: 40 }), at) < 0.01);
      landed++;
    }
    assert.ok(landed > 200 && landed < 500, `${landed} clicks landed`);
  }
});

Deno.test("OrbitCamera points a body along its path on the screen", () => {
  const random = new Random(2);
  const camera = open(flock(50, 50, 50));
  for (let trial = 0; trial < 100; trial++) {
    const [x, y, z, vx, vy, vz] = [50, 50, 50, 0, 0, 0].map((at) => at + random.between(-9, 9));
    const next = camera.toScreen({ x: x + vx / 1000, y: y + vy / 1000, z: z + vz / 1000 });
    const now = camera.toScreen({ x, y, z });
    camera.face(vx, vy, vz);
    const way = { x: (next.x - now.x) / gap(next, now), y: (next.y - now.y) / gap(next, now) };
    assert.ok(gap(way, { x: camera.dx, y: camera.dy }) < 1e-6);
  }
});

Deno.test("WorldPath draws the part of a floor that is in front of the eye", () => {
  const camera = open(flock(50, 50, 5));
  camera.zoom(3);
  assert.ok(Number.isNaN(camera.toScreen({ x: 0, y: 0, z: 0 }).x));
  const sprites = new Sprites();
  new WorldPath(sprites, camera).outline(0).fill(0, 1);
  const covers = (x, y) =>
    Array.from({ length: sprites.count }).some((_, index) => {
      const corners = sprites.floats.subarray(index * SPRITE_WORDS);
      const sides = [0, 2, 4].map((a) => {
        const b = (a + 2) % 6;
        return Math.sign(
          (corners[a] - x) * (corners[b + 1] - y) - (corners[b] - x) * (corners[a + 1] - y),
        );
      });
      return new Set(sides).size === 1;
    });
  assert.deepEqual([covers(1, 699), covers(899, 699), covers(450, 350), covers(450, -900)], [
    true,
    true,
    true,
    false,
  ]);
});
