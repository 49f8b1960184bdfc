import assert from "node:assert/strict";
import { evolveJob } from "../../../shared/lab/evolve/job.ts";
import { run } from "../../../shared/lab/run.ts";
import { sweepJob } from "../../../shared/lab/sweep/job.ts";
import { readRows } from "../../../shared/lab/sweep/rows.ts";
import { codeOf } from "../../../shared/lab/task_code.ts";
import { AWKWARD, edited, SMALL } from "../../support/model_files.ts";

/** Does each task where it is asked for. */
const LAB = { attempt: (kind, input) => ({ ok: true, result: kind.perform(input) }) };

async function tablesOf(request) {
  const { tables, sections } = await sweepJob({ steps: 20, seeds: 2, ...request }).run(LAB);
  assert.deepEqual(sections.at(-1).parts, [{ listing: request.source }]);
  return Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
}

Deno.test("both kinds of sensitivity analysis find the parameter that drives a file's metric", async () => {
  const source = `${AWKWARD}metric("площадь", größe ** 2);`;
  const request = { source, vary: [{ name: "größe" }, { name: "速度" }] };
  const of = (rows, name) =>
    rows.find(({ metric, parameter }) => metric === "площадь" && parameter === name);
  const { elasticities } = await tablesOf({ ...request, design: "oat" });
  assert.ok(Math.abs(of(elasticities, "größe").elasticity - 2) < 1e-6);
  assert.equal(of(elasticities, "速度").elasticity, 0);
  const { prcc } = await tablesOf({ ...request, design: "lhs", points: 12, seeds: 1 });
  assert.ok(of(prcc, "größe").prcc > 0.999);
});

Deno.test("rows name a file's parameters in any script, case and normal form", async () => {
  const csv = `# ${"GRÖßE".normalize("NFD")};ऊर्जा\n20,5;нет\n`;
  const rows = readRows(csv, { source: AWKWARD });
  const { runs: [{ hash }] } = await tablesOf({ source: AWKWARD, rows });
  assert.equal(
    hash,
    run({ source: AWKWARD, params: { größe: 20.5, ऊर्जा: "нет" }, steps: 20 }).hash,
  );
});

Deno.test("a file's names never take the place of the lab's own columns", async () => {
  const named = (name) => SMALL.replaceAll("pull", name);
  for (const name of ["setting", "seen_low"]) {
    const request = { source: named(name), vary: [{ name }] };
    assert.throws(
      () => sweepJob(request),
      new RegExp(`(runs|settings).csv has a column "${name}"`),
    );
  }
  for (const name of ["trial", "generation", "individual", "fitness", "repeat", "score"]) {
    const request = { source: named(name), genes: [name], metric: "seen" };
    assert.throws(() => evolveJob(request), new RegExp(`has a column "${name}"`));
  }
  const source = edited(SMALL, 'metric("seen"', 'metric("setting"');
  const { settings } = await tablesOf({ source, vary: [{ name: "pull", values: [0, 0.1] }] });
  assert.deepEqual(settings.map(({ setting }) => setting), [1, 2]);
  assert.ok(settings[0].metric_setting > 0);
});

Deno.test("a run of a file is stored under the compiler's code", () => {
  const code = codeOf("run", { model: "file", source: SMALL });
  assert.ok(code);
  assert.notEqual(code, codeOf("run", {}));
});
