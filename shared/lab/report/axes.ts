/** Where a figure's values lie. Classes are numbered from 0, so that every axis is continuous. */
import type { Axis, Layer } from "../figure.ts";
import type { Cell, Row } from "../findings.ts";
import { present } from "../stats/summary.ts";

export type DataLayer = Extract<Layer, { rows: readonly Row[] }>;
export type AxisSide = "x" | "y";

export interface AxisLayout {
  /** Its classes in order, or null if it is a scale of numbers. */
  readonly classes: readonly Cell[] | null;
  readonly domain: readonly [number, number];
  /** Whether the figure chose the domain. It then has no padding, but grows to hide no row. */
  readonly fixed: boolean;
  readonly log: boolean;
  /** Whether it holds only whole numbers. */
  readonly whole: boolean;
  /** NaN for a value that has no place on it. */
  at(cell: Cell | undefined): number;
}

export function dataLayers(layers: readonly Layer[]): DataLayer[] {
  return layers.filter((layer) => "rows" in layer);
}

/** Each value once: numbers rising, and words as they first appear. */
export function classesOf(cells: readonly (Cell | undefined)[]): Cell[] {
  const classes = [...new Set(cells)].filter((cell) => cell !== null && cell !== undefined);
  return classes.every(Number.isFinite) ? present(classes).sort((a, b) => a - b) : classes;
}

export function extentOf(values: readonly number[]): [number, number] {
  return [
    values.reduce((a, b) => Math.min(a, b), Infinity),
    values.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
}

const column = (layers: readonly DataLayer[], side: AxisSide): Cell[] =>
  layers.flatMap((layer) => layer.rows.map((row) => row[layer[side]]));
const isWord = (cell: unknown): boolean => typeof cell === "string";

/** The axis along which bars and whiskers run: y, unless only that one has words. */
export function valueSide(layers: readonly Layer[]): AxisSide {
  const data = dataLayers(layers);
  return column(data, "y").some(isWord) && !column(data, "x").some(isWord) ? "x" : "y";
}

/** The room that a bar has on a scale of numbers: the least gap between two of its layer's. */
export function slotOf(layer: DataLayer, side: AxisSide): number {
  const places = present(classesOf(column([layer], side)));
  return places.length < 2 ? 1 : extentOf(places.slice(1).map((at, i) => at - places[i]))[0];
}

/** What else has to fit on a scale, beside the rows' own values. */
function reachOf(layer: Layer, side: AxisSide, along: AxisSide): (Cell | undefined)[] {
  if (layer.mark === "rule") return [layer[side]];
  if (layer.mark === "diagonal" || layer.mark === "cell") return [];
  if (side === along) {
    const ends = [layer.low, layer.high].flatMap((end) => end ? layer.rows.map((r) => r[end]) : []);
    return layer.mark === "bar" ? [0, ...ends] : ends;
  }
  if (layer.mark !== "bar") return [];
  const [least, most] = extentOf(present(column([layer], side)));
  return [least - slotOf(layer, side) / 2, most + slotOf(layer, side) / 2];
}

export function placingOf(
  axis: Axis,
  layers: readonly Layer[],
  side: AxisSide,
  along: AxisSide,
): AxisLayout {
  const data = dataLayers(layers);
  const cells = column(data, side);
  const log = axis.log === true;
  const named = axis.domain?.some(isWord) ? axis.domain : undefined;
  const slotted = data.some(({ mark }) =>
    mark === "cell" || mark === "bar" && log && side !== along
  );
  if (named || slotted || cells.some(isWord)) {
    const classes: readonly Cell[] = named ?? classesOf(cells);
    const places = new Map(classes.map((cell, index) => [String(cell), index]));
    const ends = [-0.5, Math.max(1, classes.length) - 0.5] as const;
    return {
      classes,
      // Words read downwards, and numbers rise.
      domain: side === "y" && classes.some(isWord) ? [ends[1], ends[0]] : ends,
      fixed: true,
      log: false,
      whole: true,
      at: (cell) => places.get(String(cell)) ?? NaN,
    };
  }
  const at = (cell: Cell | undefined) =>
    typeof cell === "number" && Number.isFinite(cell) && (!log || cell > 0) ? cell : NaN;
  const reach = layers.flatMap((layer) => reachOf(layer, side, along));
  let [low, high] = extentOf(present([...cells, ...reach].map(at)));
  if (low > high) [low, high] = log ? [1, 10] : [0, 1];
  if (low === high) {
    const room = Math.abs(low) / 10 || 1;
    [low, high] = [low - room, high + room];
  }
  // A bar starts at the foot of a logarithmic scale, where the least would have no length.
  if (log && side === along && data.some(({ mark }) => mark === "bar")) low /= 2;
  const given = present(axis.domain ?? []);
  const domain = given.length === 2 && extentOf([...given, ...present(cells.map(at))]);
  if (domain && given[0] > given[1]) domain.reverse();
  const whole = !domain && high - low >= 1 && present(cells).every(Number.isInteger);
  return { classes: null, domain: domain || [low, high], fixed: !!domain, log, whole, at };
}
