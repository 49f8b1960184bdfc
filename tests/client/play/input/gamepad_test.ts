import assert from "node:assert/strict";
import { GamepadReader } from "../../../../client/play/input/gamepad.ts";

function pad({ axes = [0, 0, 0, 0], down = [], mapping = "standard" } = {}) {
  const buttons = Array.from({ length: 16 }, (_, button) => ({ pressed: down.includes(button) }));
  return { index: 0, mapping, axes, buttons };
}

Deno.test("GamepadReader takes the left stick past its dead zone, and else the D-pad", () => {
  const stick = (state) => new GamepadReader().read([null, pad(state)]).stick;
  assert.deepEqual(stick({ axes: [0.1, -0.2] }), { x: 0, y: 0, climb: 0 });
  assert.deepEqual(stick({ axes: [0.6, -0.2], down: [14] }), { x: 0.6, y: -0.2, climb: 0 });
  assert.deepEqual(stick({ down: [12, 14, 5] }), { x: -1, y: -1, climb: 1 });
});

Deno.test("GamepadReader dashes once for each press", () => {
  const reader = new GamepadReader();
  const dashes = [[0], [0], [], [7], [7, 0]].map((down) => reader.read([pad({ down })]).dash);
  assert.deepEqual(dashes, [true, false, false, true, false]);
});

Deno.test("GamepadReader ignores an unknown device until its axes have been at rest", () => {
  const reader = new GamepadReader();
  const along = [-1, -1, 0, -1].map((x) =>
    reader.read([pad({ mapping: "", axes: [x, 0] })]).stick.x
  );
  assert.deepEqual(along, [0, 0, 0, -1]);
});
