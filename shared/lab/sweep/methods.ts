import { CUT_AT_BOUNDS } from "../methods.ts";
import { nameOf } from "../model_files.ts";
import { counted } from "../report/format.ts";
import type { SweepPlan } from "./plan.ts";

const DESIGNS = {
  grid: "in a full factorial design",
  oat: "one at a time around a baseline",
  lhs: "in a Latin hypercube sample",
  rows: "as listed in a table",
};

function repeats({ settings, seeds, savedSeed }: SweepPlan): string {
  if (savedSeed !== undefined) return "once, from a saved state";
  if (settings[0].seed !== undefined) return "once, on a seed of its own";
  return seeds > 1 ? `on the same ${seeds} seeds (1 to ${seeds})` : "once, on seed 1";
}

function intervals({ seeds, kind }: SweepPlan): string[] {
  if (seeds < 2) return ["With one run for each setting, there are no intervals."];
  const pooled = "Where a curve pools settings, their runs of one seed are averaged first.";
  return [
    "A setting's mean over the seeds has Student's t 95% confidence interval, with one degree of " +
    "freedom fewer than the runs that gave a value.",
    ...kind === "grid" ? [pooled] : [],
    CUT_AT_BOUNDS,
  ];
}

function sensitivity({ kind, seeds }: SweepPlan): string[] {
  if (kind === "lhs") {
    return [
      "Sensitivities are partial rank correlation coefficients of the distinct points' means, " +
      "each tested by Student's t at the two-sided 1% level.",
    ];
  }
  if (kind !== "oat") return [];
  return [
    "An elasticity is the slope of the logarithm of the mean on that of the parameter, between " +
    "the values next to the baseline." +
    (seeds > 1
      ? " Its 95% interval is Student's t by the delta method, on runs paired by seed."
      : ""),
  ];
}

/** @param done How many runs the findings hold. */
export function sweepMethods(plan: SweepPlan, done: number): string {
  const { model, info, kind, factors, settings, seeds, steps, burnIn } = plan;
  const missing = settings.length * seeds - done;
  const averaged = burnIn > 0
    ? `the steps after a burn-in of ${burnIn.toLocaleString("en-US")}`
    : "all its steps";
  return [
    `In the model "${nameOf(model)}", ${factors.join(", ")} ${factors.length > 1 ? "were" : "was"}`,
    `varied ${DESIGNS[kind]}, which gave ${counted(settings.length, "setting")}.`,
    `Each setting was run ${repeats(plan)}, for ${counted(steps, "step")}`,
    `at ${info.stepsPerSecond} to the second. A run's metrics are means over ${averaged}.`,
    ...missing > 0 ? [`Left out, as failed or unfinished: ${counted(missing, "run")}.`] : [],
    ...intervals(plan),
    ...sensitivity(plan),
  ].join(" ");
}
