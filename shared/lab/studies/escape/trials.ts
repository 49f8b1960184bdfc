/** Figures of evolved trials. A trial is the independent unit, so most come one for each trial. */
import { GENES } from "../../../models/escape/params.ts";
import {
  evolve,
  type Generation,
  generationRows,
  type Genes,
  individualRows,
  type Plan,
} from "../../evolve/mod.ts";
import { fitnessBounds } from "../../evolve/sampling.ts";
import type { Estimate, Row, Table } from "../../findings.ts";
import { bootstrap, bounded, differenceBounds, mean, present, sd, SHARE } from "../../stats/mod.ts";
import { tableOf } from "../../table.ts";
import type { Lab } from "../../task.ts";
import { minus, type Sample, sampleOf } from "./sample.ts";

export type Trial = readonly Generation[];

/** The trials of one plan, under the name that a report gives them. */
export interface Evolved {
  readonly name: string;
  readonly plan: Plan;
  readonly trials: readonly Trial[];
}

/** Evolves several plans side by side. */
export async function evolveAll<Name extends string>(
  lab: Lab,
  plans: Readonly<Record<Name, Plan>>,
): Promise<Record<Name, Evolved>> {
  const entries = Object.entries<Plan>(plans).map(async ([name, plan]) => [
    name,
    { name, plan, trials: await evolve(lab, plan) },
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** The first trials and generations, which are what a smaller plan would have given. */
export function cutTo(evolved: Evolved, { trials, generations }: Plan): Evolved {
  return {
    name: evolved.name,
    plan: { ...evolved.plan, trials, generations },
    trials: evolved.trials.slice(0, trials).map((trial) => trial.slice(0, generations + 1)),
  };
}

export function scoresOf({ individuals }: Generation): number[] {
  return present(individuals.map(({ fitness }) => fitness));
}

export function valuesOf({ individuals }: Generation, gene: string): number[] {
  return individuals.map(({ genes }) => genes[gene]);
}

/** Each trial's mean fitness. As in all that follow, generation -1 is the last. */
export function fitnessAt({ plan, trials }: Evolved, generation = -1): Sample {
  const means = trials.map((trial) => mean(scoresOf(trial.at(generation)!)));
  return sampleOf(means, fitnessBounds(plan));
}

export function gainsOf(evolved: Evolved, generation = -1): Sample {
  return minus(fitnessAt(evolved, generation), fitnessAt(evolved, 0));
}

/** The scores of generation 0. Only there are the individuals of a trial independent. */
export function firstScores({ plan, trials }: Evolved): Sample {
  return sampleOf(trials.flatMap(([first]) => scoresOf(first)), fitnessBounds(plan));
}

export function geneAt({ trials }: Evolved, gene: string, generation = -1): Sample {
  return sampleOf(trials.map((trial) => mean(valuesOf(trial.at(generation)!, gene))), SHARE);
}

/** Each trial's standard deviation of a gene, averaged over the genes. */
export function spreadAt({ trials }: Evolved, generation = -1): Sample {
  const spreads = trials.map((trial) =>
    mean(GENES.map((gene) => sd(valuesOf(trial.at(generation)!, gene))))
  );
  return sampleOf(spreads, SHARE);
}

/** For each gene, the standard deviation of the trials' means. */
export function disagreementAt(evolved: Evolved, generation = -1): number[] {
  return GENES.map((gene) => sd(geneAt(evolved, gene, generation)));
}

/**
 * The change in `disagreementAt` between two generations, averaged over the genes and some
 * evolutions. The genes of a trial are linked, so the interval comes from resampling the trials.
 */
export function disagreementChange(all: readonly Evolved[], from: number, to: number): Estimate {
  const [before, after] = [from, to].map((generation) =>
    all.flatMap((one) => GENES.map((gene) => geneAt(one, gene, generation)))
  );
  const level = (samples: Sample[], drawn: number[]) =>
    mean(samples.map((means) => sd(drawn.map((trial) => means[trial]))));
  const trials = all[0].trials.map((_, trial) => trial);
  const change = bootstrap([trials], ([drawn]) => level(after, drawn) - level(before, drawn));
  return bounded(change, differenceBounds(SHARE, SHARE));
}

/** The genes of the fittest in each trial's last generation. */
export function championsOf({ trials }: Evolved): Genes[] {
  return trials.map((trial) => trial.at(-1)!.individuals.at(-1)!.genes);
}

/** The data files of some evolutions, told apart by a column of their names. */
export function evolutionTables(column: string, all: readonly Evolved[], prefix = ""): Table[] {
  const rows = (rowsOf: (plan: Plan, generations: Generation[]) => Row[]) =>
    all.flatMap(({ name, plan, trials }) =>
      rowsOf(plan, trials.flat()).map((row) => ({ [column]: name, ...row }))
    );
  return [
    tableOf(`${prefix}individuals`, "Each one's fitness, genes and seed.", rows(individualRows)),
    tableOf(`${prefix}generations`, "Fitness and genes by generation.", rows(generationRows)),
  ];
}
