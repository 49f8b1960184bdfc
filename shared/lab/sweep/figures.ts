/** The figures for one metric that suit a sweep's design. */
import type { MetricSpec } from "../../engine/model.ts";
import type { Axis, Figure, Layer } from "../figure.ts";
import type { Row } from "../findings.ts";
import { formatNumber } from "../report/format.ts";
import { metricUnit } from "../units.ts";
import {
  elasticities,
  isNumeric,
  marginalMeans,
  rankCorrelations,
  type Runs,
  settingMeans,
  settingsAlong,
  sweepSampling,
} from "./analysis.ts";
import { strongestInteractions } from "./interactions.ts";
import { spreadOrder } from "./order.ts";
import { metricColumn, type SweepPlan } from "./plan.ts";

const [MOST_DOTS, MOST_CELLS, MOST_SERIES, MOST_SCATTERS] = [600, 2500, 6, 2];
/** Rows beyond this many are drawn by their numbers, and not their labels. */
const MOST_LABELS = 20;
/** The pairs of factors that are drawn for a metric. */
const MOST_PAIRS = 3;
const ROW_AXES: Readonly<Record<string, string>> = {
  setting: "Setting, as numbered in settings.csv",
  label: "Label",
};

/** One metric of a sweep. */
interface Subject {
  readonly plan: SweepPlan;
  readonly runs: Runs;
  readonly column: string;
  readonly label: string;
  /** The metric's axis, which names its unit. */
  readonly axis: { readonly label: string };
}

/** At most so many of the rows, spread over them and in their order. */
function sample(rows: readonly Row[], most = MOST_DOTS): readonly Row[] {
  if (rows.length <= most) return rows;
  return spreadOrder([rows.length]).slice(0, most).sort((a, b) => a - b).map((i) => rows[i]);
}

function axisOf({ plan }: Subject, factor: string): Axis {
  const spec = plan.info.params[factor];
  return { label: spec.kind !== "choice" && spec.unit ? `${factor} (${spec.unit})` : factor };
}

function meanLayer({ column }: Subject, mark: "line" | "dot", rows: readonly Row[], x: string) {
  const interval = { low: `${column}_low`, high: `${column}_high` };
  const known = rows.filter((row) => row[column] !== null);
  return { mark, rows: sample(known), x, y: column, ...interval } satisfies Layer;
}

function intervalNote({ plan }: Subject): string {
  return plan.seeds > 1 ? "means over seeds with 95% intervals" : "one seed, so no intervals";
}

/** The metric against one factor, perhaps with a line for each value of another. */
function curve(subject: Subject, rows: readonly Row[], x: string, series?: string): Figure {
  const { plan, column, label } = subject;
  const numeric = isNumeric(plan, x);
  const means = marginalMeans(rows, series ? [x, series] : [x], column, sweepSampling(plan));
  if (numeric) means.sort((a, b) => Number(a[x]) - Number(b[x]));
  const others = plan.kind === "grid"
    ? plan.factors.filter((name) => name !== x && name !== series)
    : [];
  const known = rows.filter((row) => row[column] !== null);
  const dots = sample(known);
  const shown = dots.length < known.length ? "some of the runs" : "the runs";
  return {
    id: `${column}-by-${x}`,
    caption: `${label} against ${x}${series ? `, for each ${series}` : ""}: ` +
      `${intervalNote(subject)}. Faint dots are ${shown}.` +
      (series ? " Lines that are not parallel suggest an interaction." : "") +
      (others.length > 0 ? ` Averaged over ${others.join(", ")}.` : ""),
    x: axisOf(subject, x),
    y: subject.axis,
    ...series && { colour: axisOf(subject, series) },
    layers: [
      { mark: "dot", rows: dots, x, y: column, series, style: "faint" },
      { ...meanLayer(subject, numeric && means.length > 1 ? "line" : "dot", means, x), series },
    ],
  };
}

/** For the pairs of factors that interact most: the metric against one, with lines for the other. */
function interactionFigures(subject: Subject): Figure[] {
  const { plan, runs, column, label } = subject;
  const crossed = plan.kind === "grid";
  const pairs = strongestInteractions(runs.flat(), plan.factors, column, crossed, MOST_PAIRS);
  return pairs.map(({ x, series, rows, classed }) => {
    const means = marginalMeans(rows, [x, series], column, sweepSampling(plan));
    if (isNumeric(plan, x)) means.sort((a, b) => Number(a[x]) - Number(b[x]));
    const others = plan.factors.filter((name) => name !== x && name !== series);
    // Off a grid, a mean depends on which settings fell into its cell, and seeds do not show that.
    const { low, high, ...line } = meanLayer(subject, "line", means, x);
    const note = crossed
      ? intervalNote(subject)
      : "means of the runs in each cell, without intervals";
    return {
      id: `${column}-by-${x}-and-${series}`,
      caption: `${label}: the interaction of ${x} and ${series} (${note}). ` +
        "Lines that are not parallel suggest that the effect of one depends on the other." +
        (classed.length > 0 ? ` In three ranges: ${classed.join(", ")}.` : "") +
        (others.length > 0 ? ` Averaged over ${others.join(", ")}.` : ""),
      x: axisOf(subject, x),
      y: subject.axis,
      colour: axisOf(subject, series),
      layers: [{ ...line, series, ...crossed && { low, high } }, { ...line, mark: "dot", series }],
    };
  });
}

function gridFigures(subject: Subject): Figure[] {
  const { plan, runs, column, label } = subject;
  const rows = runs.flat();
  const levels = (name: string) => plan.shape[plan.factors.indexOf(name) + 1];
  const moving = plan.factors.filter((name) => levels(name) > 1)
    .sort((a, b) => +isNumeric(plan, b) - +isNumeric(plan, a) || levels(b) - levels(a));
  const [x = plan.factors[0], y] = moving;
  if (y === undefined) return [curve(subject, rows, x)];
  const curves = moving.length === 2 && levels(y) <= MOST_SERIES
    ? [curve(subject, rows, x, y)]
    : [...moving.map((name) => curve(subject, rows, name)), ...interactionFigures(subject)];
  if (Math.min(levels(x), levels(y)) < 3 || levels(x) * levels(y) > MOST_CELLS) return curves;
  const others = moving.length > 2 ? ` and ${moving.slice(2).join(", ")}` : "";
  const cells = marginalMeans(rows, [x, y], column, sweepSampling(plan)).filter((row) =>
    row[column] !== null
  );
  return [...curves, {
    id: `${column}-map`,
    caption: `${label} over ${x} and ${y}, averaged over seeds${others}.`,
    x: axisOf(subject, x),
    y: axisOf(subject, y),
    colour: subject.axis,
    layers: [{ mark: "cell", rows: cells, x, y, fill: column }],
  }];
}

/** The rows that have a value in a column, the greatest in size first. */
function ranked(rows: readonly Row[], column: string): Row[] {
  const size = (row: Row) => Math.abs(Number(row[column]));
  return rows.filter((row) => row[column] !== null).sort((a, b) => size(b) - size(a));
}

function oatFigures(subject: Subject): Figure[] {
  const { plan, runs, column, label } = subject;
  const rows = ranked(elasticities(plan, runs, column), "elasticity");
  const curves = plan.factors.map((name) =>
    curve(subject, settingsAlong(plan, name).flatMap((i) => runs[i]), name)
  );
  if (rows.length === 0) return curves;
  return [{
    id: `${column}-elasticities`,
    caption: `${label}: its change in percent for each percent of a parameter, near the baseline.` +
      (plan.seeds > 1 ? " Whiskers are 95% intervals over seeds." : ""),
    x: { label: "Parameter", domain: rows.map(({ parameter }) => String(parameter)) },
    y: { label: "Elasticity" },
    layers: [
      { mark: "bar", rows, x: "parameter", y: "elasticity", low: "low", high: "high" },
      { mark: "rule", y: 0 },
    ],
  }, ...curves];
}

function scatter(subject: Subject, means: readonly Row[], x: string): Figure {
  const { plan, column, label } = subject;
  const dots = meanLayer(subject, "dot", means, x);
  return {
    id: `${column}-by-${x}`,
    caption: `${label} against ${x}, for ${dots.rows.length} of ${plan.settings.length} ` +
      `settings: ${intervalNote(subject)}.`,
    x: plan.factors.includes(x) ? axisOf(subject, x) : { label: ROW_AXES[x] },
    y: subject.axis,
    layers: [dots],
  };
}

function hypercubeFigures(subject: Subject): Figure[] {
  const { plan, runs, column, label } = subject;
  const means = settingMeans(plan, runs, [column]);
  const rows = ranked(rankCorrelations(plan, runs, column), "prcc");
  const order = rows.map(({ parameter }) => String(parameter));
  const numbers = new Set([...order, ...plan.factors.filter((name) => isNumeric(plan, name))]);
  // A choice has no correlation, so only its own figure shows what it does.
  const choices = plan.factors.filter((name) => !numbers.has(name));
  const scatters = [...numbers].slice(0, MOST_SCATTERS).concat(choices)
    .map((name) => scatter(subject, means, name)).concat(interactionFigures(subject));
  if (rows.length === 0) return scatters;
  const critical = Number(rows[0].critical);
  return [{
    id: `${column}-prcc`,
    caption: `${label}: partial rank correlations over ${rows[0].points} points. One beyond ` +
      `±${formatNumber(critical, 2)} is significant at the 1% level.`,
    x: { label: "Parameter", domain: order },
    y: { label: "Partial rank correlation", domain: [-1, 1] },
    layers: [
      { mark: "bar", rows, x: "parameter", y: "prcc" },
      { mark: "rule", y: critical },
      { mark: "rule", y: -critical },
    ],
  }, ...scatters];
}

function rowFigures(subject: Subject): Figure[] {
  const { plan, runs, column } = subject;
  const means = settingMeans(plan, runs, [column]);
  const moves = (name: string) => means.some((row) => row[name] !== means[0][name]);
  const labels = new Set(plan.settings.map(({ label }) => label).filter(Boolean));
  const named = labels.size === plan.settings.length && labels.size <= MOST_LABELS;
  return [named ? "label" : "setting", ...plan.factors.filter(moves).slice(0, MOST_SCATTERS)]
    .map((x) => scatter(subject, means, x)).concat(interactionFigures(subject));
}

const FIGURES = { grid: gridFigures, oat: oatFigures, lhs: hypercubeFigures, rows: rowFigures };

export function sweepFigures(plan: SweepPlan, runs: Runs, metric: MetricSpec): Figure[] {
  const { name, label } = metric;
  const unit = metricUnit(plan.model.info, metric);
  const axis = { label: unit ? `${label} (${unit})` : label };
  return FIGURES[plan.kind]({ plan, runs, column: metricColumn(plan, name), label, axis });
}
