/** The main experiment's text and figures. */
import { GENES } from "../../../../models/escape/params.ts";
import { resolveScenario } from "../../../../scenario/scenario.ts";
import { writeScenario } from "../../../../scenario/write.ts";
import { fitnessInput, roundSeed } from "../../../evolve/mod.ts";
import type { Section } from "../../../findings.ts";
import { mean } from "../../../stats/mod.ts";
import { tableOf } from "../../../table.ts";
import { courseFigure, finalGenesFigure, genesFigure, scoresFigure } from "../figures.ts";
import { type Played, trialMeans } from "../matches.ts";
import { ATTACKS } from "../protocol.ts";
import { estimateOf, minus } from "../sample.ts";
import { type Evolved, fitnessAt, gainsOf, geneAt, spreadAt } from "../trials.ts";
import { listed, stated } from "../words.ts";
import type { Main } from "./claims.ts";
import { RECORDED } from "./recorded.ts";

export function fitnessSection(main: Main): Section {
  const all = Object.values(main);
  const gains = all.map((one) => `${stated(gainsOf(one))} under ${one.name}`);
  return {
    heading: "Fitness",
    parts: [
      "The attack says whom the predator goes for: the middle of the prey that it sees " +
      "(centroid), the closest (nearest), any one (random), or the one farthest from the middle " +
      "(peripheral). All four start from the same random genes and meet the same seeds.",
      `From the first generation to the last, mean fitness changes by ${listed(gains)}.`,
      courseFigure(
        "fitness",
        "Mean fitness against each attack, with its 95% interval over the trials.",
        "Survivors",
        all,
        fitnessAt,
      ),
      scoresFigure(all),
    ],
  };
}

export function geneSection(main: Main): Section {
  const rows = ATTACKS.flatMap((attack) => {
    const row = (source: string, valueOf: (gene: string, at: number) => number) => ({
      Attack: attack,
      Source: source,
      ...Object.fromEntries(GENES.map((gene, at) => [gene, valueOf(gene, at).toFixed(2)])),
    });
    return [
      row("recorded", (_, at) => RECORDED[attack].genes[at]),
      row("ours", (gene) => mean(geneAt(main[attack], gene))),
    ];
  });
  return {
    heading: "Genes",
    parts: [
      "A gene is the weight of one tendency, from 0 to 1, and all prey in a round share it. " +
      "Where the trials move together, selection is at work. Where they fan out, the gene " +
      "matters little or several values do equally well. Only repel is steady enough between " +
      "the authors' trials to test against its recorded value.",
      tableOf("final-genes", "Each gene's mean in the last generation.", rows),
      finalGenesFigure(Object.values(main)),
      ...Object.values(main).map(genesFigure),
    ],
  };
}

export function driftSection(main: Main, control: Evolved): Section {
  const beyond = (one: Evolved) => minus(spreadAt(one), spreadAt(control));
  const narrower = ATTACKS.filter((attack) => estimateOf(beyond(main[attack])).high! < 0);
  const rows = ATTACKS.map((attack) => ({
    Attack: attack,
    Recorded: RECORDED[attack].spread,
    Ours: stated(spreadAt(main[attack]), 2),
    "Ours minus drift": stated(beyond(main[attack]), 2),
  }));
  return {
    heading: "Convergence, or drift?",
    parts: [
      "A small population loses variety even if no gene matters. Our control breeds the same " +
      "first generations with equal fitness for all. Its genes' spread within a trial goes from " +
      `${stated(spreadAt(control, 0), 2)} to ${stated(spreadAt(control), 2)}. Selection ends ` +
      `clearly below that under ${narrower.length > 0 ? listed(narrower) : "no attack"}.`,
      courseFigure(
        "spread",
        "A gene's standard deviation within a trial, averaged over the genes and trials.",
        "Spread",
        [...Object.values(main), control],
        (one, generation) => [mean(spreadAt(one, generation))],
      ),
      tableOf("spread", "The genes' spread in the last generation.", rows),
    ],
  };
}

/** The best of an attack's last generations, with the seed of the round that it won in. */
function fittestOf({ plan, trials }: Evolved) {
  return trials.map((past) => {
    const { trial, generation, individuals } = past.at(-1)!;
    const one = individuals.at(-1)!;
    return { ...one, trial, seed: roundSeed(plan, trial, generation, one.index) };
  }).reduce((a, b) => (b.fitness ?? -1) > (a.fitness ?? -1) ? b : a);
}

export function scenarioFiles(main: Main): Record<string, string> {
  return Object.fromEntries(ATTACKS.map((attack) => {
    const { genes, seed } = fittestOf(main[attack]);
    const scenario = resolveScenario(fitnessInput(main[attack].plan, genes, seed));
    return [`fittest-${attack}.json`, writeScenario(scenario)];
  }));
}

export function fittestSection(main: Main, formation: readonly Played[]): Section {
  const rows = ATTACKS.map((attack) => {
    const { trial, fitness, genes } = fittestOf(main[attack]);
    return {
      Attack: attack,
      Trial: trial,
      Survivors: fitness,
      Polarization: stated([trialMeans(formation, { attack })[trial - 1]], 2),
      ...Object.fromEntries(GENES.map((gene) => [gene, genes[gene].toFixed(2)])),
    };
  });
  return {
    heading: "Watch the fittest",
    parts: [
      "Each attack's fittest prey are saved beside this report with the seed of their round. " +
      'Watch them with "hoik serve --scenario fittest-nearest.json". A best score is partly ' +
      "luck: the study escape-cross plays them on fresh seeds. Polarization is 1 if all prey " +
      "head one way, and is the mean over whole rounds on fresh seeds.",
      tableOf("fittest", "The fittest of each attack's last generations.", rows),
    ],
  };
}
