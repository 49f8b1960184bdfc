import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../../shared/engine/errors.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { nonFiniteColumn } from "../../../shared/engine/state_rules.ts";
import { storeSnapshot } from "../../../shared/engine/stored_snapshot.ts";
import { Tally } from "../../../shared/engine/tally.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { worldOf } from "../../../shared/scenario/scenario.ts";
import { seeded } from "../../support/sample.ts";

/** Each model, and each other way of stepping that one has. */
const WORLDS = [
  ...MODELS.map(({ info }) => [info.id, {}]),
  ["hoik", { update: "synchronous", predation: "atomic" }],
  ["escape", { variant: "described", boundary: "open" }],
  ["vicsek", { neighbours: "topological" }],
];
const ODD = [NaN, Infinity, -Infinity, -1, 0, 1, 2, 0.5, 7.001, 1e-320, 1e-30, 99, 1e6, -1e6];
const HUGE = [2 ** 30, 2 ** 31, 2 ** 32, 1e12, -1e12, 2 ** 53, 1e30, 1e300];

/** A world with a predator and an obstacle of a player's, some steps into its run. */
function played(model, setup, steps) {
  const world = worldOf(setup);
  const { width, height } = model.space(setup.params);
  world.place("predator", world.claimId(), width / 2, height / 2);
  world.place("obstacle", world.claimId(), width / 3, height / 3);
  for (let step = 0; step < steps; step++) world.step();
  return world;
}

function assertSound({ info }, world) {
  const tally = new Tally(info.metrics.map(({ name }) => name));
  world.place("predator", world.claimId(), 1, 1);
  for (let step = 0; step < 4; step++) {
    world.step();
    world.measure(tally);
    assert.equal(nonFiniteColumn(world.snapshot()), undefined);
  }
  assert.deepEqual(Object.entries(tally.means()).filter(([, mean]) => !isFinite(mean)), []);
  const { prey, predators, obstacles } = world;
  const idsOf = ({ id, count }) => [...id.subarray(0, count)];
  for (const ids of [idsOf(prey), [...idsOf(predators), ...idsOf(obstacles), world.claimId()]]) {
    assert.ok(ids.every(Number.isSafeInteger) && new Set(ids).size === ids.length, `${ids}`);
  }
  assert.ok(Number.isSafeInteger(world.steps));
  if (prey.count > 0) world.inspect("prey", prey.id[0]);
  if (predators.count > 0) world.inspect("predator", predators.id[0]);
}

for (const [id, params] of WORLDS) {
  const model = MODELS.find(({ info }) => info.id === id);
  const label = `${id} ${Object.values(params).join(" ")}`.trim();

  Deno.test(`${label}: a corrupt column is refused by name, or leaves the world sound`, async () => {
    const setup = resolveSetup({ model: id, params: { ...params, prey: 12 } });
    const good = played(model, setup, 5).snapshot();
    const attempt = (name, changes) => {
      let world;
      try {
        world = worldOf({ ...setup, state: storeSnapshot({ ...good, ...changes }) });
      } catch (error) {
        assert.equal(error.reason, "invalid_state", error.stack);
        return assert.ok(error.message.includes(`"${name}"`), `${name}: ${error.message}`);
      }
      assert.equal(nonFiniteColumn(changes), undefined);
      assertSound(model, world);
    };
    const value = fc.oneof(fc.constantFrom(...ODD, ...HUGE), fc.double(), fc.integer());
    for (const [name, column] of Object.entries(good)) {
      const corrupt = (bad, row, everywhere) => {
        const changed = Float64Array.from(column);
        if (everywhere) changed.fill(bad);
        else changed[row % column.length] = bad;
        attempt(name, { [name]: changed });
      };
      const examples = [...ODD, ...HUGE].map((bad, n) => [bad, n, false]);
      const { seed, numRuns } = seeded(6);
      await fc.assert(
        fc.property(value, fc.nat(), fc.boolean(), (...drawn) => void corrupt(...drawn)),
        { seed, examples, numRuns: examples.length + numRuns, endOnFailure: true },
      );
      corrupt(0, 0, true);
      attempt(name, { [name]: column.slice(1) });
      attempt(name, { [name]: Float64Array.of(...column, 1) });
    }
    for (const rows of [0, 1, 11, 13, 200]) {
      const prey = Object.entries(good).filter(([name]) => name.startsWith("prey.")).map((
        [name, column],
      ) => [
        name,
        Float64Array.from(
          { length: rows },
          (_, n) => name === "prey.id" ? n : column[n % column.length],
        ),
      ]);
      attempt("prey.id", Object.fromEntries(prey));
    }
  });
}

for (const model of MODELS) {
  const { id, presets } = model.info;
  const accepts = (setup, steps) => {
    const reached = played(model, setup, steps).snapshot();
    const again = worldOf({ ...setup, state: storeSnapshot(reached) });
    assert.equal(hashSnapshot(again.snapshot()), hashSnapshot(reached));
  };

  Deno.test(`${id}: a state that a run reaches is accepted, in presets and at extremes`, async () => {
    for (const preset of [undefined, ...Object.keys(presets)]) {
      accepts(resolveSetup({ model: id, preset, params: { prey: 20 } }), 200);
    }
    const extremes = Object.entries(model.info.params).filter(([name]) => name !== "prey")
      .flatMap(([name, { options, min, max }]) =>
        (options ?? [min, max]).map((end) => [name, end])
      );
    await fc.assert(
      fc.property(fc.array(fc.constantFrom(...extremes), { maxLength: 8 }), (chosen) => {
        let setup;
        try {
          setup = resolveSetup({ model: id, params: { ...Object.fromEntries(chosen), prey: 12 } });
        } catch (error) {
          fc.pre(!(error instanceof InputError));
          throw error;
        }
        fc.pre(model.load(setup.params).agents < 500);
        accepts(setup, 30);
      }),
      seeded(25),
    );
  });
}

Deno.test("a refusal says what the column holds, and what it should", () => {
  const setup = resolveSetup({});
  const state = storeSnapshot({
    ...worldOf(setup).snapshot(),
    nextPieceId: Float64Array.of(7.001),
  });
  assert.throws(() => worldOf({ ...setup, state }), {
    message: 'The saved state does not fit this world: "nextPieceId" holds 7.001, where a whole ' +
      "number from 1 to 1073741824 is expected.",
  });
});
