import assert from "node:assert/strict";
import { SPRITE_WORDS, Sprites } from "../../../../client/render/backend/sprites.ts";
import { repeatAcrossEdges } from "../../../../client/render/playback/wrap.ts";
import { SHAPE } from "../../../../client/render/theme/shape_ids.ts";

/** The first `words` numbers of each copy that is made of what `add` draws. */
function copies(add, words = 2) {
  const sprites = new Sprites();
  sprites.spot(SHAPE.tuft, 100, 50, 5, 0, 1);
  add(sprites);
  const { count } = sprites;
  repeatAcrossEdges(sprites, 1, { x: 100, y: 50, width: 400, height: 300 });
  return Array.from({ length: sprites.count - count }, (_, index) => {
    return [...sprites.floats.subarray((count + index) * SPRITE_WORDS).slice(0, words)];
  });
}

Deno.test("repeatAcrossEdges shows a body on both sides of an edge, and in all four corners", () => {
  const at = (x, y) => copies((sprites) => sprites.spot(SHAPE.fish, x, y, 5, 0, 1));
  assert.deepEqual(at(300, 200), []);
  assert.deepEqual(at(497, 200), [[97, 200]]);
  assert.deepEqual(at(300, 52), [[300, 352]]);
  assert.deepEqual(at(102, 348), [[102, 48], [502, 48], [502, 348]]);
});

Deno.test("repeatAcrossEdges carries lines and triangles on from the opposite side", () => {
  assert.deepEqual(copies((sprites) => sprites.line(480, 200, 540, 200, 1, 0, 1)), [[110, 200]]);
  const triangle = (sprites) => sprites.triangle(150, 200, 60, 180, 60, 220, 0, 1);
  assert.deepEqual(copies(triangle, 6), [[550, 200, 460, 180, 460, 220]]);
});
