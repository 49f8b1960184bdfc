/** Staging and measuring for the models that have the stock predator and obstacle. */
import assert from "node:assert/strict";
import { rowOf } from "../../shared/engine/agents.ts";
import { CAPTURE } from "../../shared/engine/events.ts";
import { listBodies } from "../../shared/engine/state.ts";
import { createSimulation, run } from "../../shared/lab/run.ts";
import { findModel } from "../../shared/models/registry.ts";
import { resolveSetup } from "../../shared/models/setup.ts";
import { assertClose } from "./near.ts";
import { FULL } from "./sample.ts";

export const seedsUpTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A population as objects, in index order. */
export function inOrder(agents) {
  return listBodies(agents).sort((a, b) => a.id - b.id);
}

export function stepped(simulation, count) {
  for (let i = 0; i < count; i++) simulation.step();
  return simulation;
}

export function put(simulation, kind, x, y) {
  const id = simulation.claimId();
  simulation.place(kind, id, x, y);
  return id;
}

/** A world whose prey are the given `[position, velocity]` pairs. */
export function stage(request, bodies) {
  const simulation = createSimulation({
    ...request,
    params: { ...request.params, prey: bodies.length },
  });
  const { x, y, z, vx, vy, vz } = simulation.prey;
  bodies.forEach(([position, velocity], row) => {
    position.forEach((value, axis) => [x, y, z][axis][row] = value);
    velocity.forEach((value, axis) => [vx, vy, vz][axis][row] = value);
  });
  return simulation;
}

/** A population as `{ at, v }` pairs of lists. */
export function bodiesOf({ count, x, y, z, vx, vy, vz }) {
  const take = (columns, row) => columns.filter(Boolean).map((column) => column[row]);
  return Array.from(
    { length: count },
    (_, row) => ({ at: take([x, y, z], row), v: take([vx, vy, vz], row) }),
  );
}

/** An inspection's arrows as lists, by rule. */
export function arrowsOf({ forces }) {
  return Object.fromEntries(forces.map(({ rule, ...arrow }) => [rule, Object.values(arrow)]));
}

/** Each metric's mean over the runs with seeds from 1 to `seeds`. */
export function meanMetrics(request, seeds) {
  const runs = seedsUpTo(seeds).map((seed) => run({ ...request, seed }).metrics);
  return Object.fromEntries(
    Object.keys(runs[0]).map((name) => [name, mean(runs.map((metrics) => metrics[name]))]),
  );
}

export function assertBetween(metrics, name, low, high) {
  assert.ok(
    metrics[name] > low && metrics[name] < high,
    `${name} is ${metrics[name]}: expected ${low} to ${high}`,
  );
}

/** Takes `[value, tolerance]` by the name of a metric. */
export function assertFigures(metrics, figures) {
  for (const [name, [value, tolerance]] of Object.entries(figures)) {
    assertClose(metrics[name], value, tolerance, name);
  }
}

/** Puts a predator on prey 0 and an obstacle on prey 1, and returns the catches of the next minute. */
export function catchesAfterPlacing(request) {
  const { model, params } = resolveSetup(request);
  const { info, space } = findModel(model);
  const { width, height, periodic } = space(params);
  const gap = (a, b, size) => periodic ? Math.min(Math.abs(a - b), size - Math.abs(a - b)) : a - b;
  const simulation = stepped(createSimulation(request), 100);
  const { prey } = simulation;
  const [hunted, [x, y]] = [0, 1].map((id) => [prey.x[rowOf(prey, id)], prey.y[rowOf(prey, id)]]);
  put(simulation, "predator", ...hunted);
  put(simulation, "obstacle", x, y);
  let catches = 0;
  for (let step = 0; step < 60 * info.stepsPerSecond; step++) {
    catches += stepped(simulation, 1).events.countOf(CAPTURE);
    for (let row = 0; row < prey.count; row++) {
      const distance = Math.sqrt(
        gap(prey.x[row], x, width) ** 2 + gap(prey.y[row], y, height) ** 2,
      );
      if (distance > params.obstacleRadius - 1e-9) continue;
      assert.fail(
        `With seed ${request.seed}, prey ${row} is ${distance} from the obstacle's middle`,
      );
    }
  }
  return catches;
}

export function testPlacement(model, params = {}) {
  Deno.test(`${model}: prey stay out of a placed obstacle, and a placed predator catches`, () => {
    const catches = seedsUpTo(FULL ? 8 : 2).map((seed) =>
      catchesAfterPlacing({ model, params, seed })
    );
    assert.ok(catches.filter(Boolean).length > catches.length / 2, `catches: ${catches}`);
  });
}
