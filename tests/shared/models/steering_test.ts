/** What steering must do in every model. */
import assert from "node:assert/strict";
import { rowOf } from "../../../shared/engine/agents.ts";
import { Body } from "../../../shared/engine/body.ts";
import { offsetTo } from "../../../shared/engine/flocking/geometry.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { DASH_FACTOR } from "../../../shared/engine/steering.ts";
import { Vector } from "../../../shared/engine/vector.ts";
import { setupFor } from "../../../shared/models/setup.ts";
import { NAMED_MODELS } from "../../support/examples.ts";

const WORLDS = [
  // Large enough that no creature meets a wall.
  ...[...NAMED_MODELS.keys()].map((
    id,
  ) => [id, id === "murmuration" ? { width: 1000, height: 1000 } : {}]),
  ["hoik", { update: "synchronous" }],
  ["hoik", { predation: "atomic" }],
];

function open(id, changes) {
  const model = NAMED_MODELS.get(id);
  const none = ["predators", "obstacles", "falconEvery", "houseRadius", "minPredators"]
    .filter((name) => name in model.info.params).map((name) => [name, 0]);
  const { params } = setupFor(model, {
    params: { ...Object.fromEntries(none), ...changes },
  });
  return { world: model.create(params, 5), space: model.space(params) };
}

/** Takes a step, and returns a creature's travel in it and its heading after it. */
function watch({ world, space }, layer, id) {
  const { position } = new Body().load(world[layer], rowOf(world[layer], id));
  world.step();
  const row = rowOf(world[layer], id);
  const { velocity: heading } = new Body().load(world[layer], row);
  heading.normalise();
  return { travel: offsetTo(new Vector(), space, position, world[layer], row).length, heading };
}

for (const [model, changes] of WORLDS) {
  const title = `${model} ${Object.values(changes)}`.trim();

  for (const [kind, layer] of [["predator", "predators"], ["prey", "prey"]]) {
    Deno.test(`${title}: a steered ${kind} turns about, within its speed and turning`, () => {
      const stage = open(model, { ...changes, prey: kind === "prey" ? 20 : 0 });
      const { world, space } = stage;
      const id = kind === "prey" ? 3 : world.claimId();
      if (kind === "predator") world.place(kind, id, space.width / 2, space.height / 2);
      else {
        const row = rowOf(world.prey, id);
        [world.prey.x[row], world.prey.y[row]] = [space.width / 2, space.height / 2];
      }
      const { speed, turn } = world.handling()[kind];
      world.steer(kind, id, 1, 0);
      let last = watch(stage, layer, id);
      for (const [dx, dy, dash] of [[1e300, 0, false], [-1e-300, 0, false], [0, 5, true]]) {
        world.steer(kind, id, dx, dy, 0, dash);
        for (let step = 0; step < Math.PI / turn + 3; step++) {
          const now = watch(stage, layer, id);
          // As in its source, `escape` adds half the acceleration to the move.
          const most = speed *
            ((dash ? DASH_FACTOR : 1) + (model === "escape" ? Math.tan(turn) / 2 : 0));
          assert.ok(
            now.travel <= 1.001 * most,
            `${now.travel} of ${speed}`,
          );
          assert.ok(now.heading.dot(last.heading) >= Math.cos(1.01 * turn) - 1e-6);
          last = now;
        }
        assert.ok(last.heading.x * Math.sign(dx) + last.heading.y * Math.sign(dy) > 0.99);
        assert.ok(last.travel > 0.99 * speed * (dash ? DASH_FACTOR : 1));
      }
    });
  }

  Deno.test(`${title}: steering that is let go, not finite or of nobody leaves the hash alone`, () => {
    const hashAfter = (steer) => {
      const { world, space } = open(model, { ...changes, prey: 30 });
      const id = world.claimId();
      world.place("predator", id, space.width / 2, space.height / 2);
      steer(world, id);
      for (let step = 0; step < 30; step++) world.step();
      return hashSnapshot(world.snapshot());
    };
    const plain = hashAfter(() => {});
    assert.notEqual(hashAfter((world, id) => world.steer("predator", id, -1, 1)), plain);
    assert.notEqual(hashAfter((world) => world.steer("prey", 3, -1, 1)), plain);
    assert.equal(
      hashAfter((world, id) => {
        world.steer("prey", 3, 1, 0);
        world.steer("prey", 3, 0, 0);
        world.steer("predator", id, NaN, 1);
        world.steer("predator", id, 1, Infinity);
        world.steer("predator", id + 9, 1, 0);
      }),
      plain,
    );
  });
}

Deno.test("in 3-D a steered creature climbs", () => {
  for (const [name] of [...NAMED_MODELS].filter(([, { info }]) => info.dimensions === 3)) {
    const stage = open(name, { prey: 10 });
    stage.world.steer("prey", 3, 0, 0, 1);
    const steps = Math.ceil(Math.PI / stage.world.handling().prey.turn);
    const headings = Array.from({ length: steps }, () => watch(stage, "prey", 3).heading.z);
    assert.ok(headings.at(-1) > 0.99, name);
  }
});

for (const model of NAMED_MODELS.keys()) {
  Deno.test(`${model}: the flock answers to a steered prey`, () => {
    const [plain, steered] = [0, 1].map((dx) => {
      const { world } = open(model, { prey: 60 });
      for (let id = 0; id < 10; id++) world.steer("prey", id, dx, 0);
      for (let step = 0; step < 100; step++) world.step();
      const { count, id, x } = world.prey;
      return [...x.subarray(0, count)].filter((_, row) => id[row] >= 10).sort();
    });
    assert.notDeepEqual(steered, plain);
  });

  Deno.test(`${model}: steered at an edge, a creature wraps or stays, and never leaves`, () => {
    for (const [kind, layer] of [["predator", "predators"], ["prey", "prey"]]) {
      const { world, space } = open(model, { prey: kind === "prey" ? 4 : 0 });
      const id = kind === "prey" ? 3 : world.claimId();
      if (kind === "predator") world.place(kind, id, space.width / 10, space.height / 3);
      const { speed, turn } = world.handling()[kind];
      world.steer(kind, id, -1, 0);
      const path = [];
      while (path.length < space.width / speed + 2 * Math.PI / turn) {
        world.step();
        // A hoik with nothing to eat may starve on the way.
        if (rowOf(world[layer], id) < 0) break;
        path.push(world[layer].x[rowOf(world[layer], id)]);
      }
      const wrapped = path.some((x, at) => x - path[at - 1] > space.width / 2);
      assert.equal(wrapped, space.periodic, kind);
      assert.ok(path.every((x) => x >= 0 && x <= space.width), kind);
    }
  });
}

Deno.test("a steered hoik that has fed past its notch is slow", () => {
  const stage = open("hoik", { prey: 0, starveChance: 0 });
  const { world } = stage;
  const id = world.claimId();
  world.place("predator", id, 700, 500);
  world.steer("predator", id, 1, 0);
  const { speed, slowSpeed, slowSize } = world.handling().predator;
  const pace = () => (watch(stage, "predators", id), watch(stage, "predators", id).travel);
  assert.ok(Math.abs(pace() - speed) < 0.01);
  world.predators.fields.size[0] = slowSize + 5;
  assert.ok(Math.abs(pace() - slowSpeed) < 0.01 && slowSpeed < speed);
});
