import assert from "node:assert/strict";
import { shortest } from "../../../shared/engine/flocking/geometry.ts";
import { RAW_TABLES, rawBytes, rawHeader, rawObserver } from "../../../shared/lab/raw/mod.ts";
import { run } from "../../../shared/lab/run.ts";
import { median } from "../../../shared/lab/stats/summary.ts";
import { modelOf, MODELS } from "../../../shared/models/registry.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";

const example = (name) =>
  Deno.readTextFileSync(new URL(`../../../examples/models/${name}.flock`, import.meta.url));

/** A run with a predator put in, and its tables as rows of numbers and text. */
function record(world, options = {}) {
  const model = modelOf(world);
  const { params } = resolveScenario(world);
  const space = model.space(params);
  const pieces = [{ kind: "predator", x: space.width / 2, y: space.height / 2 }];
  const [request, raw] = [{ ...world, pieces }, { tables: RAW_TABLES, ...options }];
  const text = Object.fromEntries(
    RAW_TABLES.map((name) => [name, rawHeader(name, model.info, raw)]),
  );
  const result = run(request, undefined, rawObserver(raw, (name) => (more) => text[name] += more));
  const tables = Object.entries(text).map(([name, csv]) => {
    const [header, ...lines] = csv.trimEnd().split("\n").map((line) => line.split(","));
    return [
      name,
      lines.map((cells) => {
        assert.equal(cells.length, header.length);
        return Object.fromEntries(
          cells.map((cell, at) => [header[at], cell === "" ? null : isNaN(cell) ? cell : +cell]),
        );
      }),
    ];
  });
  return { ...Object.fromEntries(tables), text, request, result, model, params, space };
}

const WORLDS = [
  ...MODELS.map(({ info }) => [info.id, { model: info.id }]),
  ...["boids", "couzin"].map((name) => [`${name}.flock`, { source: example(name) }]),
  ["a wild falcon", { model: "murmuration", params: { falconEvery: 2 } }],
];

Deno.test("positions are exact, and a velocity is the travel in a second, in every model", () => {
  for (const [name, world] of WORLDS) {
    const params = { ...world.params, prey: 20 };
    const { trajectories, request, result, model, ...more } = record({
      ...world,
      params,
      steps: 40,
    });
    const plain = run(request);
    assert.deepEqual([result.hash, result.metrics], [plain.hash, plain.metrics], name);
    const { count, id, x } = plain.simulation.prey;
    const last = trajectories.filter(({ step, kind }) => step === 40 && kind === "prey");
    assert.deepEqual(
      new Map(last.map((row) => [row.id, row.x])),
      new Map(Array.from({ length: count }, (_, row) => [id[row], x[row]])),
    );
    const [before, ratios] = [new Map(), new Map()];
    for (const row of trajectories) {
      const key = row.kind === "prey" ? "prey" : `predator ${row.id}`;
      const was = before.get(`${row.kind}${row.id}`);
      before.set(`${row.kind}${row.id}`, row);
      if (!was || row.jumped) continue;
      const travel = Math.hypot(row.x - was.x, row.y - was.y, (row.z ?? 0) - (was.z ?? 0));
      assert.ok(travel <= 2 * more.space.maxStep, `${name}: a jump is not flagged`);
      const ratio = travel / (row.seconds - was.seconds) / Math.hypot(row.vx, row.vy, row.vz ?? 0);
      if (Number.isFinite(ratio)) ratios.set(key, [...ratios.get(key) ?? [], ratio]);
    }
    assert.ok(ratios.size >= 2, name);
    // Where its world is open, escape slides all of it to follow the flock.
    const slack = name === "escape" ? 0.2 : 0.01;
    for (const [key, all] of ratios) {
      assert.ok(Math.abs(median(all) - 1) < slack, `${name}, ${key}: ${median(all)}`);
    }
    const estimate = rawBytes(model, more.params, 40, { tables: ["trajectories"] });
    const share = more.text.trajectories.length / estimate;
    assert.ok(share > 0.3 && share < 1.5, `${name}: ${share} of the estimate`);
  }
});

const CHANCY = `model({ title: "Chancy", dimensions: 2, edges: "wrap" });
prey((me) => steer("cohesion", 0.01 * me.neighbours(60).mean((other) => other.offset)));
predator((me) => steer("chase", unit(me.prey(300).least((fish) => fish.distance).offset)));
attack((shark, fish) => chance(0.5));`;

Deno.test("events have every capture and miss, with the neighbours that trajectories show", () => {
  const worlds = [
    [{ model: "confusion", params: { prey: 60 }, steps: 500 }, true],
    [{ model: "escape", params: { prey: 40 }, steps: 700 }, true],
    [{ source: CHANCY, params: { prey: 60 }, steps: 600 }, true],
    [{ model: "hoik", params: { prey: 60 }, steps: 300 }, false],
  ];
  for (const [world, canMiss] of worlds) {
    const { events, trajectories, result, request, space } = record(world, { neighbourRadius: 50 });
    const { metrics, hash } = result;
    assert.equal(hash, run(request).hash);
    const attacks = events.filter(({ event }) => event === "attack");
    const [caught, missed] = ["caught", "missed"]
      .map((wanted) => attacks.filter(({ outcome }) => outcome === wanted).length);
    assert.deepEqual([caught > 0, missed > 0], [true, canMiss], world.model);
    if ("catches" in metrics) assert.equal(caught, Math.round(metrics.catches * world.steps));
    const state = result.simulation.snapshot();
    if (world.model === "escape") assert.equal(missed, state["round.misses"][0]);
    if (world.source) assert.equal(missed, state["predators.misses"].reduce((a, b) => a + b));
    const steps = Map.groupBy(
      trajectories.filter(({ kind }) => kind === "prey"),
      (row) => row.step,
    );
    for (const { step, victim, neighbours, nearestNeighbour } of attacks) {
      const prey = steps.get(step - 1);
      const { x, y } = prey.find(({ id }) => id === victim);
      const [width, height] = space.periodic ? [space.width, space.height] : [0, 0];
      const distances = prey.filter(({ id }) => id !== victim)
        .map((row) => Math.hypot(shortest(row.x - x, width), shortest(row.y - y, height)));
      assert.equal(neighbours, distances.filter((distance) => distance < 50).length);
      assert.ok(Math.abs(nearestNeighbour - Math.min(...distances)) < 1e-6);
    }
  }
});

Deno.test("the series averages to the run's metrics, and every keeps the same rows", () => {
  const world = {
    model: "vicsek",
    params: { prey: 30 },
    steps: 60,
    burnIn: 20,
    measure: "milling",
  };
  const [all, some] = [1, 10].map((every) => record(world, { every, measures: ["milling"] }));
  const mean = (name) => all.series.reduce((sum, row) => sum + row[name], 0) / 40;
  assert.ok(Math.abs(mean("polarization") - all.result.metrics.polarization) < 1e-12);
  assert.ok(Math.abs(mean("milling") - all.result.measures.milling) < 1e-12);
  assert.deepEqual(some.series, all.series.filter(({ step }) => step % 10 === 0));
  assert.deepEqual([...new Set(some.trajectories.map(({ step }) => step))], [20, 30, 40, 50, 60]);
  assert.deepEqual(some.events, all.events);
  const jumps = ({ trajectories }) =>
    new Set(
      trajectories.filter(({ jumped }) => jumped)
        .map(({ step, kind, id }) => `${Math.ceil(step / 10)} ${kind} ${id}`),
    );
  assert.ok(jumps(all).size > 0);
  assert.deepEqual(jumps(some), jumps(all));
});
