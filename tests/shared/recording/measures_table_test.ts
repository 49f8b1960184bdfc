import assert from "node:assert/strict";
import { frameOf, MEASURE_NAMES, measureFrame } from "../../../shared/measures/mod.ts";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { measuresCsv } from "../../../shared/recording/measures_table.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { measureScene } from "../../../shared/recording/scene_measures.ts";
import { assertClose } from "../../support/near.ts";
import { playHistory, sampleRecording } from "../../support/recordings.ts";

function rowsOf(recording, options) {
  const [names, ...rows] = [...measuresCsv(recording, options)].map((line) =>
    line.trim().split(",")
  );
  return rows.map((cells) =>
    Object.fromEntries(names.map((name, at) => [name, cells[at] === "" ? null : Number(cells[at])]))
  );
}

/** The same recording, as if another version of its model had made it. */
const foreign = (recording) =>
  new Proxy(recording, {
    get(target, name) {
      if (name === "header") return { ...target.header, engine: -1 };
      return target[name]?.bind?.(target) ?? target[name];
    },
  });

Deno.test("measuresCsv is exact where it can simulate, and near from frames alone", () => {
  for (const model of ["hoik", "vicsek", "couzin"]) {
    const exact = new Map();
    const onTick = ({ tick, simulation, model, params }) => {
      const frame = frameOf(simulation.prey, model.space(params), model.info.stepsPerSecond);
      exact.set(tick, measureFrame(frame, ["polarization", "speed", "nearestNeighbour", "radius"]));
    };
    const recording = openRecording(sampleRecording({ model, ticks: 90, onTick }));
    const [rows, rounded] = [recording, foreign(recording)].map((one) =>
      rowsOf(one, { from: 20, every: 4 })
    );
    assert.ok(rows.length > 2);
    assert.deepEqual(rounded.map(({ tick }) => tick), rows.map(({ tick }) => tick));
    rows.forEach((row, at) => {
      for (const [name, value] of Object.entries(exact.get(row.tick))) {
        assert.equal(row[name], value);
        const tolerance = name === "polarization" ? 0.03 : 0.03 * value;
        assertClose(rounded[at][name], value, tolerance, `${model} ${name}`);
      }
      assert.equal(rounded[at].riskEdge, null);
    });
  }
});

Deno.test("a recording's risks count every step, however few rows are kept", () => {
  const request = { ticks: 400, params: { predators: 8, minPredators: 8, maxPredators: 20 } };
  const recording = openRecording(sampleRecording(request));
  const options = { measure: ["riskAlone"], groupDistance: 0 };
  const [few, many] = [200, 5].map((every) => rowsOf(recording, { ...options, every }).at(-1));
  let [caught, exposed] = [0, 0];
  playHistory({
    ...request,
    onTick({ tick, simulation }) {
      if (tick > 0) caught += simulation.events.countOf(0);
      if (tick < 400) exposed += simulation.prey.count / 60;
    },
  });
  assert.ok(caught > 0);
  assert.deepEqual(few, many);
  assertClose(few.riskAlone, caught / exposed);
});

Deno.test("measureScene leaves out what a sample or a coarse grid would bias", () => {
  const { scene, roster: { arena } } = new Cursor(openRecording(sampleRecording({ ticks: 9 })), 8);
  const sample = measureScene(scene, arena, MEASURE_NAMES, { most: 30 });
  assert.ok(sample.sampled && sample.count <= 30 && sample.values.speed > 0);
  assert.deepEqual([sample.values.nearestNeighbour, sample.values.groups], [null, null]);
  const levels = arena.levels.map((level) => ({ ...level, grid: 16 }));
  const { coarse, values } = measureScene(scene, { ...arena, levels }, MEASURE_NAMES);
  assert.ok(coarse && values.speed === null && values.radius > 0);
});
