/** What flocks with the stock predator and obstacle have in common in describing themselves. */
import type { ChannelSpec, Inspection, Look, MetricSpec, SteeringRule } from "../model.ts";
import type { Vector } from "../vector.ts";
import type { Hazards } from "./hazards.ts";

/** The most neighbours that an inspection lists. */
const MAX_LISTED = 64;

export const POLARIZATION: MetricSpec = {
  name: "polarization",
  label: "Polarization",
  help: "1 if all head one way, and near 0 in disorder.",
  live: true,
  range: [0, 1],
};

export const CATCHES: MetricSpec = {
  name: "catches",
  unit: "per step",
  label: "Catches",
  help: "Catches per step, by all predators together.",
  live: true,
};

export const AVOIDANCE: SteeringRule = {
  name: "avoidance",
  label: "Obstacles",
  sentence: "It veers away from each obstacle that is less than that obstacle's radius away.",
};

/** The channels of predators and obstacles, in a world whose positions travel on this grid. */
export function hazardChannels(grid: number): Record<"predators" | "obstacles", ChannelSpec[]> {
  const size = { name: "size", step: grid };
  return { predators: [size, { name: "target", step: 1 }], obstacles: [size] };
}

/** The polarization that `count` random headings have on average: the mean length of a random walk. */
export function chanceOrder(
  count: number,
  dimensions: 2 | 3,
): NonNullable<Look["baselines"]>[string] {
  const walk = Math.sqrt(dimensions === 2 ? Math.PI / 4 : 8 / (3 * Math.PI));
  return { value: count < 1 ? 0 : walk / Math.sqrt(count), label: "Random headings" };
}

/**
 * Explains a prey from the terms that steer it.
 *
 * @param neighbours The ids of the prey that it reacts to.
 * @param terms The weighted terms, by the name of their rule.
 */
export function explainPrey(
  hazards: Hazards,
  position: Vector,
  vision: Inspection["vision"],
  neighbours: number[],
  terms: Readonly<Record<string, Vector>>,
  notes: string[],
): Inspection {
  const plain = ({ x, y, z }: Vector) => hazards.predators.z ? { x, y, z } : { x, y };
  const predators = hazards.feared(position);
  return {
    ...plain(position),
    vision,
    neighbours: { prey: neighbours.slice(0, MAX_LISTED), predators },
    neighbourCount: neighbours.length + predators.length,
    forces: Object.entries(terms).map(([rule, term]) => ({ rule, ...plain(term) })),
    notes,
  };
}
