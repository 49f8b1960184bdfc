import { evolveSampling } from "../../../shared/lab/evolve/sampling.ts";
import type { Row } from "../../../shared/lab/findings.ts";
import { evolveJobOf } from "../../../shared/lab/flag_text.ts";
import { modelOf } from "../../../shared/models/registry.ts";
import { type Design, valuesOf, worldIn } from "../design.ts";
import { cellsOf, type Plan } from "./plan.ts";

/** An evolution's job, with a dot for each individual. */
export function evolvePlan(design: Design): Plan {
  const job = evolveJobOf((name) => valuesOf(design, name), worldIn(design));
  const { plan } = job;
  const genes = plan.genes.map(({ name }) => name);
  const trial = plan.trials > 1 ? ["trial"] : [];
  const describe = (row: Row) => cellsOf(row, [...trial, "generation", "fitness", ...genes]);
  return {
    job,
    model: modelOf(plan).info,
    table: "individuals",
    inputs: ["generation", ...genes],
    outputs: ["fitness", ...genes],
    colourColumns: [...trial, "generation", ...genes],
    view: { x: "generation", y: "fitness", colour: trial[0] ?? "" },
    sampling: evolveSampling(plan),
    spanOf: (input) => input === "generation" ? [0, plan.generations] : [],
    section: "Genes",
    genes,
    along: (rows) => rows,
    isRun: (row) => job.runOf(row) !== null,
    rowOf: (dot) => dot,
    describe,
    watch: (row) => ({
      request: { ...job.runOf(row)!, metric: plan.metric },
      caption: describe(row),
      // With repeats, a fitness is the mean of several runs, and this is the first of them.
      score: plan.repeats === 1 ? row.fitness as number | null : undefined,
    }),
  };
}
