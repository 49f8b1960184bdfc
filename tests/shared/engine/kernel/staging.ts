/** Staging for the models that run both in a kernel and in plain TypeScript. */
import assert from "node:assert/strict";
import { createPlain as murmuration } from "../../../../shared/models/murmuration/plain.ts";
import { findModel } from "../../../../shared/models/registry.ts";
import { resolveSetup } from "../../../../shared/models/setup.ts";
import { createPlain as vicsek } from "../../../../shared/models/vicsek/plain.ts";
import { inOrder, put, stepped } from "../../../support/flocks.ts";
import { assertClose } from "../../../support/near.ts";

export const ENGINES = ["kernel", "plain"];

/** A world with these prey, predators and obstacles, each an object with some of its fields. */
export function stage(engine, { model, params, seed, prey = [], predators = [], obstacles = [] }) {
  const setup = resolveSetup({ model, seed, params: { ...params, prey: prey.length } });
  const create = engine === "plain" ? { murmuration, vicsek }[model] : findModel(model).create;
  const simulation = create(setup.params, setup.seed);
  for (const { x, y } of predators) put(simulation, "predator", x, y);
  for (const { x, y } of obstacles) put(simulation, "obstacle", x, y);
  const snapshot = simulation.snapshot();
  const rows = prey.map((one, id) => {
    const rest = { vx: 0, vy: 0, vz: 0, alarm: 0, busy: 0, group: id % setup.params.groups };
    return { id, ...rest, ...one };
  });
  for (const [layer, bodies] of Object.entries({ prey: rows, predators })) {
    bodies.forEach((body, row) => {
      for (const [name, value] of Object.entries(body)) {
        if (`${layer}.${name}` in snapshot) snapshot[`${layer}.${name}`][row] = value;
      }
    });
  }
  simulation.restore(snapshot);
  return simulation;
}

export { inOrder };

/** Asserts the fields that `expected` has. */
export function assertBody(actual, expected, tolerance = 1e-4) {
  for (const [name, value] of Object.entries(expected)) {
    assertClose(actual[name], value, tolerance, `${name} of ${actual.id}`);
  }
}

/** Takes one step in both engines, and holds the kernel to the plain result. Returns the catches. */
export function assertSameStep(staged, tolerance) {
  const [kernel, plain] = ENGINES.map((engine) => stepped(stage(engine, staged), 1));
  const space = findModel(staged.model).space(resolveSetup(staged).params);
  const beside = (value, other, period) =>
    space.periodic ? value - period * Math.round((value - other) / period) : value;
  for (const layer of ["prey", "predators"]) {
    const [ours, theirs] = [inOrder(kernel[layer]), inOrder(plain[layer])];
    assert.equal(ours.length, theirs.length);
    ours.forEach((one, i) => {
      if (one.target !== theirs[i].target) {
        // Rounding may decide between two targets, but only if they are as good as equally near.
        const from = staged.predators[i];
        const [chosen, nearest] = [one, theirs[i]].map(({ target }) => {
          const { x, y, z = 0 } = inOrder(plain.prey)[target - 1];
          const dx = beside(x, from.x, space.width) - from.x;
          return Math.hypot(dx, beside(y, from.y, space.height) - from.y, z - (from.z ?? 0));
        });
        return assertClose(chosen, nearest, 1e-6 * Math.max(space.width, space.height));
      }
      const x = beside(one.x, theirs[i].x, space.width);
      const y = beside(one.y, theirs[i].y, space.height);
      // Putting a body on a rim from near the middle magnifies its rounding.
      const onRim = inOrder(plain.obstacles).some((disc) => {
        const dx = beside(x, disc.x, space.width) - disc.x;
        return Math.hypot(dx, beside(y, disc.y, space.height) - disc.y) < 1.01 * disc.size;
      });
      assertBody({ ...one, x, y }, theirs[i], onRim ? 30 * tolerance : tolerance);
    });
  }
  assert.equal(kernel.events.count, plain.events.count);
  return kernel.events.count;
}
