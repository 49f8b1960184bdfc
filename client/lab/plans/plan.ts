import type { ModelInfo } from "../../../shared/engine/model.ts";
import type { Row } from "../../../shared/lab/findings.ts";
import type { Job } from "../../../shared/lab/job.ts";
import { formatCell } from "../../../shared/lab/report/format.ts";
import type { RunRequest } from "../../../shared/lab/run.ts";
import type { Sampling } from "../../../shared/lab/sweep/analysis.ts";
import { fingerprint } from "../../../shared/lab/task_key.ts";

/** The columns on show. */
export interface View {
  readonly x: string;
  readonly y: string;
  /** Empty for one colour. */
  readonly colour: string;
}

/** A run to simulate again, and any metric to measure during it. */
export interface ReplayRequest extends RunRequest {
  readonly metric?: string;
}

/** A finished run, as the viewer needs it. */
export interface WatchedRun {
  readonly request: ReplayRequest;
  /** The result in its row: a hash, or the value of the request's metric. */
  readonly hash?: string;
  readonly score?: number | null;
  /** Its parameters and its result, in words. */
  readonly caption: string;
}

/** An experiment's job, and how to show its rows. */
export interface Plan {
  readonly job: Job;
  readonly model: ModelInfo;
  /** The table whose rows are the dots. */
  readonly table: string;
  /** Its columns for the x axis, the y axis and the colour, and those to start with. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly colourColumns: readonly string[];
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
  watch(row: Row): WatchedRun;
}

/** Equal for designs that ask for the same job, however they are written. */
export function experimentId({ job }: Plan): string {
  return fingerprint(job.identity);
}

/** Some of a row's cells, such as "noise 2, seed 1". */
export function cellsOf(row: Row, columns: readonly string[]): string {
  return [...new Set(columns)].map((name) => `${name} ${formatCell(row[name])}`).join(", ");
}
