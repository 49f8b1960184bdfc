import { CITATION_FILE } from "../../shared/lab/citation.ts";
import {
  Dispatcher,
  type Failure,
  type Progress,
  type Results,
} from "../../shared/lab/dispatcher.ts";
import type { Executor } from "../../shared/lab/executor.ts";
import type { Findings } from "../../shared/lab/findings.ts";
import type { Job, Size } from "../../shared/lab/job.ts";
import { METHODS_FILE } from "../../shared/lab/methods.ts";
import { VERSION } from "../version.ts";
import type { ResultsFolder } from "./folder.ts";
import { dataFiles, type RawListing, REPORT_FILE } from "./outputs.ts";
import { renderReport } from "./report.ts";

const SAVE_MS = 1000;
/** Saving the data so far may take one part in this many of the time. */
const SAVE_SHARE = 100;

export interface RunOptions {
  /** The command that gives these results, without paths or threads. */
  readonly command: string;
  /** A study's size. A study's data are written only when it is complete. */
  readonly size?: Size;
  /** Copies of the user's input files, by their names in the folder. */
  readonly inputs?: Readonly<Record<string, Uint8Array>>;
  /** The raw tables that are written with the job, for the manifest. */
  readonly raw?: readonly RawListing[];
  /** What answers tasks that need not be done. @default the folder's journal */
  readonly results?: Results;
  /** Stops the job. */
  readonly signal?: AbortSignal;
  /** Starts showing the counts, which keep changing. Its result is disposed of at the end. */
  watch?(progress: Progress): Disposable;
}

export interface Outcome {
  /** Null if the job was stopped. */
  readonly findings: Findings | null;
  readonly progress: Progress;
  readonly failures: readonly Failure[];
}

/** Runs the tasks of a job that its folder has no results for, and writes its files. */
export async function runInFolder(
  job: Job,
  folder: ResultsFolder,
  executor: Executor,
  { command, size, inputs: copies = {}, raw, results = folder.journal, signal, watch }: RunOptions,
): Promise<Outcome> {
  folder.write(copies);
  const inputs = Object.keys(copies);
  const dispatcher = new Dispatcher(executor, results);
  const { progress } = dispatcher;
  const writeData = (findings: Findings, complete: boolean) => {
    const { failures, seeds, code } = dispatcher;
    const made = { command, size, failures, seeds, code, complete, inputs, raw };
    folder.write(dataFiles(job, findings, made));
  };
  let unsaved: (() => Findings) | undefined;
  let saveAt = performance.now() + SAVE_MS;
  const save = () => {
    // Until something new is done, the files there hold at least as much.
    if (size !== undefined || unsaved === undefined || progress.worked === 0) return;
    const began = performance.now();
    writeData(unsaved(), false);
    unsaved = undefined;
    saveAt = performance.now() + Math.max(SAVE_MS, SAVE_SHARE * (performance.now() - began));
  };

  signal?.addEventListener("abort", () => dispatcher.stop());
  let findings: Findings | null;
  {
    using _ = watch?.(progress);
    findings = await dispatcher.run(job, (soFar) => {
      unsaved = soFar;
      if (performance.now() >= saveAt) save();
    });
  }
  const { failures } = dispatcher;
  if (findings === null) save();
  else {
    writeData(findings, true);
    const beside = [...inputs, METHODS_FILE, CITATION_FILE];
    const about = { version: VERSION, size, command, failures, beside };
    const report = await renderReport(findings, about);
    folder.write({ [REPORT_FILE]: report });
    folder.journal.compact();
  }
  return { findings, progress, failures };
}
