/** What the lab's commands share: their flags, and running a job in a folder. */
import { basename, join } from "node:path";
import type { Failure } from "../../shared/lab/dispatcher.ts";
import type { Claim } from "../../shared/lab/findings.ts";
import { shellWord } from "../../shared/lab/flag_text.ts";
import type { Job, Size } from "../../shared/lab/job.ts";
import { TaskPool } from "../../shared/lab/pool.ts";
import { counted, formatEstimate } from "../../shared/lab/report/format.ts";
import { verdictCounts, verdictOf } from "../../shared/lab/stats/verdict.ts";
import { fingerprint } from "../../shared/lab/task_key.ts";
import { formatDuration } from "../../shared/text/duration.ts";
import { isSystemError } from "../disk.ts";
import { ResultsFolder } from "../lab/folder.ts";
import { COMMON_FILES, MANIFEST_FILE, REPORT_FILE } from "../lab/outputs.ts";
import { showProgress } from "../lab/progress.ts";
import { RAW_THREAD } from "../lab/raw_parts.ts";
import type { RawSweep } from "../lab/raw_sweep.ts";
import { type Outcome, runInFolder } from "../lab/run_in_folder.ts";
import { startWorker } from "../lab/start_worker.ts";
import { print, printable } from "../output.ts";
import { causeOf } from "../store/folder.ts";
import type { Flag, ParsedArgs } from "./command.ts";
import { openQueue, QUEUE_FLAGS } from "./lab_queue.ts";
import { interrupted } from "./signals.ts";
import { threadCount } from "./world_flags.ts";

export const RESULTS_FOLDER = "hoik-results";
export const SCENARIO_COPY = "input-scenario.json";
const FAILURES_SHOWN = 5;
const LONGEST_INPUT = 2000;
const FILE_FLAGS = ["scenario", "model", "rows", "tracks", "trajectories", "series", "events"];

export const JOB_FLAGS: Readonly<Record<string, Flag>> = {
  threads: { value: "N", help: "Runs to do at once. No result changes. Default: all cores." },
  out: {
    value: "DIR",
    help: `The folder to write, or to resume in. Default: one in ${RESULTS_FOLDER}.`,
  },
  reuse: { value: "DIR", help: "Take equal runs from another job's folder. May be repeated." },
  ...QUEUE_FLAGS,
};

/** The command as typed, without the flags that change no result, and without any file's folder. */
export function commandLine(
  name: string,
  flags: Readonly<Record<string, Flag>>,
  given: ParsedArgs,
) {
  const words = Object.keys(flags).filter((flag) => !(flag in JOB_FLAGS)).flatMap((flag) =>
    given.all(flag).map((value) =>
      `--${flag}${value && ` ${shellWord(FILE_FLAGS.includes(flag) ? basename(value) : value)}`}`
    )
  );
  return ["hoik", name, ...words].join(" ");
}

function listFailures(failures: readonly Failure[], out: string): string {
  const lines = failures.slice(0, FAILURES_SHOWN).map(({ kind, input, error }) =>
    `  ${error}\n    in ${kind} ${JSON.stringify(input).slice(0, LONGEST_INPUT)}`
  );
  const where = `${join(out, MANIFEST_FILE)} lists each, and the same command tries them again`;
  return [`${counted(failures.length, "run")} failed. ${where}.`, ...lines].join("\n");
}

/** The verdicts' counts, or a lone claim in full. */
function claimsLine(claims: readonly Claim[]): string {
  const [first] = claims;
  if (claims.length > 1) {
    return `Claims: ${verdictCounts(claims).map(([verdict, n]) => `${n} ${verdict}`).join(", ")}.`;
  }
  const ours = first.ours.value === null ? "" : `${formatEstimate(first.ours)}, `;
  return `${first.label}: ${ours}${verdictOf(first)}.`;
}

function conclude(job: Job, out: string, outcome: Outcome, inputs: readonly string[]): void {
  const { findings, progress, failures } = outcome;
  if (findings === null) {
    const done = `${progress.done.toLocaleString("en-US")} of ${counted(job.tasks, "run")}`;
    throw new Error(
      `Stopped after ${done}, which ${out} keeps. The same command goes on from there.`,
    );
  }
  const reused = progress.reused > 0
    ? `, ${progress.reused.toLocaleString("en-US")} of them from stored results`
    : "";
  const data = findings.tables.map(({ name }) => `${name}.csv`);
  print(`${printable(findings.title)}: ${counted(progress.done, "run")}${reused}.`);
  for (const line of findings.conclusions ?? []) print(printable(line));
  if (findings.claims.length > 0) print(claimsLine(findings.claims));
  for (const caution of findings.cautions ?? []) print(`Note: ${caution}`);
  print(`Report: ${join(out, REPORT_FILE)}`);
  const common = [...inputs, ...COMMON_FILES.filter((name) => name !== REPORT_FILE)];
  print(`Beside it: ${[...data, ...Object.keys(findings.files ?? {}), ...common].join(", ")}`);
  if (failures.length > 0) throw new Error(listFailures(failures, out));
}

const isWhole = ({ findings, failures }: Outcome) => findings !== null && failures.length === 0;

/** The scenario file, unless it came through a pipe, which cannot be read again. */
function scenarioCopy(given: ParsedArgs): Record<string, Uint8Array> {
  const path = given.text("scenario");
  if (path === undefined || !Deno.statSync(path).isFile) return {};
  return { [SCENARIO_COPY]: Deno.readFileSync(path) };
}

export interface JobOptions {
  /** For the report and the manifest. See `commandLine`. */
  readonly command: string;
  /** The folder if `--out` names none. By default it is named after the job's identity. */
  readonly out?: string;
  readonly size?: Size;
  /** Input files to copy into the folder, by their names there. Any scenario is added. */
  readonly inputs?: Readonly<Record<string, Uint8Array>>;
  /** For a sweep that writes raw data, given its folder. Throws an `InputError`. */
  readonly raw?: (out: string) => RawSweep;
}

/** Runs a job as `JOB_FLAGS` say, and prints where it went. Throws if it stopped or a run failed. */
export async function runJob(job: Job, given: ParsedArgs, options: JobOptions): Promise<Outcome> {
  const { command, size } = options;
  const inputs = { ...options.inputs, ...scenarioCopy(given) };
  const threads = threadCount(given);
  const out = given.text("out") ?? options.out ??
    join(RESULTS_FOLDER, `${job.identity.kind}-${fingerprint(job.identity).slice(0, 8)}`);
  const raw = options.raw?.(out);
  await using queue = await openQueue(given);
  const stop = new AbortController();
  interrupted().then(() => stop.abort());

  let outcome: Outcome;
  try {
    using folder = new ResultsFolder(out, job, given.all("reuse"));
    for (const note of folder.notes) console.error(note);
    using pool = new TaskPool(threads, () => startWorker(raw && RAW_THREAD));
    const work = `roughly ${formatDuration(job.cost / 1e9)} of one core`;
    const where = queue ? "the workers' threads" : counted(threads, "thread");
    console.error(`${counted(job.tasks, "run")}, ${work}, on ${where}.`);
    const remark = queue && (() => queue.executor.summary);
    const watch = (progress: Outcome["progress"]) => showProgress(job, progress, remark);
    const executor = queue?.executor ?? raw?.executor(pool) ?? pool;
    outcome = await runInFolder(job, folder, executor, {
      command,
      size,
      inputs,
      raw: raw?.listing,
      results: queue ? undefined : raw?.results(folder.journal),
      watch,
      signal: stop.signal,
    });
    if (raw && queue && isWhole(outcome)) {
      console.error(
        `${join(out, REPORT_FILE)} is ready. Workers send back only means, so for the raw data ` +
          `the runs are now done here, on ${counted(threads, "thread")}.`,
      );
      const watchHere = (progress: Outcome["progress"]) => showProgress(job, progress);
      const again = await raw.runAgain(pool, folder.journal, stop.signal, watchHere);
      if (again.failures.length > 0) {
        throw new Error(`Cannot write the raw data: ${again.failures[0].error}`);
      }
      if (again.findings === null) outcome = again;
    }
    // With a run missing, the tables would look whole and not be.
    if (isWhole(outcome) && await raw?.join(outcome.findings!, stop.signal) === false) {
      outcome = { ...outcome, findings: null };
    }
    if (raw && outcome.failures.length > 0) {
      console.error("The raw data are written once every run has succeeded.");
    }
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new Error(`Cannot keep results in ${out}: ${causeOf(error)}.`);
  }
  conclude(job, out, outcome, Object.keys(inputs));
  return outcome;
}
