import assert from "node:assert/strict";
import { Tally } from "../../../shared/engine/tally.ts";
import { metricsCsv } from "../../../shared/recording/metrics_table.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { marksCsv } from "../../../shared/recording/tables.ts";
import { trajectoriesCsv } from "../../../shared/recording/trajectories_table.ts";
import { sampleRecording } from "../../support/recordings.ts";

function rowsOf(pieces) {
  const [header, ...lines] = [...pieces].join("").trimEnd().split("\n").map((line) =>
    line.split(",")
  );
  for (const line of lines) assert.equal(line.length, header.length);
  return lines.map((line) => Object.fromEntries(header.map((name, at) => [name, line[at]])));
}

const truth = [];
const recording = openRecording(sampleRecording({
  params: { prey: 20 },
  ticks: 600,
  onTick({ simulation, model }) {
    const tally = new Tally(model.info.metrics.map(({ name }) => name));
    simulation.measure(tally);
    const { id, x, count } = simulation.prey;
    const places = new Map(Array.from({ length: count }, (_, row) => [id[row], x[row]]));
    truth.push({ places, metrics: tally.means() });
  },
}));

Deno.test("trajectoriesCsv has a row for each agent in each frame, with its owner", () => {
  const rows = rowsOf(trajectoriesCsv(recording, { from: 115, to: 125, every: 5 }));
  const prey = rows.filter(({ kind }) => kind === "prey");
  assert.equal(prey.length, 3 * 20);
  assert.deepEqual(
    [...new Set(rows.map(({ seconds }) => seconds))],
    [115 / 60, 2, 125 / 60].map(String),
  );
  for (const { tick, id, x, name } of prey) {
    assert.equal(Number(x), truth[tick].places.get(Number(id)));
    assert.equal(name, "");
  }
  const owned = rows.filter(({ player }) => player === "2");
  assert.ok(owned.length > 0 && owned.every(({ name, size }) => name === "'=1+1" && size > 0));
});

Deno.test("trajectoriesCsv is rounded, and says so, where it cannot simulate", () => {
  const file = sampleRecording({ params: { prey: 20 }, ticks: 600 });
  const [other, strayed] = [openRecording(file), openRecording(file)];
  other.header.engine = 0;
  const [exact, rounded] = [recording, other].map((one) =>
    rowsOf(trajectoriesCsv(one, { from: 500 }))
  );
  assert.equal(rounded.length, exact.length);
  rounded.forEach((row, at) => {
    assert.deepEqual([row.exact, row.vx, exact[at].exact, row.id], ["0", "", "1", exact[at].id]);
    assert.ok(Math.abs(row.x - exact[at].x) <= 0.25 && exact[at].vx !== "");
  });
  strayed.hashAt = () => "0";
  assert.throws(() => [...trajectoriesCsv(strayed)], /differs from the recording/);
});

Deno.test("trajectoriesCsv flags a jump that fell in a frame left out", () => {
  const jumps = (every) =>
    new Set(
      rowsOf(trajectoriesCsv(recording, { every })).filter(({ jumped }) => jumped === "1")
        .map(({ tick, kind, id }) => `${Math.ceil(tick / 10)} ${kind} ${id}`),
    );
  assert.ok(jumps(1).size > 0);
  assert.deepEqual(jumps(10), jumps(1));
});

Deno.test("trajectoriesCsv adds z in a 3-D world, and writes grid values without stray digits", () => {
  const deep = openRecording(sampleRecording({ model: "couzin", ticks: 12 }));
  const rows = rowsOf(trajectoriesCsv(deep, { rounded: true }));
  assert.ok(new Set(rows.map(({ z }) => z)).size > 5);
  for (const { x, y, z } of rows) assert.match(`${x} ${y} ${z} `, /^(-?\d+(\.\d{1,6})? ){3}$/);
});

Deno.test("metricsCsv has the values that the arena measured, and marksCsv the timeline", () => {
  const rows = rowsOf(metricsCsv(recording));
  assert.equal(rows.length, 31);
  const simulated = rowsOf(metricsCsv(recording, { from: 3, every: 1 }));
  assert.equal(simulated.length, 598);
  for (const { tick, seconds: _, ...values } of [...rows, ...simulated]) {
    assert.ok(Object.keys(values).length > 0);
    for (const [name, text] of Object.entries(values)) {
      assert.equal(text, String(truth[tick].metrics[name] ?? ""));
    }
  }
  const marks = rowsOf(marksCsv(recording, { to: 20 })).filter(({ kind }) => kind !== "capture");
  assert.deepEqual(
    marks.map(({ tick, kind, name }) => [tick, kind, name]),
    [["10", "predator", "'=1+1"], ["20", "obstacle", "Swift Wren"]],
  );
});

Deno.test("metrics fall on the ticks of trajectories, at any rate and in a released file", () => {
  const released = new URL("../../fixtures/recordings/version1.hoik", import.meta.url);
  const files = ["vicsek", "couzin", "escape"]
    .map((model) => sampleRecording({ model, params: { prey: 10 }, ticks: 130 }));
  for (const one of [...files, Deno.readFileSync(released)].map((file) => openRecording(file))) {
    const ticks = (table, options) => [
      ...new Set(rowsOf(table(one, options)).map(({ tick }) => Number(tick))),
    ];
    const frames = ticks(trajectoriesCsv);
    assert.ok(ticks(metricsCsv).length > 3);
    assert.deepEqual(ticks(metricsCsv).filter((tick) => !frames.includes(tick)), []);
    for (const options of [{ every: 6 }, { every: 4, from: one.from + 7, to: one.from + 100 }]) {
      assert.deepEqual(ticks(metricsCsv, options), ticks(trajectoriesCsv, options));
    }
  }
});

Deno.test("metricsCsv gives a file's own samples if it cannot be simulated, and no wrong ones", () => {
  const file = sampleRecording({ model: "vicsek", params: { prey: 10 }, ticks: 60 });
  const [other, strayed] = [openRecording(file), openRecording(file)];
  other.header.engine = 0;
  const ticks = rowsOf(metricsCsv(other, { every: 1 })).map(({ tick }) => tick);
  assert.deepEqual(ticks, ["0", "20", "40", "60"]);
  strayed.hashAt = () => "0";
  assert.throws(() => [...metricsCsv(strayed, { every: 1 })], /differs from the recording/);
});
