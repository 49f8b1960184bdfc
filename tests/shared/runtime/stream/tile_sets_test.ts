import assert from "node:assert/strict";
import { MODELS } from "../../../../shared/models/registry.ts";
import { TileSets } from "../../../../shared/runtime/stream/tile_sets.ts";
import { FULL } from "../../../support/sample.ts";
import { commander, StreamRig } from "../../../support/stream_rig.ts";

const CAP = 150_000;

/** Attaches a spectator of the whole arena, and asserts that they miss no frame and no prey. */
function watchAll(rig) {
  const reader = rig.attach();
  reader.onFrame = ({ tick, level, prey }) => {
    const { period, grid } = reader.arena.levels[level];
    const { count, id, x, y, z } = rig.arena.simulation.prey;
    assert.ok(tick - (reader.latest ?? tick) <= period && period <= 6, `a gap before tick ${tick}`);
    reader.latest = tick;
    const seen = new Map(prey.map(({ id, at }) => [id, at]));
    assert.equal(seen.size, count);
    for (let row = 0; row < count; row += 7) {
      const truth = [x[row], y[row], z?.[row]];
      assert.ok(seen.get(id[row]).every((at, axis) => Math.abs(at - truth[axis]) <= 0.501 * grid));
    }
  };
  return reader;
}

for (const { info } of MODELS) {
  Deno.test(`the default arena of ${info.id} arrives at full detail, with a frame only after a step`, () => {
    const rig = new StreamRig({}, { model: info.id });
    const reader = watchAll(rig);
    let frames = 0;
    const { onFrame } = reader;
    reader.onFrame = (frame) => {
      assert.equal(frame.level, 0);
      onFrame(frame);
      frames++;
    };
    rig.run(60);
    const seconds = FULL ? 20 : 1;
    frames = 0;
    rig.run(60 * seconds);
    assert.equal(frames, seconds * Math.min(60, info.stepsPerSecond));
    assert.ok(reader.peak <= CAP);
  });
}

Deno.test("8,000 hunted birds all reach early and late spectators, ten times a second, under the cap", () => {
  const rig = new StreamRig({ prey: 8000 }, { model: "murmuration" });
  const { join, place } = commander(rig.arena);
  const readers = [watchAll(rig)];
  let alarmed = 0;
  const ticks = FULL ? 1200 : 240;
  rig.run(ticks, (beat) => {
    const { x, y } = rig.arena.simulation.prey;
    alarmed = Math.max(
      alarmed,
      readers[0].frame?.prey.filter(({ alarm }) => alarm > 0).length ?? 0,
    );
    if (beat === 10) place(join(), "predator", x[0], y[0]);
    if (beat === ticks - 90) readers.push(watchAll(rig));
  });
  for (const reader of readers) {
    assert.ok(reader.peak <= CAP, `${reader.peak} bytes in a second`);
    assert.deepEqual([reader.frame.tick, reader.frame.prey.length], [ticks, 8000]);
  }
  assert.ok(alarmed > 100, "the predator put the stream to the test");
  assert.equal(rig.traffic.skips, 0);
});

Deno.test("a level that one costly spell ruled out is tried again", () => {
  const { space, levels } = new StreamRig({ prey: 1000 }).mirror.roster.arena;
  const selections = new TileSets({ space, levels }, Uint32Array.of(1000));
  const levelNow = () => {
    const selection = selections.choose({ x: 0, y: 0, ...space }, undefined, 0);
    selections.release(selection);
    return selection.level;
  };
  const costly = new Map([[0, { agents: 1000, change: new Uint8Array(6000) }]]);
  for (let frame = 0; frame < 100; frame++) selections.measure(0, costly);
  assert.equal(levelNow(), 1);
  for (let beat = 0; beat < 3600; beat++) selections.forget();
  assert.equal(levelNow(), 0);
});
