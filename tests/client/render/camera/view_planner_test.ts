import assert from "node:assert/strict";
import { ViewPlanner } from "../../../../client/render/camera/view_planner.ts";

/** The views named over four seconds at 144 Hz, each with its time. */
function follow(viewAt) {
  const planner = new ViewPlanner();
  const named = [];
  for (let now = 0; now < 4000; now += 1000 / 144) {
    const view = planner.plan(viewAt(now), 80, now);
    if (view !== null) named.push({ ...view, now });
  }
  return named;
}

function covers(outer, inner) {
  return outer.x <= inner.x && outer.x + outer.width >= inner.x + inner.width &&
    outer.y <= inner.y && outer.y + outer.height >= inner.y + inner.height;
}

const at = (x, y) => ({ x, y, width: 1200, height: 800 });

Deno.test("ViewPlanner names a still view once, with a margin", () => {
  const named = follow(() => at(500, 500));
  assert.equal(named.length, 1);
  assert.ok(covers(named[0], { x: 420, y: 420, width: 1360, height: 960 }));
});

Deno.test("ViewPlanner asks 400 ms ahead of a pan, at most ten times a second", () => {
  const viewAt = (now) => at(1.2 * now, -0.5 * now);
  const named = follow(viewAt);
  named.slice(1).forEach(({ now }, index) => assert.ok(now - named[index].now >= 100));
  for (let now = 700; now < 4000; now += 10) {
    assert.ok(covers(named.findLast((view) => view.now <= now - 400), viewAt(now)), `at ${now} ms`);
  }
});

Deno.test("ViewPlanner names where a leap ended, even one made too soon to send", () => {
  const named = follow((now) => now < 20 ? at(0, 0) : at(9000, 9000));
  assert.equal(named.length, 2);
  assert.ok(covers(named[1], at(9000, 9000)) && named[1].width < 1500);
});
