/** Draws a figure with Observable Plot, for a report or for the page. */
import * as Plot from "@observablehq/plot";
import type { Figure, Layer } from "../figure.ts";
import type { Cell, Row } from "../findings.ts";
import {
  type AxisLayout,
  type AxisSide,
  classesOf,
  dataLayers,
  placingOf,
  valueSide,
} from "./axes.ts";
import { coloursOf } from "./colours.ts";
import { box, type Dom, type DomElement } from "./dom.ts";
import { formatCell, formatNumber } from "./format.ts";
import { marksOf, type Panel } from "./marks.ts";

/** In pixels. A letter's width is an estimate, since text cannot be measured without a browser. */
const [FONT, LETTER, GAP, NARROWEST_PANEL] = [12, 7, 16, 280];
const MOST_CLASS_LABELS = 60;
const GEOMETRY = [
  "d",
  "transform",
  "x",
  "y",
  "x1",
  "x2",
  "y1",
  "y2",
  "cx",
  "cy",
  "width",
  "height",
];

function facetsOf({ facet, layers }: Figure): Cell[] {
  if (facet === undefined) return [];
  return classesOf(dataLayers(layers).flatMap(({ rows }) => rows.map((row) => row[facet])));
}

/** How wide each of a figure's panels is, if they have this much room in all. */
export function panelWidth(figure: Figure, width: number): number {
  const count = facetsOf(figure).length;
  const fit = Math.floor((width + GAP) / (NARROWEST_PANEL + GAP));
  const columns = Math.max(1, Math.min(count === 4 && fit === 3 ? 2 : count, fit));
  return Math.floor((width + GAP) / columns - GAP);
}

/** An axis's scale, and the places and words of its ticks, of which about `room` fit. */
function scaleOf({ classes, domain, fixed, log, whole }: AxisLayout, room: number) {
  if (classes !== null) {
    const every = Math.ceil(classes.length / MOST_CLASS_LABELS);
    const ticks = classes.map((_, i) => i).filter((i) => i % every === 0);
    const label = (at: number) => formatCell(classes[at]);
    return { options: { type: "linear", domain } as const, ticks, label };
  }
  const [low, high] = [Math.min(...domain), Math.max(...domain)];
  const options = { type: log ? "log" : "linear", domain, inset: fixed ? 0 : 7 } as const;
  const label = (at: number) => formatNumber(Number(at.toPrecision(12)), 6);
  const power = (of: number) => 10 ** Math.floor(Math.log10(of));
  const within = (at: number) =>
    at >= low - Math.abs(low) * 1e-9 && at <= high + Math.abs(high) * 1e-9;
  if (log && high / low >= 8) {
    const decades = Math.ceil(Math.log10(high / low)) + 1;
    const every = Math.ceil((decades - 1) / room);
    const leads = 3 * Math.log10(high / low) <= room + 2 ? [1, 2, 5] : [1];
    const ticks = Array.from({ length: decades + 1 }, (_, i) => power(low) * 10 ** (i * every))
      .flatMap((base) => leads.map((lead) => lead * base));
    return { options, ticks: ticks.filter(within), label };
  }
  const least = Math.max((high - low) / (room + 1), whole ? 1 : 0);
  const step = [1, 2, 5, 10].map((lead) => lead * power(least)).find((size) => size >= least)!;
  const first = Math.floor(low / step);
  const ticks = Array.from({ length: room + 4 }, (_, i) => (first + i) * step);
  return { options, ticks: ticks.filter(within), label };
}

function chartOf(panel: Panel, width: number): DomElement {
  const rows = panel.y.classes?.length;
  const series = dataLayers(panel.layers).some((layer) => "series" in layer && layer.series);
  const inner = rows === undefined
    ? Math.round(Math.min(320, Math.max(170, width * 0.52)))
    : Math.min(900, Math.max(2, rows) * (rows < 8 ? 44 : series ? 34 : 24));
  const x = scaleOf(panel.x, Math.max(3, Math.floor(width / 75)));
  const y = scaleOf(panel.y, Math.floor(inner / 34));
  const longest = ({ ticks, label }: typeof x) =>
    LETTER * Math.max(1, ...ticks.map((at) => label(at).length));
  const marginLeft = Math.min(Math.round(width * 0.55), longest(y) + 12);
  const slanted = panel.x.classes !== null &&
    longest(x) > (width - marginLeft) / x.ticks.length - 4;
  const marginBottom = slanted ? Math.min(130, Math.round(longest(x) * 0.7) + 22) : 24;
  const map = panel.layers.some(({ mark }) => mark === "cell");
  const grid = { strokeOpacity: 0.12 };
  return Plot.plot({
    document: panel.dom as never,
    width,
    height: inner + 8 + marginBottom,
    marginTop: 8,
    marginRight: 16,
    marginLeft,
    marginBottom,
    x: x.options,
    y: y.options,
    color: { type: "identity" },
    marks: [
      panel.x.classes ? null : Plot.gridX(x.ticks, grid),
      map ? null : Plot.gridY(y.ticks, grid),
      Plot.axisX(x.ticks, {
        label: null,
        text: x.label,
        tickRotate: slanted ? -45 : 0,
        tickSize: 4,
      }),
      Plot.axisY(y.ticks, {
        label: null,
        text: y.label,
        tickSize: 4,
        ...rows !== undefined && { lineWidth: (marginLeft - 8) / FONT },
      }),
      marksOf(panel),
    ],
  }) as unknown as DomElement;
}

/** Takes out what a strict policy or a screen reader would trip on, and digits too fine to see. */
function tidy(svg: DomElement, description: string, role: string): DomElement {
  for (const element of [...svg.querySelectorAll("*")]) {
    element.removeAttribute("aria-label");
    for (const name of GEOMETRY) {
      const value = element.getAttribute(name);
      if (!value?.includes(".")) continue;
      element.setAttribute(
        name,
        value.replace(/\d+\.\d{3,}(e-\d+)?/g, (n) => String(+(+n).toFixed(1))),
      );
    }
  }
  for (const sheet of [...svg.querySelectorAll("style")]) sheet.remove();
  svg.removeAttribute("class");
  svg.setAttribute("font-size", String(FONT));
  svg.setAttribute("role", role);
  svg.setAttribute("aria-label", description);
  return svg;
}

/** A panel's own rows. Those that lack the column are in every panel. */
function layersAt({ layers, facet = "" }: Figure, value: Cell): Layer[] {
  return layers.map((layer) =>
    "rows" in layer
      ? { ...layer, rows: layer.rows.filter((row) => (row[facet] ?? value) === value) }
      : layer
  );
}

/**
 * A figure's legend and panels, without its caption. It holds no styles: the page has the rules for
 * its classes, and its ink is the colour of the text around it.
 *
 * @param width The room for all its panels, in pixels.
 * @param onDot Takes each dot's circle as it is drawn, with its row, to make it clickable.
 */
export function plotFigure<Made>(
  figure: Figure,
  dom: Dom<Made>,
  width: number,
  onDot?: (circle: Made, row: Row) => void,
): Made {
  const along = valueSide(figure.layers);
  const colours = coloursOf(figure);
  const place = (side: AxisSide, layers = figure.layers) =>
    placingOf(figure[side], layers, side, along);
  const common = { x: place("x"), y: place("y") };
  const size = panelWidth(figure, width);
  const draw = (layers: readonly Layer[], title?: string) => {
    const [x, y] = (["x", "y"] as const).map((side) =>
      figure.free === side || figure.free === "both" ? place(side, layers) : common[side]
    );
    const panel = { dom, layers, x, y, along, colours, onDot: onDot as Panel["onDot"] };
    const description = `${title ? `${title}: ` : ""}${figure.y.label} against ${figure.x.label}`;
    return box(
      dom,
      "plot-panel",
      ...title === undefined ? [] : [box(dom, "plot-title", title)],
      box(dom, "plot-y", figure.y.label),
      tidy(chartOf(panel, size), description, onDot ? "group" : "img"),
      box(dom, "plot-x", figure.x.label),
    );
  };
  const panels = facetsOf(figure).map((value) => {
    const title = typeof value === "string" ? value : `${figure.facet} = ${formatCell(value)}`;
    return draw(layersAt(figure, value), title);
  });
  if (panels.length === 0) panels.push(draw(figure.layers));
  const legend = colours.legend(dom);
  return box(dom, "plot", ...legend ? [legend] : [], box(dom, "plot-panels", ...panels)) as Made;
}
