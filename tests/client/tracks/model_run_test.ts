import assert from "node:assert/strict";
import { measureSpan } from "../../../client/tracks/measuring.ts";
import { MAX_STEPS, runModel } from "../../../client/tracks/model_run.ts";
import { ModelRunSource } from "../../../client/tracks/run_source.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { measureTracks, readTracks } from "../../../shared/tracks/mod.ts";
import { RING, RING_STEP, ringTable } from "../../support/track_files.ts";

const read = (options) => readTracks(new TextEncoder().encode(ringTable()), options);
const near = (found, wanted, what) =>
  assert.ok(Math.abs(found - wanted) < 1e-4 * wanted, `${what}: ${found} is not ${wanted}`);

function run(tracks, choice, frame = 1) {
  const whole = { params: {}, seed: 1, conversion: {}, ...choice };
  return runModel(tracks, measureTracks(tracks).measures, whole, frame, () => {});
}

Deno.test("the page's means are those of the command", async () => {
  const tracks = read({ fps: 25 });
  const { means } = await measureSpan(tracks, 0, tracks.frames - 1, () => {});
  assert.deepEqual(means, measureTracks(tracks).measures);
});

Deno.test("every flat model starts with the animals' measures, in the animals' units", async () => {
  const tracks = read({ fps: 25, scale: 0.1 });
  for (const { info } of MODELS.filter(({ info }) => info.dimensions === 2)) {
    const { agents, series: { values: [first] }, to, cut } = await run(tracks, { model: info.id });
    assert.deepEqual([agents, to, cut], [RING.animals, tracks.times.at(-1), false]);
    near(first.radius, 0.1 * RING.radius, info.id);
    near(first.speed, 0.1 * 25 * RING_STEP, info.id);
    assert.ok(first.milling > 0.99, info.id);
  }
});

Deno.test("the units stay put while a slider moves, and the viewer's own are used", async () => {
  const tracks = read({ fps: 25 });
  const usual = await run(tracks, { model: "vicsek" });
  const faster = await run(tracks, { model: "vicsek", params: { speed: 0.06 } });
  near(faster.means.speed, 2 * usual.means.speed, "twice the speed");
  const own = await run(tracks, { model: "vicsek", conversion: { length: 50, step: 0.01 } });
  near(own.means.speed, (0.03 * 50) / 0.01, "0.03 lengths a step");
});

Deno.test("a run stops at its limit, and its source follows the tracks' time", async () => {
  const step = 1e-5;
  const result = await run(read({ fps: 25 }), { model: "hoik", conversion: { step } }, 25);
  assert.ok(result.cut);
  near(result.to, 1 + MAX_STEPS * step, "its end");
  const source = new ModelRunSource(result);
  assert.deepEqual([0, 1, 9].map((time) => source.positionAt(time)), [0, 0, source.to]);
  const shown = [];
  const reader = source.open(source.positionAt(1.41));
  while (reader.read((position, { prey }) => shown.push([position, prey.count])));
  assert.deepEqual([shown[0], shown.at(-1)], [[40_000, 6], [MAX_STEPS, 6]]);
});
