import assert from "node:assert/strict";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { forkRecording } from "../../../shared/recording/fork.ts";
import { recordTracks } from "../../../shared/recording/from_tracks.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { read } from "../../support/tracks.ts";

const rows = Array.from({ length: 400 }, (_, frame) => frame).filter((frame) => frame !== 50)
  .map((frame) => `${frame},prey,a,${5000 + frame},-3,1\n${frame},predator,a,5000,${frame},2`);
const record = (fps) =>
  openRecording(
    recordTracks(read(`frame,kind,id,x,y,z\n${rows.join("\n")}`, { fps }), {
      title: "t",
      createdAt: 0,
    }),
  );

Deno.test("a recording of tracks shows each frame at its time, and nothing in a gap", () => {
  for (const fps of [0.5, 25, 29.97, 60, 240]) {
    const recording = record(fps);
    const { origin } = recording.header.tracks;
    const cursor = new Cursor(recording);
    let [shown, empty] = [0, 0];
    for (let scene = cursor.scene; scene; scene = cursor.next(), shown++) {
      if (scene.prey.count === 0) empty++;
      else {
        const frame = scene.prey.x[0] + origin[0] - 5000;
        assert.ok(Math.abs(frame / fps - scene.time / 60) < 0.01, `${fps}: ${frame}`);
        assert.equal(scene.predators.y[0] + origin[1], frame);
      }
    }
    assert.deepEqual([recording.problem, shown, empty], [null, ...fps > 60 ? [101, 0] : [400, 1]]);
    assert.equal(new Cursor(recording, recording.to).scene.tick, recording.to);
  }
});

Deno.test("a recording of format 3 opens, and says why it is not verified or forked", () => {
  const file = new URL("../../fixtures/recordings/version3.hoik", import.meta.url);
  const recording = openRecording(Deno.readFileSync(file));
  assert.equal(new Cursor(recording, recording.to).scene.prey.count, 3);
  assert.equal(recording.header.tracks.measures.nearestNeighbour, 40);
  assert.match(verifyRecording(recording).why, /imported tracks/);
  assert.throws(() => forkRecording(recording, 0), /cannot be forked: it holds imported tracks/);
});
