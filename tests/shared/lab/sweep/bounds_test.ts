import assert from "node:assert/strict";
import { inlineLab } from "../../../../shared/lab/inline.ts";
import { run } from "../../../../shared/lab/run.ts";
import { metricBounds } from "../../../../shared/lab/stats/mod.ts";
import { sweepJob } from "../../../../shared/lab/sweep/mod.ts";
import { MODELS } from "../../../../shared/models/registry.ts";
import { resolveSetup } from "../../../../shared/models/setup.ts";

Deno.test("every model's metrics lie within their bounds, whose parameters exist", () => {
  for (const { info } of MODELS) {
    const request = { model: info.id, params: { prey: 40 } };
    const { params } = resolveSetup(request);
    const { metrics } = run({ ...request, steps: 60, burnIn: 0 });
    for (const spec of info.metrics) {
      const named = [spec.least, spec.most].filter((bound) => typeof bound === "string");
      assert.ok(named.every((name) => name in params), `${info.id}: ${named}`);
      const [least, most] = metricBounds(spec, params);
      const value = metrics[spec.name] ?? least;
      assert.ok(value >= least && value <= most + 1e-9, `${info.id}: ${spec.name} is ${value}`);
      if (/^Share|^Polarization/.test(spec.help)) assert.equal(most, 1, spec.name);
    }
  }
});

Deno.test("two seeds give no interval beyond a metric's bounds, in the data or a figure", async () => {
  const vary = [{ name: "prey", values: [10, 20] }];
  const job = sweepJob({ model: "escape", vary, seeds: 2, steps: 10 });
  const attempt = async (kind, input) => {
    const { result } = await inlineLab().attempt(kind, input);
    const [polarization, survivors, spacing] = [[0.53, 3, 1], [0.83, 9, 50]][input.seed - 1];
    const metrics = { ...result.metrics, polarization, survivors, spacing };
    return { ok: true, result: { ...result, metrics } };
  };
  const { tables, sections } = await job.run({ attempt });
  const ends = (rows, name) => rows.map((row) => [row[`${name}_low`], row[`${name}_high`]]);
  const drawn = (name) =>
    sections.flatMap(({ parts }) => parts).find(({ id }) => id === `${name}-by-prey`).layers[1]
      .rows;
  for (const rowsOf of [() => tables.find(({ name }) => name === "settings").rows, drawn]) {
    assert.deepEqual(ends(rowsOf("polarization"), "polarization"), [[0, 1], [0, 1]]);
    assert.deepEqual(ends(rowsOf("survivors"), "survivors"), [[0, 10], [0, 20]]);
    assert.ok(ends(rowsOf("spacing"), "spacing").every(([low, high]) => low === 0 && high > 300));
  }
});
