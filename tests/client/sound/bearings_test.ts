import assert from "node:assert/strict";
import { beaconOf, bestFlock, hintOf } from "../../../client/sound/bearings.ts";

/** So many prey on a small ring about a point. */
function flock(count, x, y) {
  return Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count;
    return { x: x + 0.4 * Math.cos(angle), y: y + 0.4 * Math.sin(angle) };
  });
}
const hint = (...flocks) => hintOf(bestFlock(flocks.flat()));

Deno.test("a hint names the flock that is worth going to, and its side", () => {
  assert.equal(hint(flock(60, -2, -2), flock(4, 1, 0)), "Large flock, upper left");
  assert.equal(hint(flock(40, 6, 0), flock(35, 0, 1)), "Large flock, down, near");
  assert.equal(
    hint(flock(20, 0, 0), flock(31, 9, 0), flock(31, -9, 0), flock(31, 0, 9)),
    "Small flock, here",
  );
  assert.equal(hint([{ x: -5, y: 0 }]), "Stray prey, left, far");
  assert.equal(bestFlock([]), null);
});

Deno.test("hintOf knows all eight ways, and gives a side even for a danger that is upon you", () => {
  const ways = [[2, 0], [2, 2], [0, 2], [-2, 2], [-2, -0.1], [-2, -2], [0, -2], [2, -2]];
  assert.equal(
    ways.map(([x, y]) => hintOf({ name: "", x, y })).join(""),
    ", right, lower right, down, lower left, left, upper left, up, upper right",
  );
  assert.equal(hintOf({ name: "Hoik", x: 0.2, y: 0, danger: true }), "Hoik, right, near");
});

Deno.test("the guide tone pans to the side, rises for up, and quickens when near", () => {
  const [left, up, down] = [[-3, 0], [0, -3], [0, 3]].map(([x, y]) => beaconOf({ x, y }).note);
  assert.deepEqual([left.pan, up.pan], [-1, 0]);
  assert.deepEqual([up.pitch / left.pitch, down.pitch / left.pitch], [2, 0.5]);
  assert.ok(beaconOf({ x: 1, y: 0 }).wait < beaconOf({ x: 4, y: 0 }).wait);
  assert.notEqual(beaconOf({ x: -3, y: 0, danger: true }).note.wave, left.wave);
  assert.equal(beaconOf({ x: 0, y: 0 }).note.pan, 0);
});
