import assert from "node:assert/strict";
import { spanOf } from "../../../client/play/follow_action.ts";
import { MOST_NAMED } from "../../../shared/runtime/stream/interest.ts";

const ASPECT = 16 / 9;
const SIDE = 4000;
const STADIUM = {
  scoped: true,
  space: { width: SIDE, height: SIDE },
  handling: { prey: { company: 50 } },
  settings: { predators: 10_000, predatorsPerPlayer: 1, obstacles: 0, obstaclesPerPlayer: 1 },
};

Deno.test("the camera comes close enough to a packed crowd for its pieces to have owners", () => {
  const span = spanOf(STADIUM, 1000, ASPECT);
  assert.ok((1000 * ASPECT * span ** 2) / SIDE ** 2 < MOST_NAMED / 2);
  assert.ok(span < spanOf(STADIUM, 300, ASPECT));
});

Deno.test("no crowd takes the camera into one flock, or out to the whole world", () => {
  assert.deepEqual([10_000, 0].map((players) => spanOf(STADIUM, players, ASPECT)), [400, 1300]);
});
