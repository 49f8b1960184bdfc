/** How intervals are taken over an evolution's individuals. */
import { metricsAndMeasures } from "../../measures/mod.ts";
import { modelOf } from "../../models/registry.ts";
import { type Bounds, envelope, metricBounds } from "../stats/bounds.ts";
import type { Sampling } from "../sweep/analysis.ts";
import type { Plan } from "./plan.ts";

/** The bounds of fitness, whatever the genes are. */
export function fitnessBounds({ metric, params, genes, ...ref }: Plan): Bounds {
  const spec = metricsAndMeasures(modelOf(ref).info.metrics).find(({ name }) => name === metric)!;
  return envelope((["min", "max"] as const).map((end) => {
    const values = Object.fromEntries(genes.map((gene) => [gene.name, gene[end]]));
    return metricBounds(spec, { ...params, ...values });
  }));
}

/** The individuals of a trial are kin, so each trial counts once. */
export function evolveSampling(plan: Plan): Sampling {
  const fitness = fitnessBounds(plan);
  return {
    unit: "trial",
    boundsOf(_, column) {
      const gene = plan.genes.find(({ name }) => name === column);
      return gene ? [gene.min, gene.max] : fitness;
    },
  };
}
