import assert from "node:assert/strict";
import { Random } from "../../../../shared/engine/random.ts";
import { storeSnapshot } from "../../../../shared/engine/stored_snapshot.ts";
import { sweepJobOf } from "../../../../shared/lab/flag_text.ts";
import { inlineLab } from "../../../../shared/lab/inline.ts";
import { run } from "../../../../shared/lab/run.ts";
import { elasticities } from "../../../../shared/lab/sweep/analysis.ts";
import { metricColumn, readRows, readVary, sweepJob } from "../../../../shared/lab/sweep/mod.ts";
import { spreadOrder } from "../../../../shared/lab/sweep/order.ts";
import { MODELS } from "../../../../shared/models/registry.ts";

const sweep = (vary, rest = {}) => sweepJob({ vary: vary.map(readVary), steps: 5, ...rest });
const settingsOf = (job) => job.plan.settings.map(({ params }) => Object.values(params));
const tableOf = (findings, name) => findings.tables.find((table) => table.name === name).rows;

/** A lab in which a run's spacing is a formula of its parameters. */
const formulaLab = (formula, asked = []) => ({
  attempt(_, input) {
    asked.push(input);
    const metrics = { spacing: formula(input.params, input.seed) };
    return Promise.resolve({ ok: true, result: { hash: "", metrics } });
  },
});

Deno.test("readVary reads lists, ranges and decimal commas", () => {
  assert.deepEqual(readVary("a=-0.3:0.3:0.1").values, [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]);
  assert.deepEqual(readVary(" a = 0,5; 1:2:1").values, ["0.5", 1, 2]);
  assert.deepEqual(readVary("a=0:1"), { name: "a", low: 0, high: 1 });
  for (
    const bad of [
      "=1",
      "a=1:0:1",
      "a=0:1:0",
      "a=0::1",
      "a=0:1,2",
      "a=0:1:1e-12",
      "a=500,1,000",
      "a=0,05",
    ]
  ) {
    assert.throws(() => readVary(bad), { name: "InputError" }, bad);
  }
});

Deno.test("a sweep's rows are in natural order, and each equals a run", async () => {
  const job = sweep(["prey=9,5", "pursuit=0.5,1"], { seeds: 2, burnIn: 2 });
  const rows = tableOf(await job.run(inlineLab()), "runs");
  assert.equal(
    rows.map(({ prey, pursuit, seed }) => [prey, pursuit, seed]).join(" "),
    "9,0.5,1 9,0.5,2 9,1,1 9,1,2 5,0.5,1 5,0.5,2 5,1,1 5,1,2",
  );
  for (const row of rows) {
    const { seed, prey, pursuit } = row;
    const { hash, metrics } = run({ seed, params: { prey, pursuit }, steps: 5, burnIn: 2 });
    const setting = 1 + Math.floor(rows.indexOf(row) / 2);
    assert.deepEqual(row, { setting, seed, prey, pursuit, ...metrics, hash });
    assert.equal(run(job.runOf(row)).hash, hash);
  }
  assert.equal(metricColumn(job.plan, "prey"), "metric_prey");
});

Deno.test("a sweep of any model goes on from a saved state as a run does", async () => {
  for (const { info: { id: model } } of MODELS) {
    const world = {
      model,
      seed: 7,
      params: { prey: 12 },
      pieces: [{ kind: "predator", x: 1, y: 1 }],
    };
    const state = storeSnapshot(run({ ...world, steps: 3 }).simulation.snapshot());
    const findings = await sweep(["prey=12"], { ...world, state }).run(inlineLab());
    const [{ seed, hash }] = tableOf(findings, "runs");
    assert.deepEqual([seed, hash], [7, run({ ...world, state, steps: 5 }).hash], model);
  }
  const state = storeSnapshot(run({ steps: 0 }).simulation.snapshot());
  const { cautions } = await sweep(["prey=5,6"], { state }).run(formulaLab(() => 1));
  assert.match(cautions[0], /varying prey may change nothing/);
  assert.throws(() => sweep(["prey=5"], { state: {} }), /state does not fit/);
});

Deno.test("a sweep goes seed by seed, and any beginning is spread over every factor", async () => {
  const asked = [];
  await sweep(["prey=1:6:1"], { seeds: 2 }).run(formulaLab(() => 1, asked));
  assert.equal(asked.map(({ seed }) => seed).join(""), "111111222222");
  for (const shape of [[1], [10, 10], [3, 7, 4], [2, 30], [5, 5, 5, 5]]) {
    const order = spreadOrder(shape);
    assert.equal(new Set(order).size, shape.reduce((a, b) => a * b));
    const third = order.slice(0, Math.ceil(order.length / 3));
    shape.forEach((length, axis) => {
      const inner = shape.slice(axis + 1).reduce((a, b) => a * b, 1);
      for (let level = 0; level < length; level++) {
        const count = third.filter((cell) => Math.floor(cell / inner) % length === level).length;
        assert.ok(Math.abs(count - third.length / length) <= 2.5, `${shape}: axis ${axis}`);
      }
    });
  }
});

Deno.test("one at a time, a power law's exponents come back as elasticities", async () => {
  const job = sweep(["prey", "pursuit"], { design: "oat", params: { prey: 40, pursuit: 1 } });
  assert.deepEqual(settingsOf(job), [[40, 1], [30, 1], [50, 1], [40, 0.75], [40, 1.25]]);
  const findings = await job.run(formulaLab((p, seed) => seed * p.prey ** 2 / p.pursuit));
  const rows = tableOf(findings, "elasticities").filter(({ metric }) => metric === "spacing");
  assert.deepEqual(rows.map(({ elasticity }) => +elasticity.toFixed(9)), [2, -1]);
});

Deno.test("an elasticity's interval over five seeds holds the true value 95 times in 100", () => {
  const { plan } = sweep(["pursuit"], { design: "oat" });
  const random = new Random(1);
  const noise = () => 1 + 0.2 * (random.next() + random.next() + random.next() - 1.5);
  const hits = Array.from({ length: 2000 }).filter(() => {
    const runs = plan.settings.map(({ params: { pursuit } }) =>
      [1, 2, 3, 4, 5].map((seed) => ({ seed, spacing: pursuit ** 2 * noise() }))
    );
    const [{ low, high }] = elasticities(plan, runs, "spacing");
    return low < 2 && 2 < high;
  }).length;
  // Three standard errors either side.
  assert.ok(Math.abs(hits - 1900) < 30, `${hits} of 2000`);
});

Deno.test("a hypercube's points that coincide count once, and each choice is drawn", async () => {
  const job = sweep(["prey=1:3", "predators=2:3", "predation"], { design: "lhs", seeds: 1 });
  const findings = await job.run(formulaLab((p) => p.prey + p.predators));
  assert.equal(tableOf(findings, "prcc").find(({ metric }) => metric === "spacing").points, 12);
  assert.match(findings.cautions[0], /Only 12 of the 100 settings are distinct/);
  assert.ok(findings.sections[0].parts.some(({ id }) => id === "spacing-by-predation"));
});

Deno.test("a sweep says what would mislead: equal rows, and metrics without values", async () => {
  const cautions = async (job, lab = inlineLab()) => (await job.run(lab)).cautions.join("|");
  const rows = (file) => sweep([], { rows: readRows(file) });
  const steady = formulaLab(() => 1);
  assert.match(await cautions(rows("prey\n5\n5"), steady), /^Only 1 of the 2 .* add seeds.$/);
  const patchy = formulaLab((_, seed) => seed > 2 ? 1 : null);
  assert.match(await cautions(rows("prey\n5"), patchy), /of the 5 runs: spacing in 2\./);
  assert.match(await cautions(sweep(["prey=5"], { burnIn: 5 })), /no step follows the burn-in/);
  const { cautions: none, tables } = await rows("seed,prey\n1,5\n2,5").run(steady);
  assert.deepEqual(none, []);
  assert.deepEqual(tables[1].columns.slice(0, 4), ["setting", "prey", "seed", "runs"]);
});

Deno.test("rows are drawn by their labels, and listed with every digit", async () => {
  const job = sweep([], { rows: readRows("label,width\nbold,1400.5\ntimid,900") });
  const [metric, design] = (await job.run(formulaLab(({ width }) => width))).sections;
  assert.equal(metric.parts[1].layers[0].x, "label");
  assert.equal(design.parts[0].rows[0].width, "1400.5");
});

Deno.test("a --set gives the value that a bare --vary goes around, in any letter case", () => {
  const flags = { set: ["prey=8"], vary: ["Prey"] };
  const job = sweepJobOf((name) => flags[name] ?? [], { params: { prey: 8 } });
  assert.deepEqual(settingsOf(job), [[6], [8], [10]]);
});

Deno.test("a hypercube fills each stratum, and finds which way each factor acts", async () => {
  const job = sweep(["prey=1:40", "pursuit=0:1"], { design: "lhs", points: 40, seeds: 1 });
  assert.equal(new Set(settingsOf(job).map(([prey]) => prey)).size, 40);
  assert.equal(new Set(settingsOf(job).map(([, pursuit]) => Math.floor(pursuit * 40))).size, 40);
  const findings = await job.run(formulaLab((p) => p.prey - 40 * p.pursuit));
  const [prey, pursuit] = tableOf(findings, "prcc").filter(({ metric }) => metric === "spacing");
  assert.ok(prey.prcc > 0.9 && pursuit.prcc < -0.9);
});

Deno.test("sweepJob refuses a design that is empty, wrong or absurdly large", () => {
  for (
    const [vary, rest, message] of [
      [[], {}, /empty/],
      [["prey="], {}, /no values/],
      [["prey=5"], { seeds: 0 }, /"seeds"/],
      [["pursuit=0,5,0,7"], {}, /"pursuit"/],
      [["prey=5,5"], {}, /5 twice/],
      [["prey=5", "Prey=6"], {}, /varied twice/],
      [["pray=5"], {}, /Did you mean "prey"/],
      [["prey=5,-1"], {}, /"prey" to -1/],
      [["prey=5"], { burnIn: 6 }, /burn in/],
      [["prey=1:900:1", "pursuit=0:1:0.001"], {}, /limit is 250,000 runs/],
      [["prey=5"], { design: "lhs", points: 1e9 }, /limit is 250,000 runs/],
      [["prey=1000"], { seeds: 1000, steps: 1e9 }, /limit is 90 days/],
    ]
  ) assert.throws(() => sweep(vary, rest), { name: "InputError", message });
});

Deno.test("every figure of a grid names its metric's unit", async () => {
  const job = sweep(["prey=10,20,30", "avoidance=0,1,2", "pursuit=0,1"], {
    seeds: 2,
    metrics: ["spacing"],
  });
  const findings = await job.run(
    formulaLab(({ prey, avoidance }, seed) => prey * avoidance + seed),
  );
  const labels = JSON.stringify(findings.sections).match(/(?<="label":")[^"]*spacing[^"]*/gi);
  // Three curves, three interactions and a map.
  assert.equal(labels.length, 7);
  for (const label of labels) assert.match(label, / \(px\)$/);
});
