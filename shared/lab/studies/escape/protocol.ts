/** The main experiment's plans, which every study of this family starts from. */
import type { Params } from "../../../engine/params.ts";
import { type EvolveRequest, type Plan, planOf, planSize } from "../../evolve/mod.ts";
import type { Findings } from "../../findings.ts";
import type { Size, Study } from "../../job.ts";
import { counted } from "../../report/format.ts";
import type { Json, Lab } from "../../task.ts";

/** The paper's four attacks, in its order. */
export const ATTACKS = ["centroid", "nearest", "random", "peripheral"] as const;
export type Attack = typeof ATTACKS[number];

const SCALES = {
  full: { trials: 5, generations: 30, population: 30, steps: 2000, prey: 100 },
  quick: { trials: 2, generations: 6, population: 12, steps: 2000, prey: 100 },
  tiny: { trials: 2, generations: 2, population: 4, steps: 200, prey: 12 },
} as const;

/** The main experiment against one attack, with whatever a study changes in it. */
export function planAt(size: Size, params: Params, changes: EvolveRequest = {}): Plan {
  const { prey, ...scale } = SCALES[size];
  return planOf({ model: "escape", ...scale, ...changes, params: { prey, ...params } });
}

export function byAttack<Value>(valueOf: (attack: Attack) => Value): Record<Attack, Value> {
  const entries = ATTACKS.map((attack) => [attack, valueOf(attack)]);
  return Object.fromEntries(entries) as Record<Attack, Value>;
}

/** Such as "5 trials of 30 generations with 30 individuals". */
export function describePlan({ trials, generations, population }: Plan): string {
  return `${counted(trials, "trial")} of ${counted(generations, "generation")} with ` +
    counted(population, "individual");
}

/** A study at one size. */
export interface Design {
  /** What it has chosen besides the main experiment's scale. */
  readonly choices: Json;
  /** All the rounds that it asks for, as plans of that many rounds. */
  readonly work: readonly Plan[];
  run(lab: Lab): Promise<Omit<Findings, "credit" | "protocol">>;
}

const CREDIT = 'Augusta van Haren, Hanna Hoogen and Luca Pattavina, "Boids of a Feather Flock ' +
  'Together", arXiv 2609.37885 (2026). Recorded figures are from their results.';

export function studyOf(id: string, summary: string, designAt: (size: Size) => Design): Study {
  return {
    id,
    summary,
    job(size) {
      const { choices, work, run } = designAt(size);
      const sizes = work.map(planSize);
      const main = planAt(size, {}) as unknown as Json;
      return {
        identity: { kind: "study", study: id, size, scale: SCALES[size], choices },
        tasks: sizes.reduce((sum, { tasks }) => sum + tasks, 0),
        cost: sizes.reduce((sum, { cost }) => sum + cost, 0),
        run: async (lab) => ({ ...await run(lab), credit: CREDIT, protocol: { main, choices } }),
      };
    },
  };
}

const SHARED_ROUNDS = {
  heading: "Running it sooner",
  parts: [
    "This study starts from the rounds of the main experiment. If you have run the study escape " +
    'at the same size, add "--reuse" and its folder to the command, and they are not played again.',
  ],
};

/** A study of a question that the paper leaves open. */
export function questionOf(id: string, summary: string, designAt: (size: Size) => Design): Study {
  return studyOf(id, summary, (size) => {
    const design = designAt(size);
    return {
      ...design,
      async run(lab) {
        const findings = await design.run(lab);
        return { ...findings, sections: [...findings.sections, SHARED_ROUNDS] };
      },
    };
  });
}
