import assert from "node:assert/strict";
import { Body } from "../../../../shared/engine/body.ts";
import {
  homeOf,
  middleOf,
  mirror,
  shortest,
  wrap,
} from "../../../../shared/engine/flocking/geometry.ts";
import { Vector } from "../../../../shared/engine/vector.ts";
import { assertClose, xyz } from "../../../support/near.ts";

const BOX = { width: 100, height: 80, depth: 0, periodic: true };

Deno.test("shortest takes the nearest image, unless there is no period", () => {
  assert.deepEqual([4, 6, -6, 27].map((gap) => shortest(gap, 10)), [4, -4, 4, -3]);
  assert.equal(shortest(27, 0), 27);
});

Deno.test("wrap never leaves a point on the far edge", () => {
  const point = new Vector().set(-1e-20, 165);
  wrap(point, BOX);
  assert.deepEqual(xyz(point), [0, 5, 0]);
});

Deno.test("mirror reflects an overshoot, clamps a huge one, and turns the velocity round", () => {
  for (const [from, to, velocity] of [[12, 8, -1], [-1, 3, -1], [50, 1, -1], [10, 10, 1]]) {
    const body = new Body();
    body.position.x = from;
    body.velocity.x = 1;
    mirror(body, "x", 1, 10);
    assert.deepEqual([body.position.x, body.velocity.x], [to, velocity]);
  }
});

Deno.test("homeOf is the middle for one group, and a ring for several", () => {
  assertClose(xyz(homeOf(new Vector(), BOX, 0, 1)), [50, 40, 0]);
  const side = 20 * Math.SQRT1_2;
  assertClose(xyz(homeOf(new Vector(), BOX, 1, 4)), [50 - side, 40 + side, 0]);
});

Deno.test("middleOf finds a group that lies across the seam", () => {
  assertClose(middleOf([96, 99, 2], 3, 100), 99);
  assertClose(middleOf([96, 99, 3], 3, 0), 66);
});
