import assert from "node:assert/strict";
import * as fc from "fast-check";
import { PointerRouter } from "../../../../client/play/input/pointer_router.ts";
import { Gestures } from "../../../../client/play/input/gestures.ts";
import { SteeringGestures } from "../../../../client/play/input/steering_gestures.ts";
import { seeded } from "../../../support/sample.ts";

const at = (x, y) => ({ x, y });

/** Both kinds of gesture behind the page's router. `seen.done` lists what they set off. */
function rig() {
  const seen = { done: [], pointer: null };
  const note = (name) => () => void seen.done.push(name);
  const router = new PointerRouter(
    new Gestures({
      canPan: () => true,
      aim() {},
      tap: note("tap"),
      pan: note("pan"),
      zoom: note("zoom"),
    }),
    new SteeringGestures({
      point(to) {
        seen.pointer = to;
        if (to !== null) seen.done.push("steer");
      },
      dash: note("dash"),
      pinch: note("pinch"),
    }),
  );
  return { router, seen };
}

Deno.test("a second finger's tap dashes, and the first goes on steering", () => {
  const { router, seen } = rig();
  router.down(1, at(100, 100), true, true);
  router.down(2, at(300, 300), true, true);
  router.move(1, at(150, 100), true);
  router.move(2, at(304, 303), true);
  router.up(2, at(304, 303), true);
  assert.deepEqual(seen.pointer, at(150, 100));
  assert.deepEqual(seen.done.filter((name) => name !== "steer"), ["dash"]);
  router.up(1, at(150, 100), true);
  assert.equal(seen.pointer, null);
});

Deno.test("a pinch neither dashes nor steers, down to its last finger", () => {
  const { router, seen } = rig();
  router.down(1, at(100, 100), true, true);
  router.down(2, at(200, 100), true, true);
  seen.done = [];
  router.move(2, at(260, 100), true);
  router.up(2, at(260, 100), true);
  router.move(1, at(50, 100), true);
  assert.deepEqual(seen, { done: ["pinch"], pointer: null });
});

Deno.test("a finger that is down when its creature is lost places nothing as it lifts", () => {
  const { router, seen } = rig();
  router.down(1, at(100, 100), true, true);
  router.down(2, at(200, 100), true, false);
  router.cancel(2);
  router.up(1, at(100, 100), true);
  assert.deepEqual([...new Set(seen.done)], ["steer"]);
  router.down(1, at(100, 100), true, false);
  router.up(1, at(100, 100), true);
  assert.equal(seen.done.at(-1), "tap");
});

Deno.test("whatever the fingers do, one touch never both steers and taps, pans or zooms", async () => {
  const event = fc.record({
    type: fc.constantFrom("down", "move", "move", "up", "cancel"),
    id: fc.integer({ min: 1, max: 3 }),
    to: fc.record({ x: fc.integer({ min: 0, max: 40 }), y: fc.integer({ min: 0, max: 40 }) }),
    steers: fc.boolean(),
  });
  const all = new Set();
  await fc.assert(
    fc.property(fc.array(event, { maxLength: 60, size: "max" }), (events) => {
      const { router, seen } = rig();
      const held = new Set();
      let steering = false;
      for (const { type, id, to, steers } of events) {
        if (type === "down" && held.has(id)) continue;
        if (type === "down" && held.size === 0) [steering, seen.done] = [steers, []];
        if (type === "down") held.add(id);
        else if (type !== "move") held.delete(id);
        router[type](id, to, true, steers);

        const allowed = steering ? ["steer", "dash", "pinch"] : ["tap", "pan", "zoom"];
        assert.deepEqual(seen.done.filter((name) => !allowed.includes(name)), []);
        if (seen.done.includes("tap")) assert.deepEqual(seen.done, ["tap"]);
        if (held.size === 0) assert.equal(seen.pointer, null);
        for (const name of seen.done) all.add(name);
      }
    }),
    seeded(200),
  );
  assert.equal(all.size, 6, "The runs reach every gesture.");
});
