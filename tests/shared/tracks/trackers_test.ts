import assert from "node:assert/strict";
import { measureTracks, readTracks } from "../../../shared/tracks/mod.ts";
import {
  deepLabCut,
  DETECTIONS,
  TRACKER_FILES,
  trackMate,
  trex,
  upTo,
} from "../../support/tracker_files.ts";
import { ANIMALS, encode, long, place, read, wide } from "../../support/tracks.ts";

function summary(tracks) {
  const { animals, measures: { speed, nearestNeighbour } } = measureTracks(tracks);
  return [animals, ...[speed, nearestNeighbour].map((value) => value && +value.toFixed(2))];
}

const rows = (count, row) => `${upTo(count).flatMap(row).join("\n")}\n`;

Deno.test("each tracker's own layout gives the same animals", () => {
  for (const [name, text] of Object.entries(TRACKER_FILES)) {
    const tracks = read(text);
    assert.deepEqual([name, tracks.dimensions, ...summary(tracks)], [name, 2, 3, 5, 40]);
    assert.doesNotMatch(tracks.notes.join(), /--missing|--time/, name);
  }
  for (const [name, text] of Object.entries(DETECTIONS)) {
    assert.deepEqual([name, ...summary(read(text)).slice(1)], [name, null, 40]);
  }
});

Deno.test("DeepLabCut's levels are found with its columns moved, or its first one gone", () => {
  const cells = TRACKER_FILES["DeepLabCut, with unique body parts and gaps of -1"].trim()
    .split("\n").map((line) => line.split(","));
  const changes = [
    (row) => [row.slice(1), row[0]],
    (row) => row.with(0, ""),
    (row) => row.slice(1),
  ];
  changes.push((row) => row.toReversed(), (row) => row.with(1, row[4]).with(4, row[1]));
  for (const change of changes) {
    assert.deepEqual(summary(read(`${cells.map(change).join("\n")}\n`)), [3, 5, 40]);
  }
});

Deno.test("a world that wraps needs as many sides as the tracks have axes", () => {
  const solid = long("frame,id,x,y,z", (f, a, at) => [f, a, at, 7]);
  assert.throws(() => read(solid, { wrap: { width: 500, height: 500 } }), /needs a depth/);
  assert.throws(() => read(solid, { wrap: { width: 5, height: 5, depth: -1 } }), /wrap's depth/);
});

Deno.test("MOT's ignored rows can be kept, and one of its classes chosen", () => {
  const truth = TRACKER_FILES["MOT ground truth, with boxes to ignore"];
  assert.equal(read(truth, { likelihood: 0 }).animals.length, 4);
  const classes = truth.replaceAll(",0,7,1", ",1,7,1");
  assert.match(read(classes).notes.join(), /classes 7, 1 .*--where 8=7/);
  assert.deepEqual(summary(read(classes, { where: { 8: "1" } })), [3, 5, 40]);
});

Deno.test("short tracks with scattered ids are not taken for a wide table", () => {
  const id = (f, a) => Math.floor((3 * Math.floor(f / 10) + a) ** 1.5) + 1;
  const tails = [[], [20, 10], [20, 10, 0.9, -1, -1, -1]];
  for (const tail of tails) {
    const cells = upTo(300).flatMap((f) => ANIMALS.map((a) => [f, id(f, a), place(f, a), ...tail]));
    for (const order of [cells, cells.toSorted((a, b) => a[1] - b[1])]) {
      assert.deepEqual(summary(read(`${order.join("\n")}\n`)), [90, 5, 40]);
    }
  }
});

Deno.test("rounded times do not bias speeds, and uneven ones are kept", () => {
  for (const fps of [30, 60, 150]) {
    const text = (animal) => trex(animal, fps, upTo(300));
    const tracks = readTracks(
      ANIMALS.map((a) => ({ name: `v_id${a}.csv`, bytes: encode(text(a)) })),
    );
    const [animals, speed, distance] = summary(tracks);
    assert.deepEqual([animals, Math.round(speed / 5), distance], [3, fps, 40]);
  }
  const timed = (time) => read(`time,x,y\n${rows(40, (f) => `${time(f).toFixed(2)},${f},0`)}`);
  for (const fps of [60, 80]) {
    const tracks = timed((f) => f / fps);
    assert.deepEqual([Math.round(summary(tracks)[1]), tracks.notes.join().includes("skipped")], [
      fps,
      false,
    ]);
  }
  const lossy = timed((f) => (f + Math.floor(f / 6)) / 50);
  assert.deepEqual([lossy.vx[6], Math.round(summary(lossy)[1])], [NaN, 50]);
  const slowed = timed((f) => (4 * f + Math.max(0, f - 20)) / 100);
  assert.deepEqual([slowed.vx[5], slowed.vx[35]].map(Math.round), [25, 20]);
  assert.equal(timed((f) => (f + +(f >= 20)) / 100).vx[20], NaN);
});

Deno.test("TrackMate's units are read from below its three rows of names", () => {
  const tracks = read(trackMate(["micron", "sec"], (f) => `${2 * f}.0`));
  assert.deepEqual([tracks.lengthUnit, tracks.timeUnit, tracks.notes], ["µm", "s", []]);
  assert.deepEqual(summary(tracks), [3, 2.5, 40]);
});

Deno.test("a mark on the arena does not stand for the animal", () => {
  const text = deepLabCut(
    null,
    ["center", "corner", "nose"],
    (f) => [200 + f % 2, 200, 1, 9, 9 + f % 2, 1, place(f, 0), f === 3 ? 0.1 : 0.9],
  );
  assert.deepEqual(summary(read(text)), [1, 5, null]);
  assert.equal(summary(read(text, { part: "corner" }))[1], 1);
  const eyes = deepLabCut(null, ["fish_L_eye", "fish_R_eye"], (f) => [f, 1, 1, f, 2, 1]);
  assert.equal(read(eyes).animals.length, 1);
});

Deno.test("one false find does not cost SLEAP's only animal its speed", () => {
  const body = rows(300, (f) => `,${f},0.9,${place(f, 0)}`);
  const tracks = read(`track,frame_idx,instance.score,head.x,head.y\n${body},7,0.1,3,3\n`);
  assert.deepEqual(summary(tracks), [1, 5, null]);
});

Deno.test("what does not follow an animal is not taken to", () => {
  const slots = wide(`frame_idx,${ANIMALS.map((a) => `inst${a}.nose.x,inst${a}.nose.y`)}`);
  assert.throws(() => read(slots), /need not follow an animal/);
  assert.deepEqual(summary(read(slots, { columns: { x: "2,4,...", y: "3,5,..." } })), [3, 5, 40]);
  const areas = long("Area,X,Y,Slice", (f, a, at) => [50 + (a + f) % 3, at, f]);
  assert.throws(() => read(areas), /tells animals apart/);
  const videos = ["a_id0.csv", "b_id0.csv"].map((name) => ({ name, bytes: encode(trex(0, 25)) }));
  assert.throws(() => readTracks(videos), /several videos, such as "a" and "b"/);
});
