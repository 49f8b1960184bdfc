import { InputError } from "../engine/errors.ts";
import { Tally } from "../engine/tally.ts";
import { offsetsFromCentre, radius } from "./centre.ts";
import { correlationLength } from "./correlation.ts";
import type { Frame } from "./frame.ts";
import { findGroups, type Groups } from "./groups.ts";
import { type Bin, Histogram } from "./histogram.ts";
import { KdTree } from "./kd_tree.ts";
import { MEASURE_NAMES, type MeasureName } from "./list.ts";
import { milling, polarization } from "./order.ts";
import { findPlaces, RISKS } from "./places.ts";
import { Points } from "./points.ts";

/** Unless a distance is given, neighbours are linked up to this many times the median distance. */
export const GROUP_DISTANCE_FACTOR = 4;

const QUANTILES = {
  nearestNeighbourP10: 0.1,
  nearestNeighbourMedian: 0.5,
  nearestNeighbourP90: 0.9,
} as const;

export interface MeasureOptions {
  /**
   * Two points this near or nearer are in one group.
   * @default four times each frame's median distance to the nearest neighbour
   */
  readonly groupDistance?: number;
}

/** By name, with null where there was nothing to measure. */
export type MeasureValues = Record<string, number | null>;

/** Counts over all frames. Each is there if one of its measures was asked for. */
export interface Distributions {
  readonly nearestNeighbour?: Bin[];
  readonly groupSize?: { readonly size: number; readonly count: number }[];
}

/** What a risk is made of: the captures in a place, and the prey-seconds spent there. */
export interface Exposure {
  readonly captures: number;
  readonly seconds: number;
}

export type Exposures = Readonly<Record<typeof RISKS[number], Exposure>>;

/**
 * Takes frames one at a time, in bounded memory, and gives their means. It does only the work that
 * its measures need, and keeps no reference to a frame.
 *
 * @example
 * const measurer = new Measurer(["polarization", "nearestNeighbour"]);
 * for (const frame of frames) measurer.add(frame);
 * const { polarization, nearestNeighbour } = measurer.means();
 */
export class Measurer {
  /** How many frames have been added. */
  frames = 0;
  /** Whether any of its measures needs `addCaptures`. */
  readonly needsCaptures: boolean;
  readonly #tally: Tally;
  readonly #groupDistance: number | undefined;
  readonly #wantsNeighbours: boolean;
  readonly #wantsGroups: boolean;
  readonly #points = new Points();
  readonly #tree = new KdTree(this.#points);
  readonly #distances = new Histogram();
  readonly #groupSizes = new Map<number, number>();
  readonly #exposures = RISKS.map(() => ({ captures: 0, seconds: 0 }));
  #places: Uint8Array = new Uint8Array(0);

  constructor(
    readonly names: readonly MeasureName[] = MEASURE_NAMES,
    { groupDistance }: MeasureOptions = {},
  ) {
    if (groupDistance !== undefined && !(groupDistance >= 0 && groupDistance < Infinity)) {
      throw new InputError(
        `Cannot set the group distance to ${groupDistance}: expected a length of at least 0.`,
        "out_of_range",
      );
    }
    const wantsAny = (...some: string[]) => names.some((name) => some.includes(name));
    this.#tally = new Tally(names);
    this.#groupDistance = groupDistance;
    this.#wantsNeighbours = wantsAny("nearestNeighbour", ...Object.keys(QUANTILES));
    this.#wantsGroups = wantsAny("groups", "groupSize", "largestGroup");
    this.needsCaptures = wantsAny(...RISKS);
  }

  /** Adds a frame to every measure but the risks. */
  add(frame: Frame): void {
    const points = this.#points, tally = this.#tally;
    points.load(frame);
    this.frames++;
    if (tally.wants("polarization")) this.#addValue("polarization", polarization(points));
    if (tally.wants("speed")) this.#addSpeeds();
    if (tally.wants("milling") || tally.wants("radius")) {
      const offsets = offsetsFromCentre(points);
      if (tally.wants("milling")) this.#addValue("milling", milling(points, offsets));
      this.#addValue("radius", radius(offsets));
    }
    if (tally.wants("correlationLength")) {
      this.#addValue("correlationLength", correlationLength(points));
    }
    this.#search(true);
  }

  /** Takes a frame only as the one from which `addCaptures` reads places. */
  locate(frame: Frame): void {
    if (!this.needsCaptures) return;
    this.#points.load(frame);
    this.#search(false);
  }

  /**
   * Adds a stretch of time that followed the latest frame to the risks, with the ids of those
   * caught in it. An id that the frame did not hold is passed over.
   */
  addCaptures(caught: Iterable<number>, seconds: number): void {
    const places = this.#places, { id } = this.#points;
    const ids = new Set(caught);
    const present = RISKS.map(() => 0), captures = RISKS.map(() => 0);
    for (let point = 0; point < places.length; point++) {
      present[places[point]]++;
      if (ids.size > 0 && ids.has(id[point])) captures[places[point]]++;
    }
    RISKS.forEach((name, place) => {
      this.#tally.add(name, captures[place], present[place] * seconds);
      this.#exposures[place].captures += captures[place];
      this.#exposures[place].seconds += present[place] * seconds;
    });
  }

  /** The counts behind the risks, which say how far they can be trusted. */
  exposures(): Exposures {
    const [riskCentre, riskEdge, riskAlone] = this.#exposures.map((counts) => ({ ...counts }));
    return { riskCentre, riskEdge, riskAlone };
  }

  /** Each measure over all the frames so far. */
  means(): MeasureValues {
    const means = this.#tally.means();
    for (const [name, share] of Object.entries(QUANTILES)) {
      if (!(name in means)) continue;
      const value = this.#distances.quantile(share);
      means[name] = Number.isNaN(value) ? null : value;
    }
    return means;
  }

  distributions(): Distributions {
    const sizes = [...this.#groupSizes].sort(([a], [b]) => a - b);
    return {
      ...this.#wantsNeighbours && { nearestNeighbour: this.#distances.bins() },
      ...this.#wantsGroups && { groupSize: sizes.map(([size, count]) => ({ size, count })) },
    };
  }

  /** The means, with the distributions if there are any. */
  results(): { measures: MeasureValues; distributions?: Distributions } {
    const counted = this.#wantsNeighbours || this.#wantsGroups;
    return { measures: this.means(), ...counted && { distributions: this.distributions() } };
  }

  #addValue(name: MeasureName, value: number): void {
    if (!Number.isNaN(value)) this.#tally.add(name, value);
  }

  #addSpeeds(): void {
    let sum = 0, known = 0;
    for (let point = 0; point < this.#points.count; point++) {
      const speed = this.#points.speed(point);
      if (Number.isNaN(speed)) continue;
      sum += speed;
      known++;
    }
    this.#tally.add("speed", sum, known);
  }

  /** Finds neighbours, groups and places, as far as they are needed. */
  #search(counted: boolean): void {
    const { count } = this.#points;
    const neighbours = counted && this.#wantsNeighbours;
    const grouped = (counted && this.#wantsGroups) || this.needsCaptures;
    this.#places = new Uint8Array(0);
    if (count === 0 || !(neighbours || grouped)) return;
    this.#tree.rebuild();
    const needed = count > 1 && (neighbours || this.#groupDistance === undefined);
    const distances = needed ? this.#tree.nearestDistances() : new Float64Array(0);
    if (neighbours) {
      let sum = 0;
      for (let point = 0; point < distances.length; point++) {
        sum += distances[point];
        this.#distances.add(distances[point]);
      }
      this.#tally.add("nearestNeighbour", sum, distances.length);
    }
    if (!grouped) return;
    const distance = this.#groupDistance ??
      GROUP_DISTANCE_FACTOR * (distances.sort()[(count - 1) >> 1] ?? 0);
    const groups = findGroups(this.#tree, distance);
    if (counted) this.#addGroups(groups);
    if (this.needsCaptures) this.#places = findPlaces(this.#points, groups);
  }

  #addGroups({ groupOf, sizes }: Groups): void {
    let largest = 0, squares = 0;
    for (const size of sizes) {
      largest = Math.max(largest, size);
      squares += size * size;
      this.#groupSizes.set(size, (this.#groupSizes.get(size) ?? 0) + 1);
    }
    this.#tally.add("groups", sizes.length);
    this.#tally.add("groupSize", squares, groupOf.length);
    this.#tally.add("largestGroup", largest / groupOf.length);
  }
}

/** The measures of one frame. */
export function measureFrame(
  frame: Frame,
  names?: readonly MeasureName[],
  options?: MeasureOptions,
): MeasureValues {
  const measurer = new Measurer(names, options);
  measurer.add(frame);
  return measurer.means();
}
