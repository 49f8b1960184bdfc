/** What a fit found. A model that does not fit has no estimates, in any file. */
import { writeScenario } from "../../scenario/write.ts";
import type { Findings, Row, Section, Table } from "../findings.ts";
import { modelFiles, modelSections, nameOf } from "../model_files.ts";
import { counted, formatInterval } from "../report/format.ts";
import { median } from "../stats/mod.ts";
import { tableOf } from "../table.ts";
import { lengthUnit } from "../units.ts";
import { acceptedOf } from "./abc/adjust.ts";
import {
  Analysis,
  type CrossValidation,
  DOUBTFUL,
  FEWEST_RUNS,
  type Fit,
  MISFIT,
} from "./analysis.ts";
import { DETERMINED, LEVEL, TRADE_OFF, UNDETERMINED } from "./estimate.ts";
import {
  goodnessFigure,
  posteriorFigures,
  recoveryFigures,
  summariesFigures,
  tradeOffFigure,
} from "./figures.ts";
import { type Draw, type FitPlan, protocolOf } from "./plan.ts";
import type { Prior } from "./prior.ts";
import { unitOf } from "./summaries.ts";
import * as words from "./wording.ts";

const NEAREST_FILE = "nearest.json";
export const FIT_FILES = [
  ...["estimates", "posterior", "measures", "coverage", "runs"].map((name) => `${name}.csv`),
  NEAREST_FILE,
];
const MOST_PAIRS_DRAWN = 3;
const INTERVAL = `${words.percent(LEVEL)} interval`;

export interface FitRun extends Draw {
  /** Null where a run had nothing to measure. */
  readonly summaries: readonly (number | null)[];
}

type MeasuredRun = Draw & { readonly summaries: readonly number[] };

/** The runs that have a value for every summary. */
export function measuredRuns(runs: readonly FitRun[]): MeasuredRun[] {
  return runs.filter((run): run is MeasuredRun => !run.summaries.includes(null));
}

const priorUnits = (priors: readonly Prior[]) =>
  Object.fromEntries(priors.map(({ name, unit }) => [name, unit]));

function runsTable({ priors, summaries, model }: FitPlan, runs: readonly FitRun[]): Table {
  const names = priors.map(({ name }) => name);
  const measured = summaries.map(({ name }) => names.includes(name) ? `measure_${name}` : name);
  return {
    name: "runs",
    help: "Each draw from the priors, with its seed and its measures.",
    columns: ["seed", ...names, ...measured],
    units: {
      ...priorUnits(priors),
      ...Object.fromEntries(
        measured.map((name, j) => [name, unitOf(summaries[j], lengthUnit(model.info))]),
      ),
    },
    rows: runs.map(({ seed, values, summaries }) => (
      { seed, ...values, ...Object.fromEntries(measured.map((name, j) => [name, summaries[j]])) }
    )),
  };
}

/** The runs alone, for a fit that is under way. */
export function unfinishedFindings(plan: FitPlan, runs: readonly FitRun[]): Findings {
  return {
    title: `Fit of ${nameOf(plan.model)} to ${plan.tracksName}`,
    summary: "The fit has too few runs to say anything.",
    cautions: plan.cautions,
    claims: [],
    sections: modelSections(plan.model),
    tables: [runsTable(plan, runs)],
    protocol: protocolOf(plan),
    files: modelFiles(plan.model),
  };
}

function estimatesSection(analysis: Analysis, { posterior }: Fit): Section[] {
  if (posterior === undefined) return [];
  const { estimates, tradeOffs } = posterior;
  const rows = estimates.map((estimate): Row => ({
    Parameter: estimate.prior.name,
    Estimate: estimate.status === "undetermined" ? null : estimate.value,
    [INTERVAL]: words.intervalText(estimate),
    Status: estimate.status,
    Prior: `${estimate.prior.text} ${estimate.prior.unit}`.trim(),
    "Width left": estimate.interval ? words.percent(estimate.interval.width) : null,
  }));
  const help = "Posterior medians. The width left is the interval's, as a share of the prior's " +
    `own: up to ${words.percent(DETERMINED)} is determined, and from ${
      words.percent(UNDETERMINED)
    } undetermined.`;
  const none = `No two parameters trade off: no posterior correlation reaches ±${TRADE_OFF}.`;
  return [{
    heading: "Estimates",
    parts: [
      tableOf("estimates", help, rows),
      ...posteriorFigures(analysis, posterior),
      ...tradeOffs.length === 0 && estimates.length > 1 ? [none] : [],
      ...tradeOffs.flatMap((pair, i) => [
        words.tradeOffText(pair),
        ...i < MOST_PAIRS_DRAWN ? [tradeOffFigure(analysis, posterior, pair)] : [],
      ]),
    ],
  }];
}

function goodnessSection(analysis: Analysis, fit: Fit): Section {
  const rows = fit.checks.map(({ summary, observed, reach, all, nearest }) => ({
    Measure: summary.label,
    Tracks: observed,
    Reach: reach,
    [`Nearest ${fit.nearest.length} runs`]: words.rangeText(nearest),
    "All runs": words.rangeText(all),
  }));
  const advice = fit.p >= DOUBTFUL
    ? "That does not show the model to be true: others may give the same measures."
    : "Other priors, more runs, another parameter or another size of world may come nearer. If " +
      "none does, the model lacks something that these animals do.";
  return {
    heading: "Goodness of fit",
    parts: [
      `${words.verdictText(fit)} ${advice}`,
      tableOf("measures", "The tracks' measures, and the least and most that runs gave.", rows),
      ...summariesFigures(analysis, fit),
      goodnessFigure(analysis, fit),
      `Watch the nearest run with "hoik serve --scenario ${NEAREST_FILE}".`,
    ],
  };
}

function coverageRows(checks: readonly CrossValidation[]) {
  return checks.map(({ prior, cases, coverage }) => ({
    parameter: prior.name,
    cases: cases.length,
    coverage: coverage.value,
    low: coverage.low!,
    high: coverage.high!,
    medianWidth: prior.options ? null : median(cases.map((one) => one.estimate.interval!.width)),
  }));
}

function coverageSection(checks: readonly CrossValidation[]): Section {
  const rows = coverageRows(checks).map(({ parameter, coverage, low, high, medianWidth }) => ({
    Parameter: parameter,
    Coverage: coverage,
    "Its 95% interval": formatInterval({ value: coverage, low, high }),
    "Median width left": medianWidth === null ? null : words.percent(medianWidth),
  }));
  return {
    heading: "Check of the method",
    parts: [
      `Each of ${checks[0].cases.length} runs was taken for the tracks and fitted from the ` +
      `others. Its ${INTERVAL} should hold its true value ${words.percent(LEVEL)} of the time, ` +
      "or more for a whole number, a list or a choice. This checks the method on the model's own " +
      "tracks, and says nothing of whether the model suits yours.",
      tableOf("coverage", "How often the interval held the truth.", rows),
      ...recoveryFigures(checks),
    ],
  };
}

function methodsOf(plan: FitPlan, { table, test }: Analysis): string {
  const runs = table.runs.length;
  const priors = plan.priors.map(({ name, text }) => `${name}: ${text}`).join("; ");
  const measures = plan.summaries.map(({ label }) => label.toLowerCase()).join("; ");
  return `The model "${nameOf(plan.model)}" was fitted by approximate Bayesian computation. ` +
    `${plan.description} ` +
    `Parameters were drawn from uniform priors (${priors}) for ${
      counted(runs, "run")
    }. Each measure (${measures}) was ` +
    "taken as its logit if it is a share, or else its logarithm, over its standard deviation in " +
    `the runs. The ${acceptedOf(runs)} runs nearest to the tracks were weighted by ` +
    "Epanechnikov's kernel, adjusted by local-linear regression (Beaumont, Zhang and Balding, " +
    "2002) and recalibrated (Rodrigues, Prangle and Sisson, 2018). Intervals are the central " +
    `${words.percent(LEVEL)} of that posterior. Their coverage was checked by leaving runs out ` +
    "(Prangle, Blum, Popovic and Sisson, 2014), with Clopper-Pearson intervals. Goodness of " +
    `fit is the mean distance to the ${test.nearest} nearest runs, against the same for ` +
    `${counted(test.nullDistances.length, "run")}, as in gfit of the R package abc (Csilléry, ` +
    `Lemaire, François and Blum). The model is rejected at p < ${MISFIT}.`;
}

function resultTables({ priors, table }: Analysis, fit: Fit): Table[] {
  const { estimates = [], draws } = fit.posterior ?? {};
  const empty = draws ? "" : " Empty, since the model does not fit.";
  const posterior = draws?.rows.map((row, i) => ({
    ...Object.fromEntries(
      priors.map((
        { name, options, at },
        p,
      ) => [name, at(options ? table.runs[row].shares[p] : draws.shares[p][i])]),
    ),
    posterior_weight: draws.weights[i],
  }));
  const measures = fit.checks.map(({ summary, observed, reach, all, nearest }) => ({
    measure: summary.name,
    tracks: observed,
    reach,
    nearestLeast: nearest[0],
    nearestMost: nearest[1],
    least: all[0],
    most: all[1],
  }));
  return [{
    name: "estimates",
    help: `Each parameter's posterior median and ${INTERVAL}.${empty}`,
    columns: ["parameter", "unit", "estimate", "low", "high", "width", "status"],
    rows: estimates.map(({ prior: { name, unit }, value, interval, status }) => (
      { parameter: name, unit, estimate: value, ...interval, status }
    )),
  }, {
    name: "posterior",
    help: `Weighted draws from the posterior.${empty}`,
    columns: [...priors.map(({ name }) => name), "posterior_weight"],
    units: priorUnits(priors),
    rows: posterior ?? [],
  }, tableOf("measures", "The tracks' measures, and the runs' least and most.", measures)];
}

export function fitFindings(plan: FitPlan, all: readonly FitRun[]): Findings {
  const bare = unfinishedFindings(plan, all);
  const runs = measuredRuns(all);
  const cautions = [...plan.cautions];
  if (runs.length < all.length) {
    cautions.push(
      `${counted(all.length - runs.length, "run")} lacked a measure, as when too few animals are ` +
        "left, and count as unlike the tracks.",
    );
  }
  if (runs.length < FEWEST_RUNS) {
    const summary = `A fit needs ${FEWEST_RUNS} runs with every measure, and has ${runs.length}.`;
    return { ...bare, summary, conclusions: [summary], cautions };
  }
  const analysis = new Analysis(plan.priors, plan.summaries, runs);
  const fit = analysis.fit(plan.observed);
  const checks = analysis.crossValidate();
  const verdict = [
    words.verdictText(fit),
    // By chance alone, one of several measures often lies just outside the nearest runs.
    ...fit.checks.filter(({ reach }) =>
      fit.p < DOUBTFUL ? reach !== "matched" : reach === "out of reach"
    ).map(words.missText),
  ];
  const { posterior, p, distance } = fit;
  const estimated = posterior === undefined ? [] : [
    ...posterior.estimates.map(words.estimateText),
    ...posterior.tradeOffs.map(words.tradeOffText),
    words.coverageText(checks),
  ];
  const outcome = { fits: !!posterior, p, distance, tradeOffs: posterior?.tradeOffs ?? [] };
  return {
    ...bare,
    summary: verdict.join(" "),
    methods: methodsOf(plan, analysis),
    conclusions: [...verdict, ...estimated],
    cautions: [...words.doubtsOf(fit, checks), ...cautions],
    sections: [
      ...estimatesSection(analysis, fit),
      goodnessSection(analysis, fit),
      coverageSection(checks),
      ...bare.sections,
    ],
    tables: [
      ...resultTables(analysis, fit),
      tableOf("coverage", "How often intervals held a run's true value.", coverageRows(checks)),
      ...bare.tables,
    ],
    protocol: { ...protocolOf(plan), outcome },
    files: {
      [NEAREST_FILE]: writeScenario(plan.scenarioOf(runs[fit.nearest[0]])),
      ...bare.files,
    },
  };
}
