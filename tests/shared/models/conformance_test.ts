/** What every model has to do, built in or a file, in each of its variants. */
import assert from "node:assert/strict";
import { InputError } from "../../../shared/engine/errors.ts";
import { LAYERS } from "../../../shared/engine/model.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { listBodies } from "../../../shared/engine/state.ts";
import { readFeed } from "../../../shared/engine/feed.ts";
import { Tally } from "../../../shared/engine/tally.ts";
import { setupFor } from "../../../shared/models/setup.ts";
import { NAMED_MODELS } from "../../support/examples.ts";

const hash = (simulation) => hashSnapshot(simulation.snapshot());

function steps(simulation, count) {
  for (let i = 0; i < count; i++) simulation.step();
  return simulation;
}

/** The defaults, and each other option of each choice. */
function variantsOf({ params }) {
  return [
    {},
    ...Object.entries(params).flatMap(([name, spec]) =>
      (spec.options ?? []).filter((option) => option !== spec.default).map((
        option,
      ) => ({
        [name]: option,
      }))
    ),
  ];
}

for (const [title, model] of NAMED_MODELS) {
  const { info } = model;
  const names = info.metrics.map(({ name }) => name);

  for (const variant of variantsOf(info)) {
    const test = (name, check) => Deno.test(`${title} ${JSON.stringify(variant)}: ${name}`, check);
    const paramsWith = (more) => setupFor(model, { params: { ...variant, ...more } }).params;
    const create = (more = {}, seed = 1) => {
      const simulation = model.create(paramsWith(more), seed);
      // A world that takes a feed starts empty, so it is fed all that it has room for.
      const spec = model.feedSpec?.(paramsWith(more));
      const prey = Array.from({ length: spec?.mostPrey }, (_, id) => ({ id }));
      if (spec) simulation.feed(readFeed(spec, { prey }));
      return simulation;
    };

    const assertFinite = (simulation, what) => {
      const tally = new Tally(names);
      simulation.measure(tally);
      for (const [name, column] of Object.entries(simulation.snapshot())) {
        assert.ok(column.every(Number.isFinite), `${name} with ${what}`);
      }
      for (const [name, value] of Object.entries(tally.means())) {
        assert.ok(
          value === null || Number.isFinite(value),
          `${name} with ${what}`,
        );
      }
    };

    test("looking changes nothing", () => {
      const watched = create();
      const tally = new Tally(names);
      for (let i = 0; i < 100; i++) {
        watched.step();
        watched.measure(tally);
        watched.inspect("prey", i % 10);
      }
      assert.equal(hash(watched), hash(steps(create(), 100)));
      assert.notEqual(hash(watched), hash(steps(create({}, 2), 100)));
    });

    test("a world saved in mid-run goes on the same when restored", () => {
      const original = steps(create(), 50);
      const { width, height } = model.space(paramsWith({}));
      original.place("predator", original.claimId(), width / 2, height / 2);
      original.place("obstacle", original.claimId(), width / 3, height / 3);
      const copy = steps(create({}, 9), 3);
      copy.restore(steps(original, 20).snapshot());
      assert.equal(hash(copy), hash(original));
      assert.equal(hash(steps(copy, 100)), hash(steps(original, 100)));
      assert.equal(copy.claimId(), original.claimId());
    });

    test("stays finite with no prey and with one", () => {
      for (const prey of [0, 1]) {
        assertFinite(steps(create({ prey }), 30), `${prey} prey`);
      }
    });

    test("stays finite at both ends of every range", () => {
      let tried = 0;
      for (const [name, spec] of Object.entries(info.params)) {
        for (
          const value of spec.kind === "choice" ? [] : [spec.min, spec.max]
        ) {
          // The largest counts are the benchmarks' business.
          const change = {
            prey: 12,
            [name]: spec.kind === "integer" ? Math.min(value, 300) : value,
          };
          try {
            assertFinite(steps(create(change), 20), `${name}=${value}`);
            tried++;
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
          }
        }
      }
      assert.ok(tried > Object.keys(info.params).length);
    });

    test("pieces enter where they are placed, act, and can be removed", () => {
      for (
        const [kind, layer] of [["predator", "predators"], [
          "obstacle",
          "obstacles",
        ]]
      ) {
        const simulation = steps(create(), 20);
        const untouched = steps(create(), 40);
        const id = simulation.claimId();
        const [x, y] = [simulation.prey.x[0], simulation.prey.y[0]];
        simulation.place(kind, id, x, y);
        const find = () => listBodies(simulation[layer]).find((body) => body.id === id);
        assert.ok(Math.hypot(find().x - x, find().y - y) < 1e-3);
        assert.notDeepEqual(
          listBodies(steps(simulation, 20).prey),
          listBodies(untouched.prey),
        );
        simulation.remove(kind, id);
        assert.equal(find(), undefined);
        assert.ok(simulation.claimId() > id);
      }
    });

    test("a live change takes effect, as if the world had been restored under it", () => {
      const changed = Object.fromEntries(
        Object.entries(info.params).filter(([, spec]) => spec.live && spec.kind === "number")
          .map((
            [name, spec],
          ) => [name, Math.min(spec.max, spec.default * 1.25)]),
      );
      const live = steps(create(), 30);
      live.configure(paramsWith(changed));
      const copy = create(changed);
      copy.restore(live.snapshot());
      assert.equal(hash(steps(live, 30)), hash(steps(copy, 30)));
      assert.notEqual(hash(live), hash(steps(create(), 60)));
    });
  }

  Deno.test(`${title}: its presets are valid, and it has the channels that it declares`, () => {
    for (const preset of Object.keys(info.presets)) {
      setupFor(model, { preset });
    }
    const simulation = model.create(setupFor(model, {}).params, 1);
    for (const layer of LAYERS) {
      for (const { name } of info.channels[layer]) {
        assert.ok(name in simulation[layer].fields, name);
      }
    }
    assert.ok(info.channels.obstacles.some(({ name }) => name === "size"));
  });
}
