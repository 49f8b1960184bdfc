import { InputError } from "../engine/errors.ts";

/** One measure, as lists, tables and charts name it. */
export interface MeasureSpec<Name extends string = MeasureName> {
  readonly name: Name;
  readonly label: string;
  readonly help: string;
  /** Its unit, as powers of length and of seconds. */
  readonly unit: { readonly length: number; readonly time: number };
  /** Its bounds, where it has an upper one. None is ever below 0. */
  readonly range?: readonly [number, number];
  /** Whether it counts captures, and so has no value for tracks or for one frame. */
  readonly needsCaptures?: boolean;
}

const NUMBER = { length: 0, time: 0 };
const LENGTH = { length: 1, time: 0 };
const RISK = { unit: { length: 0, time: -1 }, needsCaptures: true };

const LIST = [
  {
    name: "polarization",
    label: "Polarization",
    help: "How well the moving animals line up: 1 when all head one way, near 0 in a swarm.",
    unit: NUMBER,
    range: [0, 1],
  },
  {
    name: "milling",
    label: "Milling",
    help: "How well they circle their centre: 1 when all go round it the same way.",
    unit: NUMBER,
    range: [0, 1],
  },
  {
    name: "speed",
    label: "Speed",
    help: "The mean speed, with resting animals counted.",
    unit: { length: 1, time: -1 },
  },
  {
    name: "nearestNeighbour",
    label: "Nearest neighbour",
    help: "The mean distance from an animal to the nearest other.",
    unit: LENGTH,
  },
  {
    name: "nearestNeighbourP10",
    label: "Nearest neighbour, 10%",
    help: "A tenth of the animals have a neighbour this near or nearer.",
    unit: LENGTH,
  },
  {
    name: "nearestNeighbourMedian",
    label: "Nearest neighbour, median",
    help: "Half of the animals have a neighbour this near or nearer.",
    unit: LENGTH,
  },
  {
    name: "nearestNeighbourP90",
    label: "Nearest neighbour, 90%",
    help: "Nine tenths of the animals have a neighbour this near or nearer.",
    unit: LENGTH,
  },
  {
    name: "radius",
    label: "Radius",
    help: "The root mean square distance from the centre of all the animals.",
    unit: LENGTH,
  },
  {
    name: "groups",
    label: "Groups",
    help: "How many groups there are, by chains of near neighbours. A lone animal is one.",
    unit: NUMBER,
  },
  {
    name: "groupSize",
    label: "Group size",
    help: "The size of the group that an animal finds itself in, on average.",
    unit: NUMBER,
  },
  {
    name: "largestGroup",
    label: "Largest group",
    help: "The share of the animals that are in the largest group.",
    unit: NUMBER,
    range: [0, 1],
  },
  {
    name: "correlationLength",
    label: "Correlation length",
    help: "The distance up to which animals depart from the mean velocity in the same way.",
    unit: LENGTH,
  },
  {
    name: "riskCentre",
    label: "Risk at the centre",
    help:
      "Captures per prey and second, among those nearer to their group's centre than its radius.",
    ...RISK,
  },
  {
    name: "riskEdge",
    label: "Risk at the edge",
    help: "Captures per prey and second, among the other members of groups.",
    ...RISK,
  },
  {
    name: "riskAlone",
    label: "Risk alone",
    help: "Captures per prey and second, among those with no other in their group.",
    ...RISK,
  },
] as const satisfies readonly MeasureSpec<string>[];

export type MeasureName = typeof LIST[number]["name"];

/** Every measure, in the order in which they are reported. */
export const MEASURES: readonly MeasureSpec[] = LIST;
export const MEASURE_NAMES: readonly MeasureName[] = LIST.map(({ name }) => name);

export function isMeasure(name: string): name is MeasureName {
  return (MEASURE_NAMES as readonly string[]).includes(name);
}

export function measureSpec(name: MeasureName): MeasureSpec {
  return MEASURES[MEASURE_NAMES.indexOf(name)];
}

/** A measure's unit in words, such as "px/s", or "" for a pure number. */
export function unitText({ unit }: MeasureSpec, length = "length"): string {
  if (unit.time === 0) return unit.length === 0 ? "" : length;
  return `${unit.length === 0 ? "1" : length}/s`;
}

/**
 * The measures that "all", "milling,speed" or a list of such texts asks for, each once and in the
 * order of `MEASURES`. Throws an `InputError` for any other name.
 */
export function readMeasures(asked: string | readonly string[] = []): MeasureName[] {
  const names = [asked].flat().flatMap((text) => String(text).split(",")).map((it) => it.trim());
  const unknown = names.find((name) => name !== "all" && !isMeasure(name));
  if (unknown !== undefined) {
    throw new InputError(
      `Cannot measure ${JSON.stringify(unknown.slice(0, 60))}: ` +
        `expected "all" or some of ${MEASURE_NAMES.join(", ")}.`,
    );
  }
  return MEASURE_NAMES.filter((name) => names.includes("all") || names.includes(name));
}
