import assert from "node:assert/strict";
import { listBodies } from "../../../../shared/engine/state.ts";
import { Tally } from "../../../../shared/engine/tally.ts";
import { createSimulation, run } from "../../../../shared/lab/run.ts";
import { resolveSetup } from "../../../../shared/models/setup.ts";
import { totalNoise } from "../../../../shared/models/yard/params.ts";
import { arrowsOf, bodiesOf, put, stage, stepped } from "../../../support/flocks.ts";
import { minus, norm, plus, seenFrom, times, unit } from "../../../support/lists.ts";
import { assertClose } from "../../../support/near.ts";

const staged = (bodies, params = {}) =>
  stage({ model: "yard", preset: "single", params: { noise: 0, ...params } }, bodies);
const paramsWith = (params) => resolveSetup({ model: "yard", params }).params;

Deno.test("yard: the worked step", () => {
  const yard = staged([[[42, 30], [1, 0]], [[42, 30.4], [0, 1]]]);
  put(yard, "predator", 42, 27);
  const heading = [0.37139, 0.92848];
  assertClose(unit(plus(...Object.values(arrowsOf(yard.inspect("prey", 0))))), heading, 1e-4);
  const [{ at, v }] = bodiesOf(stepped(yard, 1).prey);
  assertClose([...at, ...unit(v)], [42.01099, 29.92773, ...heading], 1e-4);
});

for (const neighbours of ["metric", "topological"]) {
  Deno.test(`yard: a step with ${neighbours} neighbours is that of testing all pairs`, () => {
    const params = {
      prey: 121,
      flocks: 3,
      neighbours,
      noise: 0,
      houseRadius: 0,
      peerPairs: 1000,
      bodyRadius: 0.5,
    };
    const yard = stepped(createSimulation({ model: "yard", params }), 150);
    const [hens, homes] = [bodiesOf(yard.prey), bodiesOf(yard.obstacles)];
    const moved = hens.map(({ at }, row) => {
      const all = seenFrom(at, hens);
      const flock = all.filter((other) => other.row % 3 === row % 3).sort((a, b) => a.d - b.d);
      const followed = neighbours === "metric" ? flock.filter(({ d }) => d < 4) : flock.slice(0, 8);
      const peer = all[row ^ 1];
      const home = minus(homes[row % 3].at, at);
      const heading = unit(plus(
        ...followed.map(({ v }) => unit(v)),
        peer ? times(0.76, plus(unit(peer.v), times(0.5, unit(peer.to)))) : [0, 0],
        times(0.6 * Math.max(0, Math.min(1, (norm(home) - 10) / 4)), unit(home)),
      ));
      const load = 25 * (1 + 0.5 * yard.prey.fields.bias[row]);
      return { at: plus(at, times(0.05 * (0.6 + 3.4 * load / (load + 25)), heading)) };
    });
    const after = bodiesOf(stepped(yard, 1).prey);
    let shoved = 0;
    moved.forEach(({ at }, row) => {
      const touching = seenFrom(at, moved).filter(({ d }) => d > 0 && d < 1);
      const place = plus(at, ...touching.map(({ to, d }) => times((d - 1) / 2, unit(to))));
      const blocked = place.some((value) => Math.abs(value - 40) > 39.5) ||
        seenFrom(place, homes).some(({ d }) => d < 0.5);
      if (blocked) return;
      shoved += touching.length;
      assertClose(after[row].at, place);
    });
    assert.ok(shoved > 10);
  });
}

Deno.test("yard: of two chickens in one place, the lower index is pushed to +x", () => {
  const yard = stepped(staged([[[38, 30], [0, 1]], [[38, 30], [0, 1]]]), 1);
  assertClose([...yard.prey.x], [38.3, 37.7]);
});

Deno.test("yard: the fence and the house turn a chicken back, a body's radius away", () => {
  const yard = staged([[[0.31, 5], [-1, 0]], [[34.31, 30], [-1, 0]]], { homePull: 0 });
  assertClose(bodiesOf(stepped(yard, 1).prey).flatMap(({ at, v }) => [at[0], v[0]]), [
    0.32,
    0.6,
    34.3,
    0.6,
  ]);
});

Deno.test("yard: houses are fixed obstacles that stay, and follow their own radius", () => {
  const yard = createSimulation({ model: "yard" });
  put(yard, "obstacle", 40, 40);
  for (const { id } of listBodies(yard.obstacles).filter(({ fixed }) => fixed)) {
    yard.remove("obstacle", id);
  }
  yard.configure(paramsWith({ houseRadius: 6, obstacleRadius: 1 }));
  assert.deepEqual(
    listBodies(yard.obstacles).map((
      { x, y, size, fixed },
    ) => [Math.round(x), Math.round(y), size, fixed]),
    [[54, 54, 6, 1], [26, 54, 6, 1], [26, 26, 6, 1], [54, 26, 6, 1], [40, 40, 1, 0]],
  );
});

Deno.test("yard: pressure and unsteady load add to the noise, up to a full turn", () => {
  const cases = [{ pressure: 20 }, { pressure: 40 }, { cv: 4 }, { pressure: 100, noise: 3 }];
  assertClose(
    cases.map((params) => totalNoise(paramsWith(params))),
    [3.643, 4.5, 1.5, 2 * Math.PI],
    1e-3,
  );
});

Deno.test("yard: vectorial noise turns a pair by at most the arcsine of its amplitude", () => {
  const turns = Array.from({ length: 300 }, (_, seed) => {
    const params = { noise: Math.PI, noiseKind: "vectorial" };
    const yard = stage({ model: "yard", preset: "single", params, seed }, [[[38, 30], [1, 0]], [[
      38,
      32,
    ], [1, 0]]]);
    return unit(bodiesOf(stepped(yard, 1).prey)[0].v)[1];
  });
  assertClose([Math.min(...turns), Math.max(...turns)], [-0.5, 0.5], 0.01);
});

Deno.test("yard: order is weighted by speed, and the inspector gives the chicken's own flock's", () => {
  const yard = staged([[[5, 5], [3, 0]], [[9, 9], [0, 2]], [[5, 9], [-1, 0]]], { flocks: 2 });
  const tally = new Tally(["polarization", "flockPolarization"]);
  yard.measure(tally);
  assertClose(Object.values(tally.means()), [Math.hypot(2, 2) / 6, 0.75]);
  assert.match(yard.inspect("prey", 2).notes[0], /flock has a polarization of 0\.50.* yard 0\.47/);
  assert.match(yard.inspect("prey", 1).notes[0], /flock has a polarization of 1\.00/);
  assert.deepEqual([...yard.prey.fields.group], [0, 1, 0]);
});

Deno.test("yard: empty flocks are left out, and with no chickens every metric is 0", () => {
  const metrics = (prey) => run({ model: "yard", params: { prey }, steps: 2 }).metrics;
  assertClose(metrics(2).flockPolarization, 1);
  assert.deepEqual(Object.values(metrics(0)), [0, 0, 0]);
});
