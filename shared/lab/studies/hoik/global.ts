/** E3: all the factors at once, over a Latin hypercube. */
import type { Claim, Estimate, Section } from "../../findings.ts";
import { formatEstimate, formatNumber } from "../../report/format.ts";
import {
  bootstrapMany,
  CORRELATION,
  criticalCorrelation,
  finite,
  prcc,
  UNBOUNDED,
} from "../../stats/mod.ts";
import { AGREEMENT, boundsByName } from "./bounds.ts";
import { dispersionOf, named, type Runs } from "./pool.ts";
import { bothForms, predict, score } from "./predictions.ts";
import { FACTORS, OUTPUTS } from "./protocols.ts";
import {
  atLeast,
  cells,
  grouped,
  lengthOf,
  near,
  type Outcome,
  type Part,
  table,
} from "./study.ts";
import type { Observation } from "./tasks.ts";

/** An output, a factor, their published PRCC, and our tolerance. */
const PUBLISHED = [
  ["feedRateFast", "avoidance", -0.77, 0.3],
  ["feedRateFast", "fastSpeed", 0.59, 0.3],
  ["feedRateFast", "preySpeed", 0.47, 0.3],
  ["feedRateFast", "pursuit", 0.37, 0.3],
  ["timeLarge", "avoidance", -0.77, 0.4],
  ["timeLarge", "fastSpeed", 0.61, 0.4],
  ["timeLarge", "preySpeed", 0.55, 0.4],
  ["predatorCount", "shrinkRate", -0.41, 0.4],
  ["spacing", "preySpeed", 0.85, 0.3],
  ["spacing", "alignment", -0.75, 0.3],
  ["spacing", "preyVision", -0.65, 0.3],
  ["spacing", "cohesion", -0.44, 0.4],
  ["polarization", "alignment", 0.57, 0.3],
  ["polarization", "preyVision", 0.44, 0.3],
] as const;

const HOIK_FACTORS = ["pursuit", "predatorVision", "fastSpeed", "slowSpeed", "shrinkRate"];

function scores([e1, runs]: readonly Runs[]): Record<string, number> {
  const dispersion = dispersionOf(e1);
  return score(runs.map((run) => predict([run], dispersion)));
}

function rankCorrelations([runs]: readonly Runs[]): Record<string, number> {
  const correlations = OUTPUTS.map((output) => {
    const known = runs.filter(({ metrics }) => metrics[output] !== null);
    const values = prcc(
      FACTORS.map((factor) => known.map(({ setting }) => Number(setting.params[factor]))),
      known.map(({ metrics }) => metrics[output]!),
    );
    return named(output, Object.fromEntries(FACTORS.map((factor, i) => [factor, values[i]])));
  });
  return Object.assign({}, ...correlations);
}

/** The greatest size among some estimates, between the least and the most that their intervals allow. */
function greatestSize(all: readonly Estimate[]): Estimate {
  const greatest = (sizeOf: (one: Estimate) => number) => Math.max(...all.map(sizeOf));
  const value = finite(greatest(({ value }) => Math.abs(value ?? NaN)));
  const low = greatest(({ low = NaN, high = NaN }) => Math.max(0, low, -high));
  const high = greatest(({ low = NaN, high = NaN }) => Math.max(-low, high));
  return value === null || Number.isNaN(high) ? { value } : { value, low, high };
}

function claimsOf(ours: Record<string, Estimate>, critical: number): Claim[] {
  return [
    ...grouped("E3: partial rank correlations", [
      ...PUBLISHED.map(([output, factor, value, within]) =>
        near(`${output} with ${factor}`, value, within, ours[`${output}.${factor}`])
      ),
      {
        ...atLeast(
          "feedRateFast with predatorVision",
          0.27,
          critical,
          ours["feedRateFast.predatorVision"],
        ),
        note: "The study finds it significant, so ours has to be too, at p < 0.01.",
      },
      ...OUTPUTS.map((output) => ({
        label: `${output} with slowSpeed`,
        published: "not significant",
        ours: ours[`${output}.slowSpeed`],
        criterion: { near: 0, within: critical },
      })),
      {
        label: "spacing with the hoiks' five factors: the greatest size",
        published: "hoiks barely touch spacing",
        ours: greatestSize(HOIK_FACTORS.map((factor) => ours[`spacing.${factor}`])),
        criterion: { below: critical },
        note: "We take this to mean that none of the five is significant at p < 0.01.",
      },
    ]),
    ...grouped("E3: the diffusion's timeLarge over all runs", [
      atLeast("Spearman correlation", 0.94, 0.75, ours["plain.spearman"]),
      near("Mean absolute error", 0.15, 0.08, ours["plain.error"]),
    ]),
  ];
}

export function findGlobal(e1: Runs, e3: Outcome<Observation>, resamples: number): Part {
  const runs = e3.groups.flat();
  const ours = {
    ...bootstrapMany([runs], rankCorrelations, 1, resamples, () => CORRELATION),
    ...bootstrapMany([e1, runs], scores, 1, resamples, boundsByName(AGREEMENT, UNBOUNDED)),
  };
  const critical = finite(criticalCorrelation(runs.length, FACTORS.length)) ?? 1;
  const data = table(
    "prcc",
    "E3: the partial rank correlation of each output with each factor.",
    OUTPUTS.flatMap((output) =>
      FACTORS.map((factor) => {
        const estimate = ours[`${output}.${factor}`];
        return {
          output,
          factor,
          ...cells(estimate),
          significance: Math.abs(estimate.value ?? 0) > critical ? "p < 0.01" : "not significant",
          published: PUBLISHED.find((row) => row[0] === output && row[1] === factor)?.[2],
        };
      })
    ),
  );
  const predictions = runs.map((run) => predict([run], dispersionOf(e1)));
  const section: Section = {
    heading: "E3: all factors at once",
    parts: [
      `A Latin hypercube of ${e3.settings.length} points spreads all 11 factors from 0.6 to 1.4 ` +
      `times their defaults. Each point has ${lengthOf(e3)}. A partial rank correlation (PRCC) ` +
      "says how steadily an output rises with one factor once the others are allowed for. " +
      `Beyond ±${formatNumber(critical)} it is significant at p < 0.01.`,
      {
        id: "prcc",
        caption: "The PRCC of each output with each factor, with 95% intervals.",
        x: { label: "PRCC", domain: [-1, 1] },
        y: { label: "Factor", domain: FACTORS },
        facet: "output",
        layers: [
          { mark: "rule", x: 0 },
          {
            mark: "bar",
            rows: data.rows,
            x: "value",
            y: "factor",
            low: "low",
            high: "high",
            series: "significance",
          },
        ],
      },
      "Given each run's own rates, the diffusion ranks the runs by time large with a correlation " +
      `of ${formatEstimate(ours["plain.spearman"])}. It is off by ${
        formatEstimate(ours["plain.error"])
      } on average, ` +
      `and by ${
        formatEstimate(ours["capped.error"])
      } with the cap. Without the cap, it has a hoik large ` +
      "for ever once large hoiks feed faster than they shrink.",
      bothForms("predicted-e3", "Time large in each run of E3.", predictions),
    ],
  };
  const points = table(
    "points",
    "E3: each run's rates, and its time large: measured, and by both diffusions.",
    predictions.map((one, i) => ({ setting: runs[i].setting.label, ...one })),
  );
  return { claims: claimsOf(ours, critical), sections: [section], tables: [data, points] };
}
