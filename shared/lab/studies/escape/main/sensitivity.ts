/** The paper's sensitivity analyses: one trial against `nearest` for each changed setting. */
import type { Plan } from "../../../evolve/mod.ts";
import type { Figure } from "../../../figure.ts";
import type { Claim, Criterion, Section } from "../../../findings.ts";
import type { Size } from "../../../job.ts";
import { finite, mean, NEGATIVE } from "../../../stats/mod.ts";
import { tableOf } from "../../../table.ts";
import { fitnessRows, GENERATION, SURVIVORS } from "../figures.ts";
import { describePlan, planAt } from "../protocol.ts";
import { estimateOf, type Sample } from "../sample.ts";
import { cutTo, type Evolved, firstScores, fitnessAt, gainsOf, spreadAt } from "../trials.ts";
import { listed, stated } from "../words.ts";
import { gainEffect } from "./claims.ts";
import { type Setting, SETTING_WITHIN, SETTINGS } from "./recorded.ts";

type Runs = Readonly<Record<string, Evolved>>;

const GENERATIONS = { full: 20, quick: 3, tiny: 1 };
const USUAL = "population 30";

const changes = (one: Setting): boolean => Boolean(one.params ?? one.mutationRate ?? one.crowd);

/** The plans of the settings that change something. */
export function sensitivityPlans(size: Size): Record<string, Plan> {
  const { population } = planAt(size, {});
  const changed = SETTINGS.filter(changes);
  return Object.fromEntries(changed.map(({ name, params, mutationRate, crowd = 1 }) => [
    name,
    planAt(size, { attack: "nearest", ...params }, {
      trials: 1,
      generations: GENERATIONS[size],
      population: Math.round(population * crowd),
      mutationRate,
    }),
  ]));
}

/** Every setting's trial. Those that change nothing are the main experiment's first. */
export function withUsual(changed: Runs, nearest: Evolved): Runs {
  const usual = cutTo(nearest, Object.values(changed)[0].plan);
  return Object.fromEntries(
    SETTINGS.map(({ name }) => [name, changed[name] ?? { ...usual, name }]),
  );
}

/** The generations with a recorded mean that a plan reaches. A smaller size ends before the last. */
function recordedIn({ generations }: Plan): number[] {
  return [0, GENERATIONS.full].filter((generation) => generation <= generations);
}

/** The mean of the recorded trials that one trial of ours stands for. */
function recordedMean(settings: readonly Setting[], at: number): number {
  return Number(mean(settings.map(({ recorded }) => recorded[at])).toFixed(1));
}

/** Each of our trials is judged once, however many of the authors' settings it stands for. */
function recordedClaims(runs: Runs, nearest: Evolved): Claim[] {
  const claim = (label: string, settings: readonly Setting[], at: number, ours: Sample) => {
    const value = recordedMean(settings, at);
    return {
      group: "Sensitivity: recorded mean fitness",
      label,
      published: { value },
      ours: estimateOf(ours),
      criterion: { near: value, within: SETTING_WITHIN[at] },
    };
  };
  const changed = SETTINGS.filter((one) => changes(one) && !one.sameAs).flatMap(
    ({ name, params }) => {
      const alike = SETTINGS.filter((one) => one.name === name || one.sameAs === name);
      const claims = recordedIn(runs[name].plan).map((generation, at) =>
        claim(
          `${listed(alike.map((one) => one.name))}, generation ${generation}`,
          alike,
          at,
          // Later individuals are kin, so their spread says little about another trial.
          at === 0 ? firstScores(runs[name]) : fitnessAt(runs[name]),
        )
      );
      // In an unchanged world, generation 0 plays the main experiment's rounds, and is judged there.
      return params ? claims : claims.slice(1);
    },
  );
  const usual = recordedIn(runs[USUAL].plan).slice(1).map((generation) => ({
    ...claim(
      `the usual settings, generation ${generation}`,
      SETTINGS.filter((one) => !changes(one)),
      1,
      fitnessAt(nearest, generation),
    ),
    effect: gainEffect(nearest, generation),
    note: "The main experiment's trials, against the mean of the authors' three.",
  }));
  return [...changed, ...usual];
}

/** @param nearest The main experiment against that attack. */
export function sensitivityClaims(runs: Runs, nearest: Evolved): Claim[] {
  const gain = (name: string) => gainsOf(runs[name])[0];
  const spread = (name: string) => spreadAt(runs[name])[0];
  const last = (name: string) => fitnessAt(runs[name])[0];
  const share = (name: string) => gain(USUAL) > 0 ? gain(name) / gain(USUAL) : NaN;
  const claim = (label: string, published: string, value: number, criterion: Criterion) => ({
    group: "Sensitivity: the paper's claims, from one trial each",
    label,
    published,
    ours: { value: finite(value) },
    criterion,
  });
  const [slow, usual, fast] = [0.05, 0.3, 0.7].map((rate) => `mutation rate ${rate}`);
  return [
    claim(
      "Gain with perception 300, as a share of the usual gain",
      "Learning stops",
      share("perception 300"),
      { below: 0.25 },
    ),
    claim(
      "Gain with a 360° view, as a share of the usual gain",
      "Learning nearly stops",
      share("field of view 360°"),
      { below: 0.5 },
    ),
    claim(
      "Final gene spread, population 30 minus population 50",
      "30 converges best",
      spread(USUAL) - spread("population 50"),
      NEGATIVE,
    ),
    claim(
      "Final gene spread, mutation rate 0.3 minus the better of the others",
      "0.3 converges best",
      spread(usual) - Math.min(spread(slow), spread(fast)),
      NEGATIVE,
    ),
    {
      ...claim(
        "Final fitness, mutation rate 0.7 minus 0.3",
        "0.7 holds fitness back",
        last(fast) - last(usual),
        { below: -1 },
      ),
      note: "It does not hold in the authors' data: their three rates end within 1 of each other.",
    },
    ...recordedClaims(runs, nearest),
  ];
}

function analysisFigure(runs: Runs, analysis: string): Figure {
  const settings = SETTINGS.filter((one) => one.analysis === analysis);
  const recorded = settings.flatMap(({ name, recorded }) =>
    recordedIn(runs[name].plan).map((generation, i) => ({
      name,
      generation,
      value: recorded[i],
    }))
  );
  const channels = { x: "generation", y: "value", series: "name" };
  return {
    id: `sensitivity-${analysis.replaceAll(" ", "-")}`,
    caption: `Mean fitness by ${analysis}. Rings are recorded means.`,
    x: GENERATION,
    y: SURVIVORS,
    colour: { label: "", domain: settings.map(({ name }) => name) },
    layers: [
      { mark: "line", rows: settings.flatMap(({ name }) => fitnessRows(runs[name])), ...channels },
      { mark: "dot", rows: recorded, ...channels, style: "hollow" },
    ],
  };
}

export function sensitivitySection(runs: Runs): Section {
  const rows = SETTINGS.map(({ name, recorded: [first, last] }) => ({
    Setting: name,
    Recorded: `${first} → ${last}`,
    Ours: `${stated(fitnessAt(runs[name], 0))} → ${stated(fitnessAt(runs[name]))}`,
    Gain: stated(gainsOf(runs[name])),
    "Final gene spread": stated(spreadAt(runs[name]), 2),
  }));
  const start = (name: string) => stated(fitnessAt(runs[name], 0));
  const analyses = new Set(SETTINGS.map(({ analysis }) => analysis));
  return {
    heading: "Sensitivity",
    parts: [
      `Each setting has ${describePlan(runs[USUAL].plan)} against nearest, unless it changes the ` +
      "population. All start from the genes and seeds of the main experiment's first trial, so " +
      "the three settings that change nothing are that one trial, where the authors ran three. " +
      "One trial gives no interval, so whatever rests on one is inconclusive.",
      `Read a gain beside its start. Random genes score ${start("perception 300")} with ` +
      `perception 300 and ${start("field of view 360°")} with a 360° view, against ` +
      `${start(USUAL)} with the usual settings. Perception 1500 already covers the whole ` +
      "wrapped world, so on the same seeds its line lies under that of 3000.",
      tableOf("sensitivity", "Mean fitness in the first and the last generation.", rows),
      ...[...analyses].map((analysis) => analysisFigure(runs, analysis)),
    ],
  };
}
