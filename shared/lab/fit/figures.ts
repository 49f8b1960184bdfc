/** The figures of a fit's report. */
import type { Figure, Row } from "../figure.ts";
import { formatNumber } from "../report/format.ts";
import type { Analysis, CrossValidation, Fit } from "./analysis.ts";
import type { TradeOff } from "./estimate.ts";
import type { Prior } from "./prior.ts";

const BINS = 12;
const MOST_DOTS = 400;

type Posterior = NonNullable<Fit["posterior"]>;

const labelOf = ({ name, unit }: Prior) => unit ? `${name} (${unit})` : name;

/** The share of the weight in each of `BINS` equal parts of 0 to 1. */
function histogram(shares: readonly number[], weights = shares.map(() => 1)): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const bins = new Array<number>(BINS).fill(0);
  shares.forEach((share, i) => {
    bins[Math.min(BINS - 1, Math.floor(share * BINS))] += weights[i] / total;
  });
  return bins;
}

/** Each number's posterior over its prior. */
export function posteriorFigures({ priors, table }: Analysis, { draws }: Posterior): Figure[] {
  const rows = priors.flatMap((prior, p) => {
    if (prior.options) return [];
    const curves = {
      posterior: histogram(draws.shares[p], [...draws.weights]),
      prior: histogram(table.runs.map(({ shares }) => shares[p])),
    };
    return Object.entries(curves).flatMap(([curve, bins]) => {
      // Several bins hold the same value of a short list.
      const byValue = new Map<number, number>();
      bins.forEach((share, bin) => {
        const value = prior.at((bin + 0.5) / BINS) as number;
        byValue.set(value, (byValue.get(value) ?? 0) + share);
      });
      const parameter = labelOf(prior);
      return Array.from(byValue, ([value, share]) => ({ parameter, curve, value, share }));
    });
  });
  return rows.length === 0 ? [] : [{
    id: "posterior",
    caption: "Each parameter before the tracks are seen (prior) and after (posterior). Where the " +
      "two are alike, the tracks say nothing of it.",
    x: { label: "Value" },
    y: { label: "Probability", domain: [0, Math.max(...rows.map(({ share }) => share))] },
    facet: "parameter",
    free: "x",
    layers: [{ mark: "line", rows, x: "value", y: "share", series: "curve" }],
  }];
}

export function tradeOffFigure(
  { priors }: Analysis,
  { draws }: Posterior,
  { names, correlation }: TradeOff,
): Figure {
  const [a, b] = names.map((name) => priors.findIndex((prior) => prior.name === name));
  const rows = draws.rows.map((_, i) => (
    { x: priors[a].at(draws.shares[a][i]), y: priors[b].at(draws.shares[b][i]) }
  ));
  return {
    id: `trade-off-${a}-${b}`,
    caption: `Draws from the posterior. The correlation is ${formatNumber(correlation, 2)}.`,
    x: { label: labelOf(priors[a]) },
    y: { label: labelOf(priors[b]) },
    layers: [{ mark: "dot", rows, x: "x", y: "y" }],
  };
}

/** The tracks among the runs, in each summary against the first. */
export function summariesFigures({ summaries, table }: Analysis, fit: Fit): Figure[] {
  if (summaries.length < 2) return [];
  const dots = (which: string, points: readonly (readonly number[])[]): Row[] =>
    summaries.slice(1).flatMap(({ label }, j) =>
      points.map((values) => ({ which, measure: label, x: values[0], y: values[j + 1] }))
    );
  const others = table.runs.filter((_, row) => row < MOST_DOTS && !fit.nearest.includes(row));
  const marked = [
    ...dots("nearest runs", fit.nearest.map((row) => table.runs[row].summaries)),
    ...dots("tracks", [fit.checks.map(({ observed }) => observed)]),
  ];
  const faint = dots("runs", others.map((run) => run.summaries));
  return [{
    id: "measures",
    caption: `The tracks, the runs nearest to them, and ${others.length} other runs (faint).`,
    x: { label: summaries[0].label },
    y: { label: "Value" },
    facet: "measure",
    free: "y",
    layers: [
      { mark: "dot", rows: faint, x: "x", y: "y", style: "faint" },
      { mark: "dot", rows: marked, x: "x", y: "y", series: "which" },
    ],
  }];
}

/** The null distribution of the goodness-of-fit test, with the tracks' distance. */
export function goodnessFigure({ test }: Analysis, { distance }: Fit): Figure {
  const sorted = test.nullDistances.toSorted((a, b) => b - a);
  const rows = sorted.map((value, i) => ({ distance: value, share: (i + 1) / sorted.length }))
    .filter((_, i) => i < 50 || i % 10 === 9);
  const most = 1.15 * Math.max(distance, sorted[0]) || 1;
  return {
    id: "goodness",
    caption: `How far each run is from the ${test.nearest} others nearest to it, and how far the ` +
      "tracks are from theirs.",
    x: { label: "Distance (standard deviations of the runs)", domain: [0, most] },
    y: { label: "Share of runs this far or farther", domain: [0, 1] },
    layers: [
      { mark: "line", rows, x: "distance", y: "share" },
      { mark: "rule", x: distance, label: "tracks" },
    ],
  };
}

export function recoveryFigures(checks: readonly CrossValidation[]): Figure[] {
  const rows = checks.flatMap(({ prior, cases }) =>
    prior.options ? [] : cases.slice(0, MOST_DOTS / 2).map(({ truth, estimate }) => (
      { parameter: labelOf(prior), truth, median: estimate.value }
    ))
  );
  return rows.length === 0 ? [] : [{
    id: "recovery",
    caption: "The estimate against the truth, for runs fitted from the others. A level cloud is " +
      "a parameter that such tracks do not determine.",
    x: { label: "True value" },
    y: { label: "Posterior median" },
    facet: "parameter",
    free: "both",
    layers: [{ mark: "dot", rows, x: "truth", y: "median" }],
  }];
}
