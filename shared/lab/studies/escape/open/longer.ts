import { drift, evolve } from "../../../evolve/mod.ts";
import type { Figure } from "../../../figure.ts";
import type { Claim, Table } from "../../../findings.ts";
import type { Study } from "../../../job.ts";
import { counted } from "../../../report/format.ts";
import { mean, NEGATIVE, POSITIVE } from "../../../stats/mod.ts";
import { tableOf } from "../../../table.ts";
import { courseFigure, fitnessRows, GENERATION, genesFigure, SURVIVORS } from "../figures.ts";
import { ATTACKS, byAttack, describePlan, planAt, questionOf } from "../protocol.ts";
import { across, minus, type Sample } from "../sample.ts";
import {
  disagreementAt,
  disagreementChange,
  evolutionTables,
  evolveAll,
  type Evolved,
  fitnessAt,
  geneAt,
  spreadAt,
} from "../trials.ts";
import { compared, hypothesis, stated } from "../words.ts";

/** All go on to `long`, and one against nearest to `longest`. A level is a mean over `window`. */
const DESIGNS = {
  full: { trials: 3, long: 100, longest: 300, window: 10 },
  quick: { trials: 2, long: 15, longest: 30, window: 3 },
  tiny: { trials: 2, long: 3, longest: 4, window: 2 },
};

/** The generations that are compared. The main experiment ends at `usual`. */
interface Marks {
  readonly usual: number;
  readonly long: number;
  readonly longest: number;
  readonly window: number;
}

/** Each trial's mean fitness, for each generation of the window that ends with this one. */
function windowOf(evolved: Evolved, end: number, { window }: Marks): Sample[] {
  return Array.from({ length: window }, (_, i) => fitnessAt(evolved, end + 1 - window + i));
}

function riseOf(evolved: Evolved, marks: Marks): Sample {
  const levelAt = (end: number) => across(windowOf(evolved, end, marks));
  return minus(levelAt(marks.long), levelAt(marks.usual));
}

function claimsOf(all: readonly Evolved[], furthest: Evolved, marks: Marks): Claim[] {
  const { usual, long, longest } = marks;
  const rising = `Does fitness still rise? Generation ${long} minus ${usual}`;
  const agreeing = `Do the trials come to agree? Generation ${long} minus ${usual}`;
  const further = "Where does it end against nearest?";
  const nearest = all.find(({ name }) => name === furthest.name)!;
  const [before, after] = [long, longest].map((end) => across(windowOf(furthest, end, marks)));
  const rises = all.map((one) => riseOf(one, marks));
  return [
    ...all.map(({ name }, i) =>
      hypothesis(rising, `Fitness against ${name}`, "It rises", rises[i], POSITIVE)
    ),
    hypothesis(rising, "Fitness over the four attacks", "It rises", across(rises), POSITIVE),
    ...all.map((one) => ({
      ...hypothesis(
        agreeing,
        `Spread between trials against ${one.name}`,
        "It narrows",
        [],
        NEGATIVE,
      ),
      ours: disagreementChange([one], usual, long),
    })),
    {
      ...hypothesis(
        further,
        `Fitness, generation ${longest} minus ${long}`,
        "A plateau",
        minus(after, before),
        { near: 0, within: 1 },
      ),
      note: "One trial gives no interval.",
    },
    hypothesis(further, `repel at generation ${long}`, "It stays low", geneAt(nearest, "repel"), {
      below: 0.2,
    }),
  ];
}

function fitnessFigure(id: string, all: readonly Evolved[], { usual }: Marks): Figure {
  const rows = all.flatMap(fitnessRows);
  return {
    id,
    caption: `Each trial's mean fitness against ${all.length > 1 ? "each attack" : all[0].name}. ` +
      "The main experiment ends at the dotted line.",
    x: GENERATION,
    y: SURVIVORS,
    ...all.length > 1 && { facet: "name", free: "y" },
    layers: [
      { mark: "line", rows, x: "generation", y: "value", series: "trial" },
      { mark: "rule", x: usual },
    ],
  };
}

function levelsTable(all: readonly Evolved[], furthest: Evolved, marks: Marks): Table {
  const rowOf = (one: Evolved, end: number) => ({
    Attack: one.name,
    Generation: end,
    Trials: one.trials.length,
    Fitness: stated(across(windowOf(one, end, marks))),
    repel: stated(geneAt(one, "repel", end), 2),
    "Spread within a trial": stated(spreadAt(one, end), 2),
  });
  const rows = all.flatMap((one) => [
    rowOf(one, marks.usual),
    rowOf(one, marks.long),
    ...one.name === furthest.name ? [rowOf(furthest, marks.longest)] : [],
  ]);
  return tableOf("levels", "Means over the trials, with 95% intervals.", rows);
}

export const LONGER: Study = questionOf(
  "escape-longer",
  "Does fitness still rise after 30 generations, and do the trials come to agree?",
  (size) => {
    const { trials, long, longest, window } = DESIGNS[size];
    const marks = { usual: planAt(size, {}).generations, long, longest, window };
    const plans = byAttack((attack) => planAt(size, { attack }, { trials, generations: long }));
    const single = { ...plans.nearest, trials: 1, generations: longest };
    return {
      choices: { attacks: ATTACKS, ...DESIGNS[size] },
      work: [...Object.values(plans), single],
      async run(lab) {
        const evolved = await evolveAll(lab, plans);
        const furthest = { name: "nearest", plan: single, trials: await evolve(lab, single) };
        const nearest = {
          ...evolved.nearest,
          trials: evolved.nearest.trials.with(0, furthest.trials[0]),
        };
        const [all, whole] = [Object.values(evolved), Object.values({ ...evolved, nearest })];
        const control = { name: "drift alone", plan: plans.nearest, trials: drift(plans.nearest) };
        const rises = all.map((one) => `${compared(riseOf(one, marks))} against ${one.name}`);
        return {
          title: "Escape over many more generations",
          summary: `At generation ${long}, compared with generation ${marks.usual}, fitness is ` +
            `${rises.join("; ")}.`,
          claims: claimsOf(all, furthest, marks),
          sections: [
            {
              heading: "Fitness",
              parts: [
                `The main experiment's first trials simply go on: ${describePlan(plans.nearest)} ` +
                "for each attack. The first against nearest, under which the paper's prey gain " +
                `most, goes on to generation ${longest}. Fitness at a generation is the mean over ` +
                `the ${
                  counted(window, "generation")
                } that end there. Intervals are 95%, over the ` +
                "trials.",
                fitnessFigure("fitness", all, marks),
                fitnessFigure("fitness-nearest", [nearest], marks),
                levelsTable(all, furthest, marks),
              ],
            },
            {
              heading: "Genes",
              parts: [
                courseFigure(
                  "disagreement",
                  "The standard deviation of the trials' means, averaged over the genes. Drift " +
                    "alone is the same strategy with equal fitness for all.",
                  "Spread between trials",
                  [...all, control],
                  (one, generation) => [mean(disagreementAt(one, generation))],
                ),
                ...whole.map(genesFigure),
              ],
            },
          ],
          tables: evolutionTables("attack", whole),
        };
      },
    };
  },
);
