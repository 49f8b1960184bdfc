/** Figures from the results of van Haren, Hoogen and Pattavina (2026), with our tolerances. */
import type { Params } from "../../../../engine/params.ts";
import type { Attack } from "../protocol.ts";

interface Recorded {
  /** Mean fitness in generations 0 and 30, and how far from each a repeat may fall. */
  readonly first: number;
  readonly last: number;
  readonly within: readonly [first: number, last: number];
  /** The last generation's means, in the order of `GENES`. */
  readonly genes: readonly number[];
  /** The last generation's standard deviation of a gene within a trial. */
  readonly spread: number;
}

export const RECORDED: Readonly<Record<Attack, Recorded>> = {
  centroid: {
    first: 91.3,
    last: 91.9,
    within: [2, 3.5],
    genes: [0.38, 0.56, 0.55, 0.64, 0.68, 0.63],
    spread: 0.18,
  },
  nearest: {
    first: 43.5,
    last: 56.9,
    within: [3.5, 3.5],
    genes: [0.45, 0.32, 0.55, 0.51, 0.07, 0.57],
    spread: 0.18,
  },
  random: {
    first: 69.7,
    last: 74.1,
    within: [2, 3.5],
    genes: [0.36, 0.47, 0.55, 0.74, 0.21, 0.55],
    spread: 0.22,
  },
  peripheral: {
    first: 73,
    last: 76.9,
    within: [2, 5],
    genes: [0.42, 0.57, 0.39, 0.61, 0.2, 0.75],
    spread: 0.11,
  },
};

/** One trial of the sensitivity analysis. One that changes nothing has the usual value. */
export interface Setting {
  readonly name: string;
  readonly analysis: string;
  readonly params?: Params;
  readonly mutationRate?: number;
  /** The population, as a multiple of the usual one. */
  readonly crowd?: number;
  /** An earlier setting whose trial this one repeats exactly. The two are judged as one. */
  readonly sameAs?: string;
  /** The recorded mean fitness in generations 0 and 20. */
  readonly recorded: readonly [first: number, last: number];
}

/** A single trial from fresh genes may fall this far from the recorded one. */
export const SETTING_WITHIN = [8, 5] as const;

function setting(
  analysis: string,
  value: string | number,
  recorded: Setting["recorded"],
  change: Partial<Setting> = {},
): Setting {
  return { name: `${analysis} ${value}`, analysis, recorded, ...change };
}

export const SETTINGS: readonly Setting[] = [
  setting("perception", 300, [53.1, 54], { params: { preyPerception: 300 } }),
  setting("perception", 1500, [42.5, 58.1], { params: { preyPerception: 1500 } }),
  setting("perception", 3000, [43.7, 56.9], {
    params: { preyPerception: 3000 },
    sameAs: "perception 1500",
  }),
  setting("field of view", "60°", [46.1, 58.6], { params: { preyFov: 60 } }),
  setting("field of view", "120°", [42.6, 56.7], { params: { preyFov: 120 } }),
  setting("field of view", "240°", [44.5, 58.1]),
  setting("field of view", "360°", [52.4, 56.6], { params: { preyFov: 360 } }),
  setting("population", 30, [43.7, 59.4]),
  setting("population", 50, [44, 58.5], { crowd: 50 / 30 }),
  setting("mutation rate", 0.05, [44.6, 56.6], { mutationRate: 0.05 }),
  setting("mutation rate", 0.3, [45.7, 57.3]),
  setting("mutation rate", 0.7, [45.4, 57.6], { mutationRate: 0.7 }),
];
