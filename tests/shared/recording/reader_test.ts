import assert from "node:assert/strict";
import zlib from "node:zlib";
import * as fc from "fast-check";
import { InputError } from "../../../shared/engine/errors.ts";
import { BitWriter } from "../../../shared/protocol/bits.ts";
import { concat, frameMessage } from "../../../shared/protocol/frame_message.ts";
import { Track } from "../../../shared/protocol/track.ts";
import { crc32 } from "../../../shared/recording/crc32.ts";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { KIND, viewOf, writeRecord } from "../../../shared/recording/format.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { recordsOf, rewrite, sampleRecording } from "../../support/recordings.ts";
import { FULL, seeded } from "../../support/sample.ts";

const BYTES = sampleRecording({ params: { prey: 20 } });
const RECORDS = recordsOf(BYTES);
const RUNS = seeded(50);

function view({ scene, roster }) {
  const rows = ({ count, id, x, y }) =>
    Array.from({ length: count }, (_, row) => `${id[row]} ${x[row]} ${y[row]}`).sort().join();
  const bodies = [scene.prey, scene.predators, scene.obstacles].map(rows);
  return JSON.stringify([scene.tick, bodies, roster.standing(0)]);
}

function play(recording, from = recording.from) {
  const cursor = new Cursor(recording, from);
  const views = [];
  do views.push(view(cursor)); while (cursor.next());
  return views;
}

const WHOLE = play(openRecording(BYTES));

/** The last tick in the reels that end before a place in the file. */
function lastTickBefore(at) {
  const reels = RECORDS.filter(({ kind, end }) => kind === KIND.reel && end <= at).length;
  return REEL_ENDS[reels - 1];
}
const REEL_ENDS = [];
rewrite(BYTES, { reel: ({ tick, hashes }) => REEL_ENDS.push(tick + hashes.length / 8 - 1) });

/** Checks that a file plays everything before the record that holds `at`, and owns up. */
function assertPlaysUpTo(bytes, at, kinds) {
  const to = lastTickBefore(at);
  if (to === undefined) return assert.throws(() => openRecording(bytes), InputError);
  const recording = openRecording(bytes);
  assert.equal(recording.to, to);
  assert.ok(kinds.includes(recording.problem.kind));
  assert.deepEqual(play(recording, to - 5), WHOLE.slice(Math.max(0, to - 5), to + 1));
  assert.ok(recording.marks.every(({ tick }) => tick <= to));
}

Deno.test("crc32 is that of zlib", () => assert.equal(crc32(BYTES), zlib.crc32(BYTES)));

Deno.test("a Cursor that seeks shows what one that played all the way shows", () => {
  const recording = openRecording(BYTES);
  assert.equal(WHOLE.length, 301);
  for (let tick = 0; tick <= 300; tick += FULL || tick % 120 > 115 ? 1 : 4) {
    assert.equal(view(new Cursor(recording, tick)), WHOLE[tick]);
  }
  assert.equal(view(new Cursor(recording, -9)), WHOLE[0]);
  assert.equal(new Cursor(recording, 999).nextTick, null);
  const [[tick, first], ...rest] = recording.messages(250);
  assert.deepEqual([tick, first.type], [240, "sync"]);
  assert.equal(rest.filter(([, message]) => Array.isArray(message)).length, 61);
});

Deno.test("a recording that is cut anywhere plays up to the cut, and says so", async () => {
  const cut = (at) => assertPlaysUpTo(BYTES.subarray(0, at), at, ["truncated"]);
  for (const { end } of RECORDS.slice(0, -1)) [end - 1, end, end + 1].forEach(cut);
  for (let at = 0; at < 30; at++) cut(at);
  await fc.assert(
    fc.asyncProperty(fc.nat(BYTES.length - 1), (at) => Promise.resolve(void cut(at))),
    RUNS,
  );
  assert.equal(
    openRecording(BYTES.subarray(0, BYTES.length - 1500)).problem.message,
    "This recording is truncated: it plays up to 0:04 of 0:05.",
  );
});

Deno.test("a recording with any byte changed plays up to that place, and says so", async () => {
  const flip = (at, mask) =>
    assertPlaysUpTo(BYTES.with(at, BYTES[at] ^ mask), at, ["damaged", "truncated"]);
  for (let at = 0; at < 30; at++) flip(at, 1);
  for (const { end } of RECORDS.slice(0, -1)) for (let n = -1; n < 5; n++) flip(end + n, 0x80);
  const places = [fc.nat(BYTES.length - 1), fc.integer({ min: 1, max: 255 })];
  await fc.assert(
    fc.asyncProperty(...places, (at, mask) => Promise.resolve(void flip(at, mask))),
    RUNS,
  );
});

Deno.test("a change under a sound checksum never makes the reader throw anything else", async () => {
  const places = [fc.nat(RECORDS.length - 2), fc.nat(), fc.integer({ min: 1, max: 255 })];
  const property = fc.asyncProperty(...places, (index, offset, mask) => {
    const { kind, payload, end } = RECORDS[index];
    const at = offset % payload.length;
    const bytes = BYTES.slice();
    const record = writeRecord(kind, payload.with(at, payload[at] ^ mask));
    bytes.set(record, end - record.length);
    try {
      const cursor = new Cursor(openRecording(bytes));
      while (cursor.next());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    return Promise.resolve();
  });
  await fc.assert(property, RUNS);
});

Deno.test("openRecording refuses a foreign file and a newer format", () => {
  const text = new TextEncoder().encode('{"model": "hoik"}');
  assert.throws(() => openRecording(text), { reason: "not_a_recording" });
  assert.throws(() => openRecording(new Uint8Array(0)), /is empty/);
  assert.throws(() => openRecording(BYTES.with(9, 4)), /in format 4.*Upgrade/);
});

Deno.test("openRecording takes no length or count on trust", () => {
  const long = BYTES.slice();
  viewOf(long).setUint32(RECORDS[4].end, 0xffffffff);
  assert.equal(openRecording(long).problem.kind, "damaged");
  const hugeList = writeRecord(KIND.reel, Uint8Array.of(0xdd, 0xff, 0xff, 0xff, 0xff));
  const listed = concat([BYTES.subarray(0, RECORDS[4].end), hugeList]);
  assert.equal(openRecording(listed).problem.kind, "damaged");
  const tiled = rewrite(BYTES, {
    reel: ({ messages }) => messages[0][1].arena?.levels.forEach((level) => level.rows = 1e9),
  });
  assert.throws(() => openRecording(tiled), { reason: "damaged" });
});

Deno.test("a Cursor stops at a frame with more agents than a recording may hold", () => {
  const crowd = (count) => {
    const prey = new Track(2, openRecording(BYTES).arena.channels.prey.length);
    for (let id = 0; id < count; id++) {
      const at = prey.append();
      prey.records[at] = id;
    }
    const out = new BitWriter();
    out.number(0);
    out.bits(1, 1);
    prey.writeKey(out);
    for (const _ of ["predators", "obstacles", "captures"]) out.number(0);
    const frame = frameMessage([{ tick: 0, level: 0, chunks: [out.take()] }]);
    const reel = ({ tick, messages }) => tick === 0 && (messages.at(-1)[1] = frame);
    const { broken, scene } = new Cursor(openRecording(rewrite(BYTES, { reel })));
    return [broken, scene.prey.count];
  };
  assert.deepEqual([crowd(100_000), crowd(100_001)], [[false, 100_000], [true, 0]]);
});

Deno.test("a recording plays though its model is gone, and passes over unknown records", () => {
  const renamed = rewrite(BYTES, {
    header: (header) => Object.assign(header, { engine: 99 }).model.id = "extinct",
    checkpoint: (checkpoint) => checkpoint.setup.model = "extinct",
    reel: ({ commands }) => commands.forEach(({ command }) => command.type = "forgotten"),
  });
  const { end } = recordsOf(renamed)[3];
  const parts = [renamed.subarray(0, end), writeRecord(200, BYTES), renamed.subarray(end)];
  const recording = openRecording(concat(parts));
  assert.deepEqual([recording.header.model.id, recording.problem], ["extinct", null]);
  assert.deepEqual(play(recording), WHOLE);
});

Deno.test("playing and exporting load neither a model nor an arena", async () => {
  const esbuild = await import("esbuild");
  const { metafile } = await esbuild.build({
    entryPoints: ["reader", "cursor", "tables"].map((name) => `shared/recording/${name}.ts`),
    absWorkingDir: `${import.meta.dirname}/../../..`,
    outdir: "unwritten",
    bundle: true,
    metafile: true,
    write: false,
  }).finally(() => esbuild.stop());
  const files = Object.keys(metafile.inputs);
  assert.ok(files.includes("shared/protocol/frame_decoder.ts"));
  assert.deepEqual(files.filter((path) => /^shared\/(models|arena)\//.test(path)), []);
});
