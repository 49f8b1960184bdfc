import assert from "node:assert/strict";
import { throughJson } from "../../../../shared/lab/executor.ts";
import { OBSERVE } from "../../../../shared/lab/fit/observe_task.ts";
import { planFit } from "../../../../shared/lab/fit/plan.ts";
import { summarise } from "../../../../shared/lab/fit/summaries.ts";
import { createSimulation } from "../../../../shared/lab/run.ts";
import { readVary } from "../../../../shared/lab/sweep/mod.ts";
import { refOf } from "../../../../shared/models/registry.ts";
import { readTracks } from "../../../../shared/tracks/mod.ts";
import { NAMED_MODELS } from "../../../support/examples.ts";

const read = (lines, options) => readTracks(new TextEncoder().encode(lines.join("\n")), options);

/** Animals that go round a circle, but for those that `hidden` picks. */
function circling(frames, options, { animals = 4, hidden = () => false } = {}) {
  const lines = ["frame,id,x,y"];
  for (let frame = 0; frame < frames; frame++) {
    for (let id = 0; id < animals; id++) {
      const [x, y] = [Math.cos, Math.sin].map((wave) => 200 + 50 * wave(id + frame / 20));
      if (!hidden(frame, id)) lines.push([frame, id, x, y].join());
    }
  }
  return read(lines, options);
}

const plan = (tracks, request = {}, vary = ["alignment=0:2"]) =>
  planFit({ tracks, model: "fish", vary: vary.map(readVary), runs: 500, ...request });
const summariesOf = (made, input) => summarise(made.summaries, OBSERVE.perform(throughJson(input)));

Deno.test("a run is measured as its own film is, between steps, with gaps and across edges", () => {
  const params = { prey: 6, predators: 0, width: 200, height: 200 };
  const world = createSimulation({ model: "fish", params, seed: 5 });
  const path = Array.from({ length: 400 }, () => {
    const { id, x, y } = world.prey;
    const now = [...id.subarray(0, 6)].map((one, row) => [one, x[row], y[row]]);
    world.step();
    return now.sort(([a], [b]) => a - b);
  });
  // At 40 frames a second, every other frame is halfway between two steps.
  const lines = ["frame,id,x,y"];
  for (let frame = 0; frame < 260; frame++) {
    const [from, to] = [Math.floor, Math.ceil].map((round) => path[round(1.5 * frame)]);
    const half = (a, b) => (a + (b - a - 200 * Math.round((b - a) / 200)) / 2 + 200) % 200;
    for (let row = 0; row < (frame % 7 === 3 ? 4 : 6); row++) {
      const position = [1, 2].map((axis) => half(from[row][axis], to[row][axis]));
      lines.push([frame, row, ...position].join());
    }
  }
  const made = plan(read(lines, { fps: 40 }), { params, scaled: true, burnIn: 0 });
  const { wraps, schedule } = made.observation;
  assert.deepEqual([wraps, schedule.lag], [true, 1.5]);
  assert.deepEqual(new Set(schedule.seen), new Set([4, 6]));
  assert.ok(schedule.followed.some((count, i) => count < schedule.seen[i]));
  const own = summariesOf(made, { ...made.inputOf(made.draws[0]), params, seed: 5 });
  made.observed.forEach((value, j) => assert.ok(Math.abs(own[j] / value - 1) < 1e-9, `${j}`));
});

Deno.test("only what the units allow is compared", () => {
  const names = (options, scaled) =>
    plan(circling(50, options), { scaled }).summaries.map(({ name }) => name).slice(2);
  assert.deepEqual(names({ fps: 30 }, true), ["speed", "nearestNeighbour", "radius"]);
  assert.deepEqual(names({ fps: 30 }, false), ["speedOverNeighbour", "radiusOverNeighbour"]);
  assert.deepEqual(names({}, false), ["radiusOverNeighbour"]);
  const [small, large] = [1, 8].map((scale) => plan(circling(50, { fps: 30, scale })).observed);
  assert.deepEqual(small, large);
  assert.throws(() => plan(circling(50), { measures: ["speed"] }), /Give --fps/);
});

Deno.test("a long film is cut to its fullest stretch, and a fast one is thinned", () => {
  const hidden = (frame, id) => id === 0 && frame < 700;
  const long = plan(circling(2000, { fps: 30 }, { hidden }), { steps: 1000, burnIn: 50 });
  const { stretch, schedule: { steps }, wraps } = long.observation;
  assert.deepEqual([stretch, steps.length, wraps], [[700, 1200], 200, false]);
  assert.ok(steps[0] > 50 && steps.at(-1) <= 1050);
  assert.match(long.cautions.join(), /Of 2,000 frames, the fit uses 701 to 1201/);
  const { stride, schedule } = plan(circling(200, { fps: 240 })).observation;
  assert.deepEqual([stride, schedule.lag], [4, 1]);
});

Deno.test("every model and example can be observed, with no predators unless asked for", () => {
  const tracks = circling(20, { fps: 10 }, { animals: 8 });
  for (const model of NAMED_MODELS.values()) {
    const made = plan(tracks, { ...refOf(model), burnIn: 5 }, ["width"]);
    assert.deepEqual([made.fixed.prey, made.fixed.predators ?? 0], [8, 0]);
    const values = summariesOf(made, made.inputOf(made.draws[0]));
    assert.ok(values.every(Number.isFinite), made.model.info.title);
  }
  const hunted = plan(tracks, { params: { predators: 2 } });
  assert.match(hunted.cautions.join(), /The runs have predators, and the tracks show none/);
});

Deno.test("several kinds of prey must add up to the tracks' animals", () => {
  const source = `model({ title: "Two" }); const pull = param(1);
    const bold = prey({ count: 10, speed: 1 }, (me) => steer("on", pull * me.velocity));
    const shy = prey({ count: 10, speed: 1 }, (me) => steer("on", me.velocity));`;
  const fit = (params) => plan(circling(20), { model: undefined, source, params }, ["pull"]);
  assert.throws(() => fit({}), /starts with 20 prey, and the tracks have 4/);
  assert.equal(fit({ bold: 1, shy: 3 }).fixed.shy, 3);
});

Deno.test("more runs begin with the same draws, and a wrong fit is refused", () => {
  const tracks = circling(30, { fps: 30 });
  assert.deepEqual(plan(tracks, { runs: 600 }).draws.slice(0, 500), plan(tracks).draws);
  const cases = [
    [() => plan(tracks, {}, []), /Name a parameter/],
    [() => plan(tracks, {}, ["prey=2:9"]), /"prey" cannot be fitted/],
    [() => plan(tracks, {}, ["alignment=1"]), /nothing to fit/],
    [() => plan(tracks, {}, ["alignment", "Alignment=0:1"]), /varied twice/],
    [() => plan(tracks, { runs: 20 }), /from 500 to 20000/],
    [() => plan(tracks, { steps: 8 }), /Raise --steps/],
    [() => plan(circling(5)), /needs 10 frames/],
    [() => plan(circling(30, {}, { animals: 1 })), /two animals/],
  ];
  for (const [fit, message] of cases) assert.throws(fit, message);
});
