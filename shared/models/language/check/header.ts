/** `model`: the world, and the parameters that every model has. */
import { fixed, integer, number, type NumberSpec } from "../../../engine/params.ts";
import { EDGES } from "../ir/geometry.ts";
import type { Graph } from "../ir/graph.ts";
import { MAX_PIECES, MAX_SIDE, MIN_SIDE } from "../limits.ts";
import { SCENE_NAMES } from "../scenes.ts";
import { Mistake } from "../source_error.ts";
import type { Definition, Header } from "./definition.ts";
import { literalOf, optionsOf, textOf, wholeOf, wordOf } from "./expect.ts";
import type { Given } from "./values.ts";

export const MODEL_OPTIONS = [
  "title",
  "summary",
  "credit",
  "scene",
  "dimensions",
  "width",
  "height",
  "depth",
  "unit",
  "edges",
  "margin",
  "edgeTurn",
  "obstacles",
  "obstacleRadius",
  "stepsPerSecond",
] as const;

const SIDES = [["width", 1000], ["height", 700], ["depth", 700]] as const;
/** A side may be set from its default over the first to its default times the second. */
const SHRINK = 10;
const GROW = 100;
/** No side is shorter than the longest over this. */
const MOST_OBLONG = 100;
const LONGEST_TITLE = 60;
const LONGEST_UNIT = 16;

/** Three significant figures, for a default that is worked out from another. */
export function rounded(value: number): number {
  return +value.toPrecision(3);
}

export function declareHeader(g: Graph, definition: Definition, given?: Given): Header {
  const options = optionsOf(given, MODEL_OPTIONS);
  const read = <T>(name: typeof MODEL_OPTIONS[number], parse: (given: Given) => T, usual: T): T =>
    options[name] === undefined ? usual : parse(options[name]);
  const declare = (name: string, spec: NumberSpec) => {
    definition.params.set(name, spec);
    return g.input(name);
  };
  const dimensions = read("dimensions", (given) => wholeOf(given, 2, 3), 2) as 2 | 3;
  const edges = read("edges", (given) => wordOf(given, EDGES), "wrap");
  const unit = read("unit", (given) => textOf(given, LONGEST_UNIT), "px");
  if (options.depth && dimensions === 2) {
    throw new Mistake('A flat world has no depth. Add "dimensions: 3".', options.depth.at);
  }
  const soft = options.margin ?? options.edgeTurn;
  if (soft && edges !== "soft") throw new Mistake('This needs edges: "soft".', soft.at);

  const sideOf = (given: Given) => literalOf(given, MIN_SIDE, MAX_SIDE);
  const width = read("width", sideOf, undefined);
  const sides = SIDES.slice(0, dimensions).map(([name, usual]) =>
    read(name, sideOf, width ?? usual)
  );
  const side = Math.max(...sides);
  if (Math.min(...sides) < side / MOST_OBLONG) {
    throw new Mistake(`No side may be over ${MOST_OBLONG} times as long as another.`, given!.at);
  }
  const extent = sides.map((length, axis) => {
    const [name] = SIDES[axis];
    const range = [rounded(length / SHRINK), Math.min(MAX_SIDE, rounded(length * GROW))] as const;
    return declare(name, fixed(number(length, ...range, unit, `The world's ${name}.`)));
  });
  const length = (name: "margin" | "edgeTurn" | "obstacleRadius", share: number, help: string) => {
    const usual = rounded(side * share);
    const value = read(name, (given) => literalOf(given, 0, side), usual);
    const per = name === "edgeTurn" ? "/step" : "";
    return declare(name, number(value, 0, rounded(4 * Math.max(value, usual)), unit + per, help));
  };
  const none = g.constant(0);
  const [margin, nudge] = edges !== "soft" ? [none, none] : [
    length("margin", 0.07, "Width of the band along the edge where agents turn back."),
    length("edgeTurn", 0.0005, "The inward nudge at each step in that band."),
  ];
  const obstacles = read("obstacles", (given) => wholeOf(given, 0, MAX_PIECES), 0);
  declare("obstacles", fixed(integer(obstacles, 0, MAX_PIECES, "", "Obstacles at the start.")));
  return definition.header = {
    title: read("title", (given) => textOf(given, LONGEST_TITLE).trim(), "") || "Untitled model",
    summary: read("summary", textOf, ""),
    credit: read("credit", textOf, ""),
    scene: read("scene", (given) => wordOf(given, SCENE_NAMES), "grid"),
    stepsPerSecond: read("stepsPerSecond", (given) => wholeOf(given, 1, 60), 60),
    geometry: { dimensions, edges, extent, margin, nudge },
    side,
    unit,
    obstacleRadius: length("obstacleRadius", 0.03, "Radius of every obstacle."),
  };
}
