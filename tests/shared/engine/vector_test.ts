import assert from "node:assert/strict";
import { Vector } from "../../../shared/engine/vector.ts";
import { assertClose, xyz } from "../../support/near.ts";

const vector = (...coordinates) => new Vector().set(...coordinates);
const turned = (from, to, angle) => xyz(vector(...from).turnTowards(vector(...to), angle));

Deno.test("Vector.normalise gives length 1, or zero for a vector with no direction", () => {
  const [long, tiny] = [vector(3, 0, -4), vector(1e-10, 0)];
  assert.deepEqual([long.normalise(), tiny.normalise()], [true, false]);
  assertClose(xyz(long), [0.6, 0, -0.8]);
  assert.deepEqual(xyz(tiny), [0, 0, 0]);
});

Deno.test("Vector.cap shortens only what is too long", () => {
  assertClose(xyz(vector(3, 4).cap(1)), [0.6, 0.8, 0]);
  assertClose(xyz(vector(3, 4).cap(6)), [3, 4, 0]);
});

Deno.test("Vector.turnTowards reaches a near wish, and turns in the common plane to a far one", () => {
  assertClose(turned([1, 0], [0.8, 0.6], 0.7), [0.8, 0.6, 0]);
  assertClose(turned([1, 0], [-1, 0], 4), [-1, 0, 0]);
  const [cos, sin] = [Math.cos(0.3), Math.sin(0.3)];
  assertClose(turned([1, 0], [0, 0.6, -0.8], 0.3), [cos, 0.6 * sin, -0.8 * sin]);
  assertClose(turned([1, 0], [0, 0], 0.3), [1, 0, 0]);
});

Deno.test("Vector.turnTowards turns left from straight behind, or to +x when vertical", () => {
  const [cos, sin] = [Math.cos(0.3), Math.sin(0.3)];
  assertClose(turned([0, 1], [0, -1], 0.3), [-sin, cos, 0]);
  assertClose(turned([0, 0, 1], [0, 0, -1], 0.3), [sin, 0, cos]);
});
