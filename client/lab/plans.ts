/** Turns a design into the job that the command line would make of it, with how to show its rows. */
import type { ModelInfo } from "../../shared/engine/model.ts";
import type { Row } from "../../shared/lab/findings.ts";
import type { Job } from "../../shared/lab/job.ts";
import type { Sampling } from "../../shared/lab/sweep/analysis.ts";
import { fingerprint } from "../../shared/lab/task_key.ts";
import { checkFlags, type Design } from "./design.ts";
import { evolvePlan } from "./evolve_plan.ts";
import type { View } from "./results/points.ts";
import { sweepPlan } from "./sweep_plan.ts";
import type { Watched } from "./watch/watch_dialog.tsx";

export interface Plan {
  readonly job: Job;
  readonly model: ModelInfo;
  /** The table whose rows are the dots. */
  readonly table: string;
  /** Its columns for the x axis, the y axis and the colour, and those to start with. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly tints: readonly string[];
  readonly view: View;
  readonly sampling: Sampling;
  /** Values that an input's axis must reach, so that it stands still while the dots come. */
  spanOf(input: string): readonly number[];
  /** The heading of the section to open on. */
  readonly section?: string;
  readonly genes: readonly string[];
  /** The rows that belong on a chart against an input. */
  along(rows: readonly Row[], input: string): readonly Row[];
  /** Whether a figure's dot stands for a run, or for the runs of one setting. */
  isRun(dot: Row): boolean;
  /** The row of such a dot's run, or of its first. */
  rowOf(dot: Row, rows: readonly Row[]): Row | undefined;
  describe(row: Row, output: string): string;
  watch(row: Row): Watched;
}

/** Equal for designs that ask for the same job, however they are written. */
export function experimentId({ job }: Plan): string {
  return fingerprint(job.identity);
}

/** Throws an `InputError` for a design that the command line would refuse. */
export function planFor(design: Design): Plan {
  checkFlags(design);
  return design.kind === "sweep" ? sweepPlan(design) : evolvePlan(design);
}
