import assert from "node:assert/strict";
import { Frame, WILD } from "../../../client/render/bodies.ts";
import { Camera } from "../../../client/render/camera.ts";
import { addFigures } from "../../../client/render/figures.ts";
import { Flashes } from "../../../client/render/flashes.ts";
import { COLOURS, playerColour } from "../../../client/render/palette.ts";
import { SHAPE, SPRITE_WORDS, Sprites } from "../../../client/render/sprites.ts";
import { CAPTURE } from "../../../shared/engine/events.ts";

/** A picture of a whole arena on a stage of the given size. Player 1 has colour 2. */
function picture(width, height, calm = true) {
  const camera = new Camera();
  camera.resize({ width, height, top: 0, bottom: 0 });
  camera.open(1400, 1000, 4, false);
  const look = { preyRadius: 4, predatorRadius: 5, obstacleRadius: 10 };
  const players = new Map([[1, { id: 1, colour: 2 }]]);
  const roster = { arena: { look, space: { maxStep: 7 } }, players, pieces: new Map() };
  const playback = { pose: new Frame() };
  return { now: 0, camera, playback, roster, style: { calm }, me: null, drafts: new Set() };
}

function put(bodies, body) {
  bodies.reserve(++bodies.count);
  const full = { x: 700, y: 500, vx: 3, vy: 0, alpha: 1, size: 4, owner: WILD, ...body };
  for (const name in full) bodies[name][bodies.count - 1] = full[name];
}

/** The sprites that `add` makes, glows aside. */
function spritesOf(add) {
  const sprites = new Sprites();
  add(sprites);
  return Array.from({ length: sprites.count }, (_, index) => {
    const [x, y, dx, dy, radius, , shape] = sprites.floats.subarray(index * SPRITE_WORDS);
    const colour = sprites.words[index * SPRITE_WORDS + 7] & 0xffffff;
    return { x, y, dx, dy, radius, shape, colour };
  }).filter(({ shape }) => shape !== SHAPE.glow);
}

Deno.test("addFigures points prey the way they fly, also on a turned screen, and keeps them visible", () => {
  for (const [width, height, facing] of [[1000, 600, [1, 0]], [360, 600, [0, 1]]]) {
    const scene = picture(width, height);
    put(scene.playback.pose.prey, {});
    const [{ dx, dy, radius }] = spritesOf((sprites) => addFigures(sprites, scene));
    assert.deepEqual([dx, dy], facing);
    assert.ok(radius > 2.5 && radius > 4 * scene.camera.scale);
  }
});

Deno.test("addFigures shows a predator's size, state and owner, even on a small screen", () => {
  const scene = picture(360, 600);
  put(scene.playback.pose.predators, { id: 1, size: 5 });
  put(scene.playback.pose.predators, { id: 2, size: 14, slow: 1, owner: 1 });
  const [small, large] = spritesOf((sprites) => addFigures(sprites, scene));
  assert.deepEqual([small.shape, small.colour], [SHAPE.fast, COLOURS.wild]);
  assert.deepEqual([large.shape, large.colour], [SHAPE.slow, playerColour(2)]);
  assert.ok(large.radius > small.radius + 3);
});

Deno.test("addFigures shows an egg until its predator is in the picture, and never afterwards", () => {
  const scene = picture(1000, 600);
  const { pose } = scene.playback;
  const shapes = () => spritesOf((sprites) => addFigures(sprites, scene)).map(({ shape }) => shape);
  scene.roster.pieces.set(9, { id: 9, kind: "predator", owner: 1, x: 9, y: 9, activeAt: 60 });
  assert.deepEqual(shapes(), [SHAPE.egg]);
  pose.tick = 61;
  put(pose.predators, { id: 9, size: 5, owner: 1 });
  assert.deepEqual(shapes(), [SHAPE.fast]);
  pose.tick = 600;
  pose.predators.count = 0;
  assert.deepEqual(shapes(), []);
});

Deno.test("Flashes marks a capture briefly in its hunter's colour, and keeps still if calm", () => {
  for (const calm of [false, true]) {
    const scene = picture(1000, 600, calm);
    const flashes = new Flashes();
    scene.roster.pieces.set(9, { owner: 1 });
    scene.playback.pose.captures.add(CAPTURE, 9, 0, 700, 500);
    flashes.noteCaptures(scene);
    const at = (now) => spritesOf((sprites) => flashes.addTo(sprites, { ...scene, now }));
    const [{ x, y, colour, radius }] = at(50);
    assert.deepEqual([x, y, colour], [500, 300, playerColour(2)]);
    assert.equal(at(400)[0].radius > radius, !calm);
    assert.deepEqual(at(1000), []);
  }
});
