import type { ModelRef } from "../../shared/engine/model.ts";
import type { Params } from "../../shared/engine/params.ts";
import { sweepJobOf } from "../../shared/lab/flag_text.ts";
import { rawBytes } from "../../shared/lab/raw/mod.ts";
import { DEFAULT_STEPS } from "../../shared/lab/run.ts";
import {
  DEFAULT_SEEDS,
  MAX_ROWS_BYTES,
  readRows,
  type RowsOptions,
  type SweepJob,
} from "../../shared/lab/sweep/mod.ts";
import { LOCK_FILE } from "../lab/folder.ts";
import { JOURNAL_FILE } from "../lab/journal.ts";
import { COMMON_FILES } from "../lab/outputs.ts";
import { PARTS_FOLDER, RawSweep } from "../lab/raw_sweep.ts";
import { print } from "../output.ts";
import type { Command, ParsedArgs } from "./command.ts";
import { readInput } from "./input_file.ts";
import { commandLine, JOB_FLAGS, runJob, SCENARIO_COPY } from "./lab_job.ts";
import { MEASURE_FLAGS } from "./measure_flags.ts";
import { announceSize, checkRawPaths, RAW_FLAGS, type RawOutput, rawOutput } from "./raw_flags.ts";
import { scenarioRequest, WORLD_FLAGS } from "./world_flags.ts";

const { threads: _, ...worldFlags } = WORLD_FLAGS;

const ROWS_COPY = "input-rows.csv";

/** Throws an `InputError` if the raw data cannot be written as asked. */
function rawSweep(job: SweepJob, given: ParsedArgs, output: RawOutput, out: string): RawSweep {
  const own = [JOURNAL_FILE, LOCK_FILE, PARTS_FOLDER, ROWS_COPY, SCENARIO_COPY];
  checkRawPaths(given, { path: out, names: [...job.files ?? [], ...COMMON_FILES, ...own] });
  const { model, settings, seeds, steps, burnIn, runAt } = job.plan;
  const bytesOf = (params: Params) =>
    seeds * rawBytes(model, runAt(params, 1).params as Params, steps - burnIn, output.request);
  announceSize(settings.reduce((sum, { params }) => sum + bytesOf(params), 0));
  return new RawSweep(job, output.request, output.pathOf, out);
}

export const sweepCommand: Command = {
  name: "lab sweep",
  summary: "Run a model at many settings and seeds, and write the data and a report.",
  flags: {
    ...worldFlags,
    scenario: { value: "FILE", help: "Start from a scenario file. --set and --vary change it." },
    vary: {
      value: "NAME=V1,V2,...",
      help: "Also NAME=LOW:HIGH:STEP, NAME=LOW:HIGH, or NAME for ±25%. May be repeated.",
    },
    design: { value: "KIND", help: "grid (the default), oat (one at a time) or lhs (hypercube)." },
    points: { value: "N", help: "The hypercube's points (100), or the values in LOW:HIGH (5)." },
    rows: { value: "FILE", help: "Take the settings from a CSV file with a column per parameter." },
    round: { help: "Round the rows' fractions for parameters that take whole numbers." },
    seeds: { value: "N", help: `Run each setting on seeds 1 to N. Default: ${DEFAULT_SEEDS}.` },
    steps: {
      value: "N",
      help: `Steps in a run, the burn-in among them. Default: ${DEFAULT_STEPS}.`,
    },
    "burn-in": { value: "N", help: "Leave the first N steps out of the metrics. Default: 0." },
    ...MEASURE_FLAGS,
    metric: { value: "NAME", help: "Draw only this metric in the report. May be repeated." },
    ...RAW_FLAGS,
    ...JOB_FLAGS,
  },
  examples: [
    "hoik lab sweep --vary avoidance=0.1,0.2,0.4 --seeds 10 --steps 3000 --out avoidance",
    "hoik lab sweep --model vicsek --vary noise=0:5:0.25 --steps 2000 --burn-in 500",
    "hoik lab sweep --design lhs --points 200 --vary pursuit --vary avoidance --seeds 1",
    "hoik lab sweep --model confusion --vary confusion=0,1,2 --events attacks.csv",
    "hoik lab sweep --rows settings.csv",
  ],
  async run(given) {
    const inputs: Record<string, Uint8Array> = {};
    const readRowsFile = (path: string, model: ModelRef, options: RowsOptions) =>
      readInput(path, MAX_ROWS_BYTES, (bytes) => {
        inputs[ROWS_COPY] = bytes.slice();
        return readRows(bytes, model, options);
      });
    const job = sweepJobOf((name) => given.all(name), scenarioRequest(given), readRowsFile);
    const output = rawOutput(given);
    const raw = output && ((out: string) => rawSweep(job, given, output, out));
    await runJob(job, given, { command: commandLine(this.name, this.flags, given), inputs, raw });
    if (output) print(`Raw data: ${output.request.tables.map(output.pathOf).join(", ")}`);
  },
};
