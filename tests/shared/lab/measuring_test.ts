import assert from "node:assert/strict";
import { evolveJob } from "../../../shared/lab/evolve/mod.ts";
import { inlineLab } from "../../../shared/lab/inline.ts";
import { run } from "../../../shared/lab/run.ts";
import { sweepJob } from "../../../shared/lab/sweep/mod.ts";
import { MEASURE_NAMES, MEASURES } from "../../../shared/measures/mod.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { EXAMPLES } from "../../support/examples.ts";
import { SMALL } from "../../support/model_files.ts";
import { assertClose } from "../../support/near.ts";

Deno.test("measuring changes no hash and no metric, in any model or example file", () => {
  const refs = [
    ...MODELS.map(({ info }) => ({ model: info.id })),
    ...Object.values(EXAMPLES).map((source) => ({ source })),
  ];
  for (const ref of refs) {
    const plain = run({ ...ref, steps: 12, burnIn: 4 });
    const { hash, metrics, measures } = run({ ...ref, steps: 12, burnIn: 4, measure: "all" });
    assert.deepEqual([hash, metrics], [plain.hash, plain.metrics]);
    assert.ok(!("measures" in plain));
    assert.deepEqual(Object.keys(measures), MEASURE_NAMES);
    for (const { name, needsCaptures } of MEASURES) {
      assert.ok(
        Number.isFinite(measures[name] ?? (needsCaptures ? 0 : NaN)),
        `${ref.model} ${name}`,
      );
    }
  }
});

Deno.test("a model's own metric of the same quantity has the measure's value", () => {
  const same = {
    couzin: { polarization: "polarization", angularMomentum: "milling", spread: "radius" },
    escape: { polarization: "polarization", spacing: "nearestNeighbour" },
    vicsek: { polarization: "polarization" },
  };
  for (const [model, names] of Object.entries(same)) {
    const { metrics, measures } = run({ model, steps: 20, measure: Object.values(names) });
    for (const name in names) assertClose(measures[names[name]], metrics[name], 1e-6, name);
  }
});

Deno.test("speed is in lengths per second, whatever a model stores", () => {
  for (
    const { info } of MODELS.filter(({ info }) => ["vicsek", "couzin", "hoik"].includes(info.id))
  ) {
    const request = { model: info.id, burnIn: 5 };
    const [before, after] = [5, 6].map((steps) => run({ ...request, steps, measure: "speed" }));
    const [from, to] = [before.simulation.prey, after.simulation.prey];
    const steps = Array.from({ length: to.count }, (_, row) => {
      const old = from.id.indexOf(to.id[row]);
      return Math.hypot(
        ...["x", "y", "z"].map((axis) => to[axis] ? to[axis][row] - from[axis][old] : 0),
      );
    }).sort((a, b) => a - b);
    assertClose(after.measures.speed / (steps[steps.length >> 1] * info.stepsPerSecond), 1, 0.02);
  }
});

Deno.test("with every prey alone, its risk is the model's own rate of captures", () => {
  const request = { model: "fish", params: { predators: 10 }, steps: 400, burnIn: 50 };
  const { metrics, measures, simulation } = run({
    ...request,
    measure: "riskAlone,riskEdge",
    groupDistance: 0,
  });
  const { stepsPerSecond } = MODELS.find(({ info }) => info.id === "fish").info;
  assert.ok(metrics.catches > 0);
  assertClose(measures.riskAlone, metrics.catches * stepsPerSecond / simulation.prey.count);
  assert.equal(measures.riskEdge, null);
});

Deno.test("a sweep has a column for each measure, beside a metric of the same name", async () => {
  const vary = [{ name: "noise", values: [0, 0.1] }];
  const request = { model: "vicsek", vary, seeds: 1, steps: 10 };
  const job = sweepJob({ ...request, measure: "polarization,groups", groupDistance: "0.3" });
  const { tables: [runs], sections } = await job.run(inlineLab());
  for (const row of runs.rows) {
    const { measures, metrics } = run(job.runOf(row));
    assert.deepEqual(
      [row.polarization, row.measure_polarization, row.groups],
      [metrics.polarization, measures.polarization, measures.groups],
    );
  }
  assert.ok(runs.columns.includes("measure_polarization") && runs.rows[0].groups > 1);
  assert.ok(sections.some(({ heading }) => heading === "Groups"));
  assert.notDeepEqual(job.identity, sweepJob(request).identity);
  assert.throws(() => sweepJob({ ...request, measure: "mill" }), /Cannot measure "mill"/);
});

Deno.test("a measure is fitness, unless the model has a metric of that name", async () => {
  const request = { population: 2, generations: 1, steps: 8, burnIn: 2, groupDistance: 9 };
  const source = `${SMALL}\nconst spare = param(1, { min: 0, max: 2 });\nmetric("groups", 77);`;
  const scores = {};
  for (const metric of ["groups", "measure_groups", "milling"]) {
    const job = evolveJob({ ...request, source, genes: ["spare"], metric });
    const { tables } = await job.run(inlineLab());
    const [row] = tables.find(({ name }) => name === "individuals").rows;
    const { measures, metrics } = run({ ...job.runOf(row), measure: "all" });
    const expected = { ...measures, measure_groups: measures.groups, ...metrics };
    assert.equal(scores[metric] = row.fitness, expected[metric]);
  }
  assert.equal(scores.groups, 77);
  assert.notEqual(scores.measure_groups, 77);
});
