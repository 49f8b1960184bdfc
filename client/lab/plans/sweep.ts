import type { Row } from "../../../shared/lab/findings.ts";
import { sweepJobOf } from "../../../shared/lab/flag_text.ts";
import { settingsAlong, sweepSampling } from "../../../shared/lab/sweep/analysis.ts";
import { metricColumn, readRows } from "../../../shared/lab/sweep/mod.ts";
import { type Design, valuesOf, worldIn } from "../design.ts";
import { cellsOf, type Plan } from "./plan.ts";

/** A sweep's job, with a dot for each run. */
export function sweepPlan(design: Design): Plan {
  const job = sweepJobOf((name) => valuesOf(design, name), worldIn(design), readRows);
  const { plan } = job;
  const { info, kind, factors, settings } = plan;
  const outputs = info.metrics.map(({ name }) => metricColumn(plan, name));
  // The first measure, if any was asked for. They follow the model's own metrics.
  const shown = outputs[plan.model.info.metrics.length] ?? outputs[0];
  const keyOf = (row: Row) => factors.map((name) => row[name]).join();
  const describe = (row: Row, output: string) =>
    cellsOf(row, [..."label" in row ? ["label"] : [], ...factors, "seed", output]);
  const spanOf = (name: string) => [...new Set(settings.map(({ params }) => Number(params[name])))];
  return {
    job,
    model: info,
    table: "runs",
    inputs: factors,
    outputs,
    colourColumns: kind === "oat" ? ["seed"] : [...factors, "seed"],
    view: { x: factors[0], y: shown, colour: kind === "oat" ? "" : factors[1] ?? "" },
    sampling: sweepSampling(plan),
    spanOf,
    genes: [],
    along(rows, input) {
      if (kind !== "oat") return rows;
      const keys = new Set(settingsAlong(plan, input).map((at) => keyOf(settings[at].params)));
      return rows.filter((row) => keys.has(keyOf(row)));
    },
    isRun: (dot) => factors.every((name) => name in dot),
    rowOf: (dot, rows) =>
      rows.find((row) => keyOf(row) === keyOf(dot) && row.seed === (dot.seed ?? row.seed)),
    describe,
    watch: (row) => ({
      request: job.runOf(row)!,
      hash: String(row.hash),
      caption: describe(row, "hash"),
    }),
  };
}
