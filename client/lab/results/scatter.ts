import * as Plot from "@observablehq/plot";
import type { Row } from "../../../shared/lab/findings.ts";
import { formatCell } from "../../../shared/lab/report/format.ts";
import type { Sampling } from "../../../shared/lab/sweep/analysis.ts";
import type { View } from "../plans/plan.ts";
import { levelsOf, MAX_SERIES, meansOf } from "./points.ts";

const DEFAULT_COLOUR = "#8cc8ff";
/** Light enough for the dark page. */
const SERIES = "#8cc8ff #ffb454 #3fe0b0 #ff8dc0 #c5a3ff #f2ea6b #ff7d6b #6be4f2 #b5e36b #e8f0fd"
  .split(" ");
const RAMP = ["#6d7dff", "#3fe0b0", "#f2ea6b"];
/** Past this many, dots are small squares, which are far quicker to draw. */
const MAX_DISCS = 3000;

/** A chart of runs, and where each lies in it. */
export interface Scatter {
  readonly nodes: readonly Element[];
  readonly legend: readonly { readonly label: string; readonly colour: string }[];
  place(row: Row): [x: number, y: number];
}

/** Axes and means are SVG. The dots are on a canvas, since there may be a great many. */
export function drawScatter(
  rows: readonly Row[],
  view: View,
  sampling: Sampling,
  { width, height, xSpan }: { width: number; height: number; xSpan?: readonly number[] },
): Scatter {
  const { x, y, colour } = view;
  const levels = colour === "" ? [] : levelsOf(rows, colour);
  const ranged = levels.length > MAX_SERIES && typeof levels[0] === "number";
  const named = typeof rows[0][x] === "string";
  const colours = Plot.scale({
    color: ranged
      ? { type: "linear", domain: [levels[0], levels.at(-1)], range: RAMP }
      : { type: "ordinal", domain: levels, range: SERIES, unknown: DEFAULT_COLOUR },
  });
  const means = meansOf(rows, ranged ? { ...view, colour: "" } : view, sampling);
  const stroke = ({ series }: { series: unknown }) =>
    series === null ? DEFAULT_COLOUR : colours.apply(series);
  const extent = (values: number[]) =>
    [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  const column = (name: string) => rows.map((row) => row[name] as number);
  const [low, high] = extent(column(y));
  const margin = (high - low) * 0.06 || Math.abs(high) * 0.1 || 1;
  const ends = named ? levelsOf(rows, x) : extent(column(x).concat(xSpan ?? []));
  const svg = Plot.plot({
    width,
    height,
    marginLeft: 52,
    marginBottom: 42,
    marginTop: 28,
    x: { type: named ? "point" : "linear", domain: ends, label: x, inset: 12, labelArrow: false },
    y: { domain: [low - margin, high + margin], label: y, grid: true, labelArrow: false },
    color: { type: "identity" },
    marks: [
      Plot.ruleX(means, { x: "x", y1: "low", y2: "high", stroke, opacity: 0.45, clip: "frame" }),
      named
        ? Plot.dot(means, { x: "x", y: "value", stroke, symbol: "diamond", r: 6 })
        : Plot.line(means, { x: "x", y: "value", z: "series", stroke, strokeWidth: 2 }),
    ],
  });
  // The content security policy bars it, so the page's style sheet does its work.
  svg.querySelector("style")?.remove();
  svg.setAttribute("aria-hidden", "true");
  const [across, up] = [svg.scale("x")!, svg.scale("y")!];
  const place = (row: Row): [number, number] => [across.apply(row[x]), up.apply(row[y])];

  const canvas = document.createElement("canvas");
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = canvas.getContext("2d")!;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.globalAlpha = rows.length > 300 ? 0.5 : 0.75;
  context.fillStyle = DEFAULT_COLOUR;
  for (const row of rows) {
    const [left, top] = place(row);
    if (colour !== "") context.fillStyle = colours.apply(row[colour]);
    if (rows.length > MAX_DISCS) context.fillRect(left - 1, top - 1, 2, 2);
    else {
      context.beginPath();
      context.arc(left, top, rows.length > 300 ? 3 : 4, 0, 2 * Math.PI);
      context.fill();
    }
  }
  const keys = ranged ? [levels[0], levels[levels.length >> 1], levels.at(-1)!] : levels;
  const legend = keys.map((level) => ({ label: formatCell(level), colour: colours.apply(level) }));
  return { nodes: [canvas, svg], legend, place };
}
