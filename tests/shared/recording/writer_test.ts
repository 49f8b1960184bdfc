import assert from "node:assert/strict";
import { decodeCheckpoint, encodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { CAPTURE } from "../../../shared/engine/events.ts";
import { LAYERS } from "../../../shared/engine/model.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { writeRecording } from "../../../shared/recording/writer.ts";
import { LABEL, NAMES, playHistory } from "../../support/recordings.ts";

function placesOf(world) {
  return LAYERS.map((name) => {
    const { count, id, x, y } = world[name];
    return new Map(Array.from({ length: count }, (_, row) => [id[row], [x[row], y[row]]]));
  });
}

function changeCheckpoint(history, index, change) {
  const checkpoint = { ...decodeCheckpoint(history.checkpoints[index]), ...change };
  return { ...history, checkpoints: history.checkpoints.with(index, encodeCheckpoint(checkpoint)) };
}

for (const { info } of MODELS) {
  Deno.test(`writeRecording shows a ${info.id} arena as it was, with its hash at each tick`, () => {
    const truth = [];
    const onTick = (arena) => truth.push(placesOf(arena.simulation));
    const { history, hashes } = playHistory({ model: info.id, ticks: 135, onTick });
    const recording = openRecording(writeRecording(history, { ...LABEL, from: 5 }));
    assert.deepEqual([recording.from, recording.to, recording.problem], [5, 135, null]);
    assert.deepEqual(recording.header.model, JSON.parse(JSON.stringify(info)));
    assert.match(recording.header.detail, /^Full detail: every agent/);
    for (let tick = 5; tick <= 135; tick++) assert.equal(recording.hashAt(tick), hashes[tick]);

    const { grid, period } = recording.arena.levels[0];
    const cursor = new Cursor(recording);
    for (let scene = cursor.scene; scene; scene = cursor.next()) {
      assert.equal(cursor.roster.arena.paused, false);
      if (scene.tick % 10 > 0 && scene.tick < 120) continue;
      placesOf(scene).forEach((shown, layer) => {
        assert.equal(shown.size, truth[scene.tick][layer].size);
        for (const [id, [x, y]] of truth[scene.tick][layer]) {
          const error = Math.max(Math.abs(shown.get(id)[0] - x), Math.abs(shown.get(id)[1] - y));
          assert.ok(error <= 0.51 * grid, `${error} at tick ${scene.tick}`);
        }
      });
    }
    assert.equal(cursor.scene.tick, 135 - 135 % period);
  });
}

Deno.test("writeRecording marks each placement and each capture, with its player", () => {
  let captures = 0;
  const onTick = ({ simulation }) => captures += simulation.events.countOf(CAPTURE);
  const { history, arena } = playHistory({ ticks: 700, onTick });
  const { marks, checkpoints } = openRecording(writeRecording(history, LABEL));
  assert.deepEqual(
    marks.filter(({ kind }) => kind !== "capture"),
    history.commands.filter(({ command }) => command.type === "place").map(
      ({ tick, command: { kind, player, x, y } }) => (
        { tick, kind, player, name: NAMES[player - 1], x, y, count: 1 }
      ),
    ),
  );
  const caught = marks.filter(({ kind }) => kind === "capture");
  const total = (marks) => marks.reduce((sum, { count }) => sum + count, 0);
  assert.equal(total(caught), captures);
  assert.ok(arena.members.get(2).score > 0);
  assert.equal(total(caught.filter(({ player }) => player === 2)), arena.members.get(2).score);
  assert.deepEqual(checkpoints.map(({ tick }) => tick), [0, 600]);
});

Deno.test("writeRecording takes a coarser level to fit its budget, and says so", () => {
  const { history } = playHistory({ ticks: 400 });
  const full = writeRecording(history, LABEL);
  const recording = openRecording(writeRecording(history, { ...LABEL, budget: full.length / 2 }));
  assert.ok(recording.header.level > 0);
  assert.match(recording.header.detail, /^Reduced detail.*every agent, 20 frames a second/);
  assert.equal(new Cursor(recording, 400).scene.tick, 399);
});

Deno.test("writeRecording keeps every command of a very busy tick", () => {
  const { history } = playHistory({ ticks: 60 });
  const rename = (n) => ({ tick: 60, command: { type: "rename", player: 1, name: `Wren ${n}` } });
  history.commands.push(...Array.from({ length: 25_000 }, (_, n) => rename(n)));
  const recording = openRecording(writeRecording(history, LABEL));
  assert.deepEqual([recording.to, recording.problem], [60, null]);
  assert.equal([...recording.commands(59)].length, 25_000);
});

Deno.test("writeRecording leaves out what another engine made, and refuses what strays", () => {
  const { history } = playHistory({ ticks: 200 });
  const upgraded = changeCheckpoint(history, 0, { engine: 0 });
  assert.equal(openRecording(writeRecording(upgraded, { ...LABEL, from: 20 })).from, 170);
  assert.throws(() => writeRecording(upgraded, { ...LABEL, to: 100 }), { reason: "other_engine" });
  const strayed = changeCheckpoint(history, 1, { hash: "0".repeat(16) });
  assert.throws(() => writeRecording(strayed, LABEL), /differs from the original by tick 170/);
  assert.throws(() => writeRecording(history, { ...LABEL, to: 201 }), { reason: "out_of_range" });
});
