/** The compiled code against the interpreter, which is the language's definition. */
import assert from "node:assert/strict";
import { hashSnapshot } from "../../../../shared/engine/snapshot.ts";
import { restoreStored, storeSnapshot } from "../../../../shared/engine/stored_snapshot.ts";
import { nonFiniteColumn } from "../../../../shared/engine/state_rules.ts";
import { Tally } from "../../../../shared/engine/tally.ts";
import { compileModel, SourceError } from "../../../../shared/models/language/mod.ts";
import { PlainBackend } from "../../../../shared/models/language/world/plain_backend.ts";
import { setupFor } from "../../../../shared/models/setup.ts";
import { EXAMPLES } from "../../../support/examples.ts";
import { FULL } from "../../../support/sample.ts";
import { generateModel } from "./generator.ts";

/** Steps both, with pieces placed and creatures steered, and requires the same bits throughout. */
function compare(source, params, steps) {
  const models = [compileModel(source), compileModel(source, (layout) => new PlainBackend(layout))];
  const setup = setupFor(models[0], { params });
  const { width, height } = models[0].space(setup.params);
  const worlds = models.map((model) => model.create(setup.params, 7));
  for (let step = 0; step <= steps; step++) {
    const [compiled, plain] = worlds.map((world) => {
      const tally = new Tally(models[0].info.metrics.map(({ name }) => name));
      world.measure(tally);
      return { hash: hashSnapshot(world.snapshot()), metrics: tally.means() };
    });
    assert.deepEqual(compiled, plain, `They part at step ${step} of:\n${source}`);
    assert.equal(nonFiniteColumn(worlds[0].snapshot()), undefined, source);
    assert.ok(Object.values(compiled.metrics).every(Number.isFinite), source);
    for (const world of worlds) {
      if (step === 2) {
        const id = world.claimId();
        world.place("predator", id, width / 2, height / 2);
        world.place("obstacle", world.claimId(), 0, height / 3);
        world.steer("predator", id, 1, 1, 1, true);
        world.steer("prey", 0, -1, 0);
      }
      world.step();
    }
  }
  return { model: models[0], params: setup.params, world: worlds[0] };
}

for (const [name, source] of Object.entries(EXAMPLES)) {
  Deno.test(`${name} gives the interpreter's bits`, () => {
    compare(source, { predators: 3, obstacles: 2 }, FULL ? 60 : 6);
  });
}

Deno.test("the k nearest give the interpreter's bits in a wide, thin flock", () => {
  const params = { neighbours: "topological", k: 32, prey: 150, width: 60, height: 3, speed: 0.5 };
  compare(EXAMPLES["vicsek.flock"], params, 8);
});

Deno.test("a position that works out as minus zero is restored with the same hash", () => {
  const source = "prey({ speed: 0, start: (me) => { me.position = vector(0, 0); } });";
  const { model, params, world } = compare(source, { prey: 2 }, -1);
  const copy = model.create(params, 8);
  copy.restore(world.snapshot());
  assert.equal(hashSnapshot(copy.snapshot()), hashSnapshot(world.snapshot()));
});

Deno.test("generated programs give the interpreter's bits, and states that can be restored", () => {
  const count = FULL ? 1500 : 80;
  let refused = 0;
  for (let seed = 1; seed <= count; seed++) {
    const source = generateModel(seed);
    try {
      const { model, params, world } = compare(source, {}, 5);
      const copy = model.create(params, 8);
      restoreStored(copy, storeSnapshot(world.snapshot()), 1000);
      assert.equal(hashSnapshot(copy.snapshot()), hashSnapshot(world.snapshot()), source);
      for (const kind of ["prey", "predator"]) {
        const { count, id } = kind === "prey" ? world.prey : world.predators;
        if (count > 0) {
          assert.doesNotMatch(JSON.stringify(world.inspect(kind, id[0])), /null/, source);
        }
      }
    } catch (error) {
      if (!(error instanceof SourceError && /at most|more than/.test(error.message))) {
        throw new Error(`Seed ${seed}:\n${source}`, { cause: error });
      }
      refused++;
    }
  }
  assert.ok(refused < count / 10, `${refused} were past a limit`);
});
