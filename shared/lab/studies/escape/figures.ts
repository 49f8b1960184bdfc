/** Charts of evolved trials. */
import { GENES } from "../../../models/escape/params.ts";
import type { Figure } from "../../figure.ts";
import type { Row } from "../../findings.ts";
import { finite, mean, sd } from "../../stats/mod.ts";
import type { Sample } from "./sample.ts";
import { type Evolved, scoresOf, valuesOf } from "./trials.ts";
import { drawn, WITH_INTERVAL } from "./words.ts";

export const GENERATION = { label: "Generation" };
export const SURVIVORS = { label: "Survivors" };

const generationsOf = ({ trials }: Evolved): number[] => trials[0].map((_, at) => at);

/** Each trial's mean fitness by generation. */
export function fitnessRows({ name, trials }: Evolved): Row[] {
  return trials.flat().map((one) => ({
    name,
    trial: `Trial ${one.trial}`,
    generation: one.generation,
    value: finite(mean(scoresOf(one))),
  }));
}

/** A line for each evolution: the mean over its trials of some figure, with its interval. */
export function courseFigure(
  id: string,
  caption: string,
  label: string,
  all: readonly Evolved[],
  valuesAt: (evolved: Evolved, generation: number) => Sample,
): Figure {
  const rows = all.flatMap((evolved) =>
    generationsOf(evolved).map((generation) => ({
      name: evolved.name,
      generation,
      ...drawn(valuesAt(evolved, generation)),
    }))
  );
  return {
    id,
    caption,
    x: GENERATION,
    y: { label },
    colour: { label: "", domain: all.map(({ name }) => name) },
    layers: [{ mark: "line", rows, x: "generation", ...WITH_INTERVAL, series: "name" }],
  };
}

/** A panel for each evolution: every score that an individual got, under the trials' means. */
export function scoresFigure(all: readonly Evolved[]): Figure {
  const dots = all.flatMap((evolved) =>
    generationsOf(evolved).flatMap((generation) => {
      const scores = new Set(evolved.trials.flatMap((trial) => scoresOf(trial[generation])));
      return [...scores].map((value) => ({ name: evolved.name, generation, value }));
    })
  );
  const channels = { x: "generation", y: "value" };
  return {
    id: "scores",
    caption: "Lines are the trials' means. A dot is a score that at least one individual got.",
    x: GENERATION,
    y: SURVIVORS,
    facet: "name",
    layers: [
      { mark: "dot", rows: dots, ...channels, style: "faint" },
      { mark: "line", rows: all.flatMap(fitnessRows), ...channels, series: "trial" },
    ],
  };
}

/** A panel for each gene, with a line for each trial. */
export function genesFigure({ name, trials }: Evolved): Figure {
  const rows = GENES.flatMap((gene) =>
    trials.flat().map((one) => ({
      gene: `${gene}, against ${name}`,
      trial: `Trial ${one.trial}`,
      generation: one.generation,
      value: mean(valuesOf(one, gene)),
    }))
  );
  return {
    id: `genes-${name}`,
    caption: `Each gene's mean in each trial against ${name}.`,
    x: GENERATION,
    y: { label: "Value", domain: [0, 1] },
    facet: "gene",
    layers: [{ mark: "line", rows, x: "generation", y: "value", series: "trial" }],
  };
}

/** The last generation of all trials together, and its fittest individual. */
export function finalGenesFigure(all: readonly Evolved[]): Figure {
  const rows = all.flatMap(({ name, trials }) => {
    const last = trials.flatMap((trial) => trial.at(-1)!.individuals);
    const fittest = last.reduce((a, b) => (b.fitness ?? -1) > (a.fitness ?? -1) ? b : a);
    return GENES.map((gene) => {
      const values = last.map(({ genes }) => genes[gene]);
      const [value, spread] = [mean(values), sd(values)];
      const [low, high] = [Math.max(0, value - spread), Math.min(1, value + spread)];
      return { name, gene, value, low, high, fittest: fittest.genes[gene] };
    });
  });
  return {
    id: "final-genes",
    caption: "The last generation of all trials together: each gene's mean with one standard " +
      "deviation to either side. Rings are the genes of the fittest individual.",
    x: { label: "Gene", domain: GENES },
    y: { label: "Value", domain: [0, 1] },
    facet: "name",
    layers: [
      { mark: "dot", rows, x: "gene", ...WITH_INTERVAL },
      { mark: "dot", rows, x: "gene", y: "fittest", style: "hollow" },
    ],
  };
}
