import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Playback } from "../../../client/render/playback/playback.ts";
import { ReplayPlayer } from "../../../client/replay/player.ts";
import { RecordingSource } from "../../../client/replay/recording_source.ts";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { sampleRecording } from "../../support/recordings.ts";

const recording = openRecording(sampleRecording({ ticks: 420 }));

/** A replay and the playback that it feeds, as a renderer joins them. */
function rig(played = recording) {
  const replay = new ReplayPlayer(new RecordingSource(played));
  const playback = new Playback();
  replay.on("frame", (scene) => playback.push(scene, replay.roster, 0));
  let now = 0;
  const draw = (ms = 16) => {
    playback.show(replay.present(now += ms));
    return playback.pose;
  };
  draw();
  return { replay, playback, draw };
}

const places = ({ count, id, x, y, alpha }) =>
  Array.from({ length: count }, (_, row) => row).filter((row) => !alpha || alpha[row] === 1)
    .map((row) => `${id[row]} ${x[row]} ${y[row]}`);

Deno.test("ReplayPlayer shows the very frame, pieces and scores of a tick after any seeks", async () => {
  const ticks = fc.array(fc.integer({ min: 0, max: 420 }), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.property(ticks, (ticks) => {
      const { replay, playback, draw } = rig();
      for (const tick of ticks) {
        replay.seek(tick);
        const pose = draw();
        const { scene, roster } = new Cursor(recording, tick);
        assert.deepEqual([pose.tick, replay.moment.tick], [tick, tick]);
        const recorded = new Set(places(scene.prey));
        assert.ok(places(pose.prey).filter((place) => recorded.has(place)).length > 85);
        assert.deepEqual([replay.roster.players, replay.roster.pieces], [
          roster.players,
          roster.pieces,
        ]);
        assert.ok(pose.captures.count <= scene.captures.count);
        assert.ok(playback.frames[0].tick <= Math.max(0, tick - 20), "too little for a trail");
      }
    }),
    { seed: 5, numRuns: 25 },
  );
});

Deno.test("ReplayPlayer plays evenly at any speed, and flashes each capture once", () => {
  const captures = recording.marks.filter(({ kind }) => kind === "capture")
    .reduce((sum, { count }) => sum + count, 0);
  assert.ok(captures > 0);
  for (const speed of [0.25, 1, 8]) {
    const { replay, draw } = rig();
    let [ends, flashes] = [0, 0];
    replay.on("end", () => ends++);
    replay.speed.value = speed;
    replay.toggle();
    for (let picture = 1; replay.playing.value; picture++) {
      const pose = draw(20);
      assert.ok(Math.abs(pose.tick - Math.min(420, 1.2 * speed * picture)) < 1e-6);
      flashes += pose.captures.count;
    }
    assert.deepEqual([ends, flashes], [1, captures]);
  }
});

Deno.test("ReplayPlayer plays evenly a model whose steps do not line up with ticks", () => {
  const { replay, draw } = rig(openRecording(sampleRecording({ model: "couzin", ticks: 100 })));
  replay.toggle();
  for (let picture = 1; picture < 100; picture++) {
    assert.ok(Math.abs(draw(10).tick - 0.6 * picture) < 1e-6);
  }
});

Deno.test("ReplayPlayer stands still when paused or held, skips no hidden time, and starts over", () => {
  const { replay, draw } = rig();
  assert.equal(draw(100).tick, 0);
  replay.toggle();
  assert.equal(draw(100).tick, 6);
  replay.held = true;
  assert.equal(draw(100).tick, 6);
  replay.held = false;
  assert.equal(draw(3_600_000).tick, 36);
  replay.seek(Infinity);
  assert.deepEqual([draw().tick, replay.playing.value], [420, false]);
  replay.toggle();
  assert.deepEqual([draw().tick, replay.playing.value], [0, true]);
});
