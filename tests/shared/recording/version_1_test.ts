import assert from "node:assert/strict";
import { decodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { restoreArena } from "../../../shared/arena/scenarios.ts";
import { findModel } from "../../../shared/models/registry.ts";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { forkRecording } from "../../../shared/recording/fork.ts";
import { metricsCsv } from "../../../shared/recording/metrics_table.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { canRemeasure } from "../../../shared/recording/remeasure.ts";
import { trajectoriesCsv } from "../../../shared/recording/trajectories_table.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { rewrite } from "../../support/recordings.ts";

const recording = openRecording(
  Deno.readFileSync(new URL("../../fixtures/recordings/version1.hoik", import.meta.url)),
);

Deno.test("a recording in format 1 still plays and exports", () => {
  const { header, from, to, problem, marks } = recording;
  assert.deepEqual([header.title, header.model.id], ["A short hunt", "hoik"]);
  assert.deepEqual([from, to, problem, recording.hashAt(to)], [0, 130, null, "ddfe9caa77078731"]);
  assert.equal(marks.filter(({ kind }) => kind !== "capture").length, 8);
  const { scene, roster } = new Cursor(recording, 125);
  assert.deepEqual([scene.tick, scene.prey.count, roster.players.size], [125, 10, 2]);
  const [, rows] = trajectoriesCsv(recording, { from: 130, rounded: true });
  assert.equal(rows.split("\n")[0], `130,${130 / 60},prey,0,1254.5,446,0,,,,,,,0`);
  assert.equal([...recording.metrics()].length, 6);
  assert.equal([...metricsCsv(recording)].length, 1 + (canRemeasure(recording) ? 7 : 6));
});

Deno.test("a recording in format 1 still forks and verifies", () => {
  assert.equal(verifyRecording(recording).result, "equal");
  const { checkpoint, exact } = forkRecording(recording, 100);
  assert.deepEqual([exact, restoreArena(decodeCheckpoint(checkpoint)).members.size], [true, 2]);
});

Deno.test("raising a model's version voids that model's recordings and no other's", () => {
  const verifyAfterRaising = (id) => {
    const model = findModel(id);
    model.version++;
    try {
      return [verifyRecording(recording).result, forkRecording(recording, 100).exact];
    } finally {
      model.version--;
    }
  };
  assert.deepEqual(verifyAfterRaising("fish"), ["equal", true]);
  assert.deepEqual(verifyAfterRaising("hoik"), ["incomparable", false]);
});

const STEERED = Deno.readFileSync(
  new URL("../../fixtures/recordings/steering_1.hoik", import.meta.url),
);

Deno.test("a recording of steering in 3-D, with a dash and a letting go, still verifies and forks", () => {
  const steered = openRecording(STEERED);
  assert.deepEqual(verifyRecording(steered), { result: "equal", hash: "823789aeb3482020" });
  assert.equal(forkRecording(steered, 150).exact, true);
});

Deno.test("the same with other input differs, and with damaged input is refused", () => {
  const withInput = (packed) =>
    openRecording(rewrite(STEERED, {
      reel: ({ commands }) => {
        for (const { command } of commands) if (command.type === "inputs") command.packed = packed;
      },
    }));
  // One bit, which says that no tick has any input.
  assert.equal(verifyRecording(withInput("gA==")).result, "differs");
  for (const packed of ["AAAA", "AAAAAf////8=", "not Base64", 7]) {
    assert.throws(() => verifyRecording(withInput(packed)), { reason: "damaged" });
    assert.throws(() => forkRecording(withInput(packed), 150), { reason: "damaged" });
  }
});
