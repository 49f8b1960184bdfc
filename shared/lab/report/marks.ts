/** A figure's layers as Plot's marks. */
import * as Plot from "@observablehq/plot";
import { clamp } from "../../engine/math.ts";
import type { Layer } from "../figure.ts";
import type { Cell, Row } from "../findings.ts";
import {
  type AxisLayout,
  type AxisSide,
  classesOf,
  type DataLayer,
  dataLayers,
  extentOf,
  slotOf,
} from "./axes.ts";
import { colourColumn, type Colours, DASHES, inkOn, PALETTE } from "./colours.ts";
import type { Dom, DomElement } from "./dom.ts";
import { cloudOf, type Spot } from "./dots.ts";
import { formatCell } from "./format.ts";

/** One chart of a figure. */
export interface Panel {
  readonly dom: Dom;
  readonly layers: readonly Layer[];
  readonly x: AxisLayout;
  readonly y: AxisLayout;
  readonly along: AxisSide;
  readonly colours: Colours;
  readonly onDot?: (circle: DomElement, row: Row) => void;
}

type SeriesLayer = Exclude<DataLayer, { mark: "cell" }>;

/** A row in its place. `low` and `high` lie on the panel's value axis. */
interface Point extends Record<AxisSide | "low" | "high", number> {
  readonly row: Row;
  readonly colour: string;
}

/** From this many on, dots are smaller, and are merged unless they can be clicked. */
const CROWD = 400;
/** The share of a slot that its bars take. */
const FILL = 0.8;

const across = ({ along }: Panel): AxisSide => along === "x" ? "y" : "x";
const placed = ({ x, y }: Point): boolean => !Number.isNaN(x + y);

/** The series that stand side by side in a slot, and the room for each. Lone ones stay central. */
function lanesOf(panel: Panel, layer: DataLayer): { series: Cell[]; room: number } {
  const side = across(panel);
  const slotted = panel[side].classes !== null;
  const slot = FILL * (slotted ? 1 : slotOf(layer, side));
  const alone = { series: [], room: slot };
  const data = dataLayers(panel.layers);
  const apart = slotted && panel[panel.along].classes === null &&
    data.every(({ mark }) => mark !== "line");
  if (layer.mark !== "bar" && !(layer.mark === "dot" && apart)) return alone;
  const pairs = data.filter(({ mark }) => mark === layer.mark).flatMap((peer) => {
    const name = colourColumn(peer);
    return name ? peer.rows.map((row) => [row[peer[side]], row[name]]) : [];
  });
  const last = new Map(pairs.map(([place, one]) => [place, one]));
  if (pairs.every(([place, one]) => last.get(place) === one)) return alone;
  const series = classesOf(pairs.map(([, one]) => one));
  return { series, room: (layer.mark === "bar" ? 1 : 0.7) * slot / series.length };
}

function pointsOf(panel: Panel, layer: DataLayer): Point[] {
  const name = colourColumn(layer);
  const { series, room } = lanesOf(panel, layer);
  const { low = "", high = "", style } = layer as SeriesLayer;
  // What has no series is blue, or in ink where it lies over other marks.
  const over = style !== "faint" && dataLayers(panel.layers)[0] !== layer;
  const [least, most] = extentOf(panel[panel.along].domain);
  const end = (cell: Cell | undefined) => typeof cell === "number" ? clamp(cell, least, most) : NaN;
  return layer.rows.map((row) => {
    const point = {
      row,
      x: panel.x.at(row[layer.x]),
      y: panel.y.at(row[layer.y]),
      low: end(row[low]),
      high: end(row[high]),
      colour: name ? panel.colours.of(row[name]) : over ? "currentColor" : PALETTE[0],
    };
    const lane = name ? series.indexOf(row[name]) : -1;
    if (lane >= 0) point[across(panel)] += (lane - (series.length - 1) / 2) * room;
    return point;
  });
}

function whiskers(panel: Panel, points: readonly Point[], stroke: string): Plot.Markish {
  const known = points.filter(({ low, high }) => !Number.isNaN(low + high));
  const pen = { stroke, strokeWidth: 1.5 };
  return panel.along === "y"
    ? Plot.ruleX(known, { x: "x", y1: "low", y2: "high", ...pen })
    : Plot.ruleY(known, { y: "y", x1: "low", x2: "high", ...pen });
}

function lines(panel: Panel, layer: SeriesLayer): Plot.Markish {
  const { series = "", split = "", style } = layer;
  const z = ({ row }: Point) => JSON.stringify([row[series], row[split]]);
  const points = pointsOf(panel, layer);
  const sizes = new Map<string, number>();
  for (const key of points.filter(placed).map(z)) sizes.set(key, (sizes.get(key) ?? 0) + 1);
  const lone = points.filter((point) => sizes.get(z(point)) === 1);
  const band = { z, fill: "colour", fillOpacity: 0.18 };
  return [
    layer.low === undefined
      ? null
      : panel.along === "y"
      ? Plot.areaY(points, { x: "x", y1: "low", y2: "high", ...band })
      : Plot.areaX(points, { y: "y", x1: "low", x2: "high", ...band }),
    Plot.line(points, {
      x: "x",
      y: "y",
      z,
      stroke: "colour",
      strokeWidth: style === "faint" ? 1 : split ? 1.4 : 2,
      strokeOpacity: style === "faint" ? 0.45 : 1,
      strokeDasharray: style === "dashed" ? DASHES : undefined,
    }),
    // A line of one point would not show.
    Plot.dot(lone, { x: "x", y: "y", fill: "colour", r: 2.5 }),
  ];
}

function dots(panel: Panel, layer: SeriesLayer): Plot.Markish {
  const points = pointsOf(panel, layer).filter(placed);
  const { dom, onDot } = panel;
  const crowded = points.length >= CROWD;
  const opacity = layer.style === "faint" ? 0.3 : crowded ? 0.6 : 1;
  const r = crowded && !onDot ? 2 : layer.style === "faint" || crowded ? 2.8 : 3.6;
  const render: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
    if (crowded && !onDot) {
      const spots = Array.from(index, (i): Spot => [values.x![i], values.y![i], points[i].colour]);
      return cloudOf(dom, spots, r, opacity) as never;
    }
    const group = next!(index, scales, values, dimensions, context);
    const circles = Array.from((group as unknown as DomElement).children);
    circles.forEach((circle, i) => onDot?.(circle, points[index[i]].row));
    return group;
  };
  const paint = layer.style === "hollow"
    ? { stroke: "colour", strokeWidth: 1.5, fill: "transparent" }
    : { fill: "colour", fillOpacity: opacity };
  return [
    whiskers(panel, points, "colour"),
    Plot.dot(points, { x: "x", y: "y", r, ...paint, render }),
  ];
}

function bars(panel: Panel, layer: SeriesLayer): Plot.Markish {
  const points = pointsOf(panel, layer).filter(placed);
  const [along, side] = [panel.along, across(panel)];
  const half = lanesOf(panel, layer).room / 2;
  const { log, domain: [least] } = panel[along];
  const paint = layer.style === "hollow" || layer.style === "dashed"
    ? { stroke: "colour" }
    : { fill: "colour", fillOpacity: layer.style === "faint" ? 0.4 : 0.9 };
  const rect = Plot.rect(points, {
    [`${side}1`]: (point: Point) => point[side] - half,
    [`${side}2`]: (point: Point) => point[side] + half,
    [`${along}1`]: () => log ? least : Math.max(0, least),
    [`${along}2`]: along,
    ...paint,
  });
  return [rect, whiskers(panel, points, "currentColor")];
}

function cells(panel: Panel, layer: Extract<Layer, { mark: "cell" }>): Plot.Markish {
  const points = pointsOf(panel, layer).filter((p) => placed(p) && p.row[layer.fill] !== null);
  const edge = (side: AxisSide, by: number) => (point: Point) => point[side] + by;
  const corners = {
    x1: edge("x", -0.5),
    x2: edge("x", 0.5),
    y1: edge("y", -0.5),
    y2: edge("y", 0.5),
  };
  return [
    Plot.rect(points, { ...corners, fill: "colour", inset: 0.5 }),
    layer.text === undefined ? null : Plot.text(points, {
      x: "x",
      y: "y",
      text: ({ row }: Point) => formatCell(row[layer.text!]),
      fill: ({ colour }: Point) => inkOn(colour),
      fontSize: 11,
    }),
  ];
}

const GUIDE = { stroke: "currentColor", strokeOpacity: 0.55, strokeDasharray: "2 3" };

function rules(panel: Panel, layer: Extract<Layer, { mark: "rule" }>): Plot.Markish {
  const [x, y] = [panel.x.at(layer.x), panel.y.at(layer.y)];
  const labels = layer.label === undefined ? [] : [layer.label];
  const words = { text: String, fontSize: 11 };
  const right = x > (panel.x.domain[0] + panel.x.domain[1]) / 2;
  const beside = right
    ? { textAnchor: "end", dx: -4 } as const
    : { textAnchor: "start", dx: 4 } as const;
  return [
    Number.isNaN(x) ? null : [
      Plot.ruleX([x], GUIDE),
      Plot.text(labels, { ...words, x, frameAnchor: "top", ...beside }),
    ],
    Number.isNaN(y) ? null : [
      Plot.ruleY([y], GUIDE),
      Plot.text(labels, { ...words, y, frameAnchor: "right", dy: -8 }),
    ],
  ];
}

function diagonal({ x, y }: Panel): Plot.Markish {
  const from = Math.max(x.domain[0], y.domain[0]);
  const to = Math.min(x.domain[1], y.domain[1]);
  return from < to ? Plot.line([[from, from], [to, to]], { ...GUIDE, strokeWidth: 1 }) : null;
}

export function marksOf(panel: Panel): Plot.Markish[] {
  const shown = ({ rows, x, y }: DataLayer) =>
    rows.some((row) => !Number.isNaN(panel.x.at(row[x]) + panel.y.at(row[y])));
  if (!dataLayers(panel.layers).some(shown)) {
    return [Plot.text(["No data"], { frameAnchor: "middle" })];
  }
  return panel.layers.map((layer) => {
    if (layer.mark === "diagonal") return diagonal(panel);
    if (layer.mark === "rule") return rules(panel, layer);
    if (layer.mark === "cell") return cells(panel, layer);
    return { line: lines, dot: dots, bar: bars }[layer.mark](panel, layer);
  });
}
