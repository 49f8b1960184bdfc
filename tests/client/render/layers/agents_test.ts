import assert from "node:assert/strict";
import { SPRITE_WORDS, Sprites } from "../../../../client/render/backend/sprites.ts";
import { FlatCamera } from "../../../../client/render/camera/flat_camera.ts";
import { addAgents } from "../../../../client/render/layers/agents.ts";
import { Flashes } from "../../../../client/render/layers/flashes.ts";
import { drawLabels } from "../../../../client/render/layers/labels.ts";
import { drawMarker } from "../../../../client/render/layers/own_marker.ts";
import { WorldPath } from "../../../../client/render/layers/world_path.ts";
import { PlaybackFrame, WILD } from "../../../../client/render/playback/bodies.ts";
import { playerColour } from "../../../../client/render/theme/palette.ts";
import { SHAPE } from "../../../../client/render/theme/shape_ids.ts";
import { Theme } from "../../../../client/render/theme/theme.ts";
import { CAPTURE } from "../../../../shared/engine/events.ts";
import { STYLE } from "../../../../shared/models/hoik/style.ts";

/** A picture of a whole arena in a viewport of the given size. Player 1 has colour 2. */
function state(width, height, calm = true) {
  const camera = new FlatCamera();
  camera.resize({ width, height, top: 0, bottom: 0 });
  camera.open(1400, 1000, 4, false);
  const look = { preyRadius: 4, predatorRadius: 5, obstacleRadius: 10 };
  const players = new Map([[1, { id: 1, colour: 2 }]]);
  const roster = {
    arena: { look, space: { maxStep: 7, width: 1400, height: 1000, depth: 0 } },
    players,
    pieces: new Map(),
  };
  const playback = { pose: new PlaybackFrame() };
  return {
    now: 0,
    camera,
    playback,
    roster,
    style: { calm },
    theme: new Theme(STYLE),
    me: null,
    pendingPieces: new Set(),
  };
}

function put(bodies, { rawChannels = {}, ...body }) {
  bodies.reserve(++bodies.count);
  const full = { x: 700, y: 500, vx: 3, vy: 0, alpha: 1, size: 4, owner: WILD, ...body };
  for (const name in full) bodies[name][bodies.count - 1] = full[name];
  for (const name in rawChannels) {
    (bodies.rawChannels[name] ??= new Float32Array(bodies.id.length))[bodies.count - 1] =
      rawChannels[name];
  }
}

/** The sprites that `add` makes, glows aside. */
function spritesOf(add) {
  const sprites = new Sprites();
  add(sprites);
  return Array.from({ length: sprites.count }, (_, index) => {
    const [x, y, dx, dy, radius, , shape] = sprites.floats.subarray(index * SPRITE_WORDS);
    const colour = sprites.words[index * SPRITE_WORDS + 7] & 0xffffff;
    const alpha = (sprites.words[index * SPRITE_WORDS + 7] >>> 24) / 255;
    return { x, y, dx, dy, radius, shape, colour, alpha };
  }).filter(({ shape }) => shape !== SHAPE.glow);
}

Deno.test("addAgents points prey the way they fly, also on a turned screen, and keeps them visible", () => {
  for (const [width, height, facing] of [[1000, 600, [1, 0]], [360, 600, [0, 1]]]) {
    const scene = state(width, height);
    put(scene.playback.pose.prey, {});
    const [{ dx, dy, radius }] = spritesOf((sprites) =>
      addAgents(new WorldPath(sprites, scene.camera), scene)
    );
    assert.deepEqual([dx + 0, dy + 0], facing);
    assert.ok(radius > 2.5 && radius > 4 * scene.camera.scale);
  }
});

Deno.test("addAgents shows a predator's size, state and owner, even on a small screen", () => {
  const scene = state(360, 600);
  put(scene.playback.pose.predators, { id: 1, size: 5 });
  put(scene.playback.pose.predators, { id: 2, size: 14, rawChannels: { slow: 1 }, owner: 1 });
  const [small, large] = spritesOf((sprites) =>
    addAgents(new WorldPath(sprites, scene.camera), scene)
  );
  assert.deepEqual([small.shape, small.colour], [SHAPE.fast, STYLE.colours.predator]);
  assert.deepEqual([large.shape, large.colour], [SHAPE.slow, playerColour(2)]);
  assert.ok(large.radius > small.radius + 3);
});

Deno.test("addAgents shows an egg until its predator is in the picture, and never afterwards", () => {
  const scene = state(1000, 600);
  const { pose } = scene.playback;
  const shapes = () =>
    spritesOf((sprites) => addAgents(new WorldPath(sprites, scene.camera), scene)).map((
      { shape },
    ) => shape);
  scene.roster.pieces.set(9, { id: 9, kind: "predator", owner: 1, x: 9, y: 9, activeAt: 60 });
  assert.deepEqual(shapes(), [SHAPE.egg]);
  pose.tick = 61;
  put(pose.predators, { id: 9, size: 5, owner: 1 });
  assert.deepEqual(shapes(), [SHAPE.fast]);
  pose.tick = 600;
  pose.predators.count = 0;
  assert.deepEqual(shapes(), []);
});

const figuresOf = (scene) =>
  spritesOf((sprites) => addAgents(new WorldPath(sprites, scene.camera), scene));

Deno.test("addAgents shows which prey are hidden, alarmed or isolated, and their groups", () => {
  const scene = state(1000, 600);
  for (const rawChannels of [{}, { hidden: 1 }, { alarm: 1 }, { group: 2 }, { isolated: 3 }]) {
    put(scene.playback.pose.prey, { rawChannels });
  }
  const [plain, hidden, alarmed, grouped, ring] = figuresOf(scene);
  assert.ok(hidden.alpha < plain.alpha / 2);
  assert.ok((alarmed.colour & 255) < (plain.colour & 255) / 2);
  assert.deepEqual([grouped.colour, ring.shape], [plain.colour, SHAPE.ring]);
  scene.style.colourBy = "group";
  assert.equal(figuresOf(scene)[3].colour, scene.theme.groupColour(2));
});

Deno.test("addAgents points a predator at its target or aim, the short way round", () => {
  const scene = state(1400 + 16, 1000);
  scene.roster.arena.space.periodic = true;
  const { prey, predators } = scene.playback.pose;
  put(prey, { id: 4, x: 30 });
  put(predators, { id: 1, x: 1380, rawChannels: { target: 5 } });
  put(predators, { id: 2, x: 100, rawChannels: { aiming: 1, aimX: 300, aimY: 500 } });
  put(predators, { id: 3 });
  const rawChannels = figuresOf(scene).slice(1, -3).map(({ shape, x }) => [shape, x - 8]);
  assert.deepEqual(rawChannels, [[SHAPE.bar, 1405], [SHAPE.sights, 1430], [SHAPE.bar, 200], [
    SHAPE.cross,
    300,
  ]]);
});

Deno.test("addAgents draws a fixed obstacle as a house", () => {
  const scene = state(1000, 600);
  for (const fixed of [1, 0]) put(scene.playback.pose.obstacles, { rawChannels: { fixed } });
  assert.deepEqual(figuresOf(scene).map(({ shape }) => shape), [SHAPE.house, SHAPE.obstacle]);
});

Deno.test("Flashes marks a capture briefly in its hunter's colour, and keeps still if calm", () => {
  for (const calm of [false, true]) {
    const scene = state(1000, 600, calm);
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

/** What `drawLabels` writes, with letters 10 px wide. */
function labelsOf(scene, flashes = new Flashes()) {
  const written = [];
  const pen = {
    measureText: (text) => ({ width: 10 * text.length }),
    strokeText() {},
    fillText: (text, x) =>
      written.push({ text, left: x - 5 * text.length, right: x + 5 * text.length }),
  };
  drawLabels(pen, scene, flashes);
  return written;
}

Deno.test("a predator's captures in quick succession show as one count", () => {
  const scene = { ...state(1000, 600), me: 1 };
  for (const [id, owner] of [[7, 2], [8, 1], [9, 1]]) scene.roster.pieces.set(id, { owner });
  const flashes = new Flashes();
  const after = (now, ...predators) => {
    const { captures } = scene.playback.pose;
    captures.count = 0;
    for (const id of predators) captures.add(CAPTURE, id, 0, 700, 500);
    flashes.noteCaptures({ ...scene, now });
    return labelsOf({ ...scene, now }, flashes).map(({ text }) => text).sort();
  };
  assert.deepEqual(after(0, 7, 8, 9, 9), ["+1", "+2"]);
  assert.deepEqual(after(400, 9), ["+1", "+3"]);
  assert.deepEqual(after(2000, 9), ["+1"]);
});

Deno.test("a name at the edge of the viewport is not cut off", () => {
  const scene = { ...state(700, 500), style: { names: true } };
  scene.roster.players.get(1).name = "Nimble Plover";
  for (const x of [0, 1400]) put(scene.playback.pose.predators, { x, owner: 1 });
  const labels = labelsOf(scene);
  assert.equal(labels.length, 2);
  assert.deepEqual(labels.filter(({ left, right }) => left < 0 || right > 700), []);
});

Deno.test("drawMarker points from the edge to a creature or a flock that is out of view", () => {
  const wordsFor = (ownX, preyX) => {
    const scene = { ...state(700, 500), now: 1e4 };
    scene.camera.zoom(4, { x: 350, y: 250 });
    scene.playback.periods = { x: 0, y: 0, z: 0 };
    for (const x of [ownX, preyX]) put(scene.playback.pose.prey, { x });
    const words = [];
    const fillText = (text, x) => words.push(`${text} ${x < 350 ? "left" : "right"}`);
    const pen = new Proxy({ fillText }, { get: (own, name) => own[name] ?? (() => {}) });
    const position = { x: ownX, y: 500, z: 0 };
    drawMarker(pen, scene, {
      kind: "prey",
      row: 0,
      position,
      foundAt: 0,
      direction: null,
      pointer: null,
    });
    return words;
  };
  assert.deepEqual(wordsFor(700, 750), []);
  assert.deepEqual(wordsFor(700, 100), ["Flock left"]);
  assert.deepEqual(wordsFor(1300, 750), ["You right"]);
});
