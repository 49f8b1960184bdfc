import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { restoreArena } from "../../../shared/arena/scenarios.ts";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { forkHistory, forkRecording } from "../../../shared/recording/fork.ts";
import { metricsCsv } from "../../../shared/recording/metrics_table.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { trajectoriesCsv } from "../../../shared/recording/trajectories_table.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { writeRecording } from "../../../shared/recording/writer.ts";
import { AWKWARD, EDITS, playEdits, SMALL } from "../../support/model_files.ts";
import { LABEL, rewrite, sampleRecording } from "../../support/recordings.ts";
import { FULL } from "../../support/sample.ts";

const GAP = 31;
const SOURCES = Object.values(EDITS);
const { history, hashes } = playEdits(SOURCES, { gap: GAP });
const BYTES = writeRecording(history, LABEL);
const recording = openRecording(BYTES);
const cells = (table) => [...table].join("").trimEnd().split(/\r?\n/).map((row) => row.split(","));

Deno.test("a recording holds each text of a model file, and verifies through every edit", () => {
  assert.equal(recording.problem, null);
  assert.deepEqual(verifyRecording(recording), { result: "equal", hash: hashes.at(-1) });
  assert.deepEqual(recording.edits, SOURCES.map((_, index) => GAP * (index + 1) + 1));
  [SMALL, ...SOURCES].forEach((source, index) => {
    assert.equal(recording.fileAt(GAP * index + 1).source, source);
    assert.equal(recording.fileAt(GAP * (index + 1)).source, source);
  });
});

Deno.test("seeking in an edited recording shows what playing it from the start does", () => {
  const view = (
    { scene: { tick, prey }, roster },
  ) => [tick, roster.file.source, roster.arena.space, [...prey.x.subarray(0, prey.count)].sort()];
  const playing = new Cursor(recording);
  while (playing.nextTick !== null) {
    playing.next();
    const { tick } = playing.scene;
    if (tick % GAP < 3) assert.deepEqual(view(new Cursor(recording, tick)), view(playing));
  }
  assert.ok(!playing.broken && playing.scene.tick > recording.to - 10);
});

Deno.test("a fork has the text and the world of its moment", () => {
  SOURCES.forEach((source, index) => {
    const tick = GAP * (index + 1) + index % 3;
    for (const fork of [forkRecording(recording, tick), forkHistory(history, tick)]) {
      const { setup, hash } = restoreArena(decodeCheckpoint(fork.checkpoint)).checkpoint();
      assert.deepEqual([fork.exact, setup.source, hash], [true, source, hashes[tick]]);
    }
  });
});

Deno.test("a recording's tables have the columns of every text, empty where one has none", () => {
  const [names, ...rows] = cells(metricsCsv(recording, { every: 5 }));
  const filled = (name) => rows.map((row) => +(row[names.indexOf(name)] !== "")).join("");
  assert.match(filled("seen"), /^1+0+1+$/);
  assert.match(filled("größe"), /^0+1+0+$/);
  const [columns, ...agents] = cells(trajectoriesCsv(recording, { every: 10 }));
  assert.ok(agents.every((row) => row.length === columns.length));
  const ticksWith = (name, given) =>
    agents.filter((row) => given(row[columns.indexOf(name)])).map(([tick]) => +tick);
  const textsAt = (ticks) => [...new Set(ticks.map((tick) => recording.fileAt(tick).source))];
  assert.deepEqual(textsAt(ticksWith("alarm", Boolean)), [EDITS.kinds, EDITS.depth]);
  assert.deepEqual(textsAt(ticksWith("z", Number)), [EDITS.depth]);
});

Deno.test("any order of edits, at any ticks and detail, can be saved from any tick", async () => {
  const light = [...SOURCES.filter((source) => FULL || source !== EDITS.tiles), AWKWARD];
  const sources = fc.array(fc.constantFrom(...light), { minLength: 2, maxLength: 6 });
  const gaps = fc.constantFrom(1, 2, 5, 19, 34);
  const budgets = fc.constantFrom(undefined, 1);
  const modes = fc.constantFrom("sandbox", "hunt");
  await fc.assert(
    fc.property(sources, gaps, budgets, modes, fc.nat(2), (sources, gap, budget, mode, start) => {
      const { history, hashes } = playEdits(sources, { gap, settings: { mode } });
      const saved = openRecording(writeRecording(history, { ...LABEL, budget, from: start * gap }));
      assert.equal(saved.problem, null);
      assert.deepEqual(verifyRecording(saved), { result: "equal", hash: hashes.at(-1) });
      assert.ok([...trajectoriesCsv(saved), ...metricsCsv(saved)].length > 2);
    }),
    { seed: 1, numRuns: FULL ? 150 : 12 },
  );
});

Deno.test("verify notices a recording that shows another text than made it", () => {
  const header = rewrite(BYTES, { header: (header) => header.source = EDITS.rule });
  assert.match(verifyRecording(openRecording(header)).why, /model file that it shows/);
  const later = rewrite(BYTES, {
    reel: ({ messages }) => messages.forEach(([, { file }]) => file && (file.source += "\n")),
  });
  assert.equal(verifyRecording(openRecording(later)).tick, GAP + 1);
});

Deno.test("only a recording of a model file is in format 2", () => {
  assert.deepEqual([BYTES[9], sampleRecording({ ticks: 5 })[9]], [2, 1]);
});

Deno.test("a recording in format 2 still plays and exports", () => {
  const path = new URL("../../fixtures/recordings/version2.hoik", import.meta.url);
  const stored = openRecording(Deno.readFileSync(path));
  assert.deepEqual([stored.problem, stored.to, stored.edits], [null, 30, [11, 21]]);
  const { scene, roster } = new Cursor(stored, 25);
  assert.deepEqual([roster.file.info.title, roster.arena.space.depth > 0], ["Kinds", true]);
  assert.ok(scene.prey.count > 0 && roster.file.source.includes("dimensions: 3"));
  assert.ok(cells(metricsCsv(stored))[0].includes("größe"));
  assert.equal(
    decodeCheckpoint(forkRecording(stored, 25).checkpoint).setup.source,
    roster.file.source,
  );
});
