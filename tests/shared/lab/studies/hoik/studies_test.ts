import assert from "node:assert/strict";
import { inlineLab } from "../../../../../shared/lab/inline.ts";
import { verdictOf } from "../../../../../shared/lab/stats/mod.ts";
import { STUDIES } from "../../../../../shared/lab/studies/hoik/mod.ts";
import {
  baseline,
  FACTORS,
  hypercube,
  oneAtATime,
} from "../../../../../shared/lab/studies/hoik/protocols.ts";
import { OBSERVE, paramsOf } from "../../../../../shared/lab/studies/hoik/tasks.ts";
import { assertClose } from "../../../../support/near.ts";
import { FULL } from "../../../../support/sample.ts";

const lab = inlineLab();
const rowsOf = (findings, name) => findings.tables.find((table) => table.name === name).rows;

function assertSound(findings) {
  const text = JSON.stringify(findings, (name, value) => {
    assert.ok(typeof value !== "number" || Number.isFinite(value), `${name} is ${value}`);
    return value;
  });
  assert.doesNotMatch(text, /NaN|undefined|Infinity/);
  for (const { layers = [], id } of findings.sections.flatMap(({ parts }) => parts)) {
    for (const { rows = [], mark: _, style: __, ...channels } of layers) {
      for (const row of rows) {
        for (const column of Object.values(channels)) assert.ok(column in row, `${id}: ${column}`);
      }
    }
  }
}

for (const study of STUDIES) {
  Deno.test(`${study.id} has a row for each run, and does without those that fail`, async () => {
    const job = study.job("tiny");
    const failing = (every) => {
      let asked = 0;
      return {
        attempt: (kind, input) =>
          asked++ % every ? lab.attempt(kind, input) : Promise.resolve({ ok: false, error: "No." }),
      };
    };
    for (const every of [0, 3, 1]) {
      const findings = await job.run(every ? failing(every) : lab);
      const lost = every ? Math.ceil(job.tasks / every) : 0;
      assert.equal(rowsOf(findings, "runs").length, job.tasks - lost);
      assertSound(findings);
      const judged = findings.claims.filter((claim) => verdictOf(claim) !== "no data");
      if (every === 0) assert.ok(judged.length > 0);
      if (every === 1) assert.deepEqual(judged.map(({ label }) => label), []);
    }
  });
}

Deno.test("the full protocols are the study's, and its hypercube fills every stratum", () => {
  const shape = ({ settings, seeds, steps, burnIn }) => [settings.length, seeds, steps, burnIn];
  assert.deepEqual([baseline, oneAtATime, hypercube].map((make) => shape(make("full"))), [
    [1, 24, 14_000, 2500],
    [23, 6, 10_000, 3000],
    [120, 1, 8000, 2500],
  ]);
  const { settings } = hypercube("full");
  const defaults = paramsOf({});
  assert.equal(new Set(settings.map(({ seed }) => seed)).size, 120);
  for (const factor of FACTORS) {
    const strata = settings.map(({ params }) => (params[factor] / defaults[factor] - 0.6) * 150);
    const middles = strata.map((_, i) => i + 0.5);
    assertClose(strata.sort((a, b) => a - b), middles, 0.501, factor);
  }
});

Deno.test("the analysis recovers a power law that is put in place of the model", async () => {
  const sample = OBSERVE.perform({ params: {}, seed: 1, steps: 100, burnIn: 0 });
  const attempt = (_, { params }) => {
    const { cohesion, pursuit } = paramsOf(params);
    const metrics = { ...sample.metrics, spacing: pursuit ** 2, polarization: 1 / cohesion };
    return Promise.resolve({ ok: true, result: { ...sample, metrics } });
  };
  const findings = await STUDIES[0].job("tiny").run({ attempt });
  const of = (table, output) => rowsOf(findings, table).filter((row) => row.output === output);
  const only = (factor, value) => FACTORS.map((name) => name === factor ? value : 0);
  assertClose(of("elasticities", "spacing").map(({ value }) => value), only("pursuit", 2));
  assertClose(of("elasticities", "polarization").map(({ value }) => value), only("cohesion", -1));
  assertClose(of("prcc", "spacing").find(({ factor }) => factor === "pursuit").value, 1);
  assertClose(of("prcc", "polarization").find(({ factor }) => factor === "cohesion").value, -1);
});

Deno.test(
  "the full study contradicts one figure of the baseline and its models",
  { ignore: !FULL },
  async () => {
    const { claims } = await STUDIES[0].job("full").run(lab);
    const missed = claims.filter((claim) =>
      !/^E[23]/.test(claim.group) && verdictOf(claim) === "not reproduced"
    );
    assert.deepEqual(missed.map(({ label }) => label), ["Death rate over birth rate"]);
  },
);
