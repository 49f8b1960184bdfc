import assert from "node:assert/strict";
import { createSimulation } from "../../../../shared/lab/run.ts";
import { resolveSetup } from "../../../../shared/models/setup.ts";
import { vicsek } from "../../../../shared/models/vicsek/mod.ts";
import { arrowsOf, put, stepped } from "../../../support/flocks.ts";
import { plus, unit } from "../../../support/lists.ts";
import { assertClose } from "../../../support/near.ts";
import { assertBody, ENGINES, inOrder, stage } from "../../engine/kernel/staging.ts";

const model = "vicsek";
const HALF = Math.SQRT1_2;

for (const engine of ENGINES) {
  const test = (name, check) => Deno.test(`vicsek (${engine}): ${name}`, check);
  const after = (params, prey, more) =>
    stepped(stage(engine, { model, params: { noise: 0, ...params }, prey, ...more }), 1);

  test("a step worked by hand, across the edge and under a predator", () => {
    const prey = [{ x: 0.1, y: 3, vx: 1 }, { x: 6, y: 3, vy: 1 }];
    const box = after({}, prey, { predators: [{ x: 0.1, y: 3.8 }] });
    assertBody(inOrder(box.prey)[0], { x: 0.12942, y: 2.99412 });
    assertBody(inOrder(box.predators)[0], { x: 0.14478, y: 3.79551 });
  });

  test("a neighbour counts once in a narrow box, and not at exactly the radius", () => {
    const prey = [{ x: 0.25, y: 0.5, vx: 1 }, { x: 0.75, y: 0.5, vy: 1 }];
    const narrow = after({ width: 1, height: 1, radius: 5 }, prey);
    assertBody(inOrder(narrow.prey)[0], { vx: HALF, vy: HALF });
    assertBody(inOrder(after({ radius: 0.5 }, prey).prey)[0], { vx: 1, vy: 0 });
  });

  test("topological neighbours are at any distance, and a tie goes to the lower index", () => {
    const prey = [{ x: 3, y: 3, vx: 1 }, { x: 5, y: 3, vy: 1 }, { x: 1, y: 3, vy: -1 }];
    const box = after({ neighbours: "topological", k: 1 }, prey);
    assertBody(inOrder(box.prey)[0], { vx: HALF, vy: HALF });
  });

  test("headings that cancel leave each its own, and a speed of 0 keeps them", () => {
    const prey = [{ x: 3, y: 3, vy: 1 }, { x: 3.5, y: 3, vy: -1 }];
    for (const noiseKind of ["angular", "vectorial"]) {
      const box = after({ noiseKind, speed: 0 }, prey);
      inOrder(box.prey).forEach((one, id) => assertBody(one, { ...prey[id], vx: 0 }, 1e-6));
    }
  });

  test("each kind of noise turns an aligned crowd as far as its formula allows", () => {
    const prey = Array.from({ length: 1000 }, (_, i) => ({ x: i % 6, y: i / 200, vx: 1 }));
    for (const [noiseKind, most] of [["angular", 1.5], ["vectorial", Math.asin(1.5 / Math.PI)]]) {
      const box = after({ noiseKind, noise: 3 }, prey);
      const angles = inOrder(box.prey).map(({ vx, vy }) => Math.atan2(vy, vx));
      assertClose([Math.min(...angles), Math.max(...angles)], [-most, most], 0.02, noiseKind);
    }
  });
}

Deno.test("vicsek: without noise the inspector's arrows add up to the next heading", () => {
  for (const neighbours of ["metric", "topological"]) {
    const box = createSimulation({ model, params: { neighbours, noise: 0, catchRadius: 0 } });
    put(box, "predator", 3, 3);
    put(box, "obstacle", 3.5, 3);
    const clear = inOrder(box.prey).filter(({ x, y }) => Math.hypot(x - 3.5, y - 3) > 0.45);
    const arrows = clear.map(({ id }) => arrowsOf(box.inspect("prey", id)));
    for (const rule of ["flight", "avoidance"]) assert.ok(arrows.some((one) => one[rule][0] !== 0));
    const moved = inOrder(stepped(box, 1).prey);
    clear.forEach(({ id }, i) => {
      assertClose([moved[id].vx, moved[id].vy], unit(plus(...Object.values(arrows[i]))), 1e-4);
    });
  }
});

Deno.test("vicsek: the chart's floor is 0.886 over the root of the count", () => {
  const floor = (prey) =>
    vicsek.look(resolveSetup({ model, params: { prey } }).params).baselines.polarization.value;
  assertClose([floor(256), floor(60), floor(0)], [0.055, 0.114, 0], 0.0005);
});
