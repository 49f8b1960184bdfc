import type { ModelRef } from "../../shared/engine/model.ts";
import { sweepJobOf } from "../../shared/lab/flag_text.ts";
import { DEFAULT_STEPS } from "../../shared/lab/run.ts";
import {
  DEFAULT_SEEDS,
  MAX_ROWS_BYTES,
  readRows,
  type RowsOptions,
} from "../../shared/lab/sweep/mod.ts";
import type { Command } from "./command.ts";
import { readInput } from "./input_file.ts";
import { commandLine, JOB_FLAGS, runJob } from "./lab_job.ts";
import { MEASURE_FLAGS } from "./measure_flags.ts";
import { scenarioRequest, WORLD_FLAGS } from "./world_flags.ts";

const { threads: _, ...worldFlags } = WORLD_FLAGS;

const ROWS_COPY = "input-rows.csv";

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
    ...JOB_FLAGS,
  },
  examples: [
    "hoik lab sweep --vary avoidance=0.1,0.2,0.4 --seeds 10 --steps 3000 --out avoidance",
    "hoik lab sweep --model vicsek --vary noise=0:5:0.25 --steps 2000 --burn-in 500",
    "hoik lab sweep --design lhs --points 200 --vary pursuit --vary avoidance --seeds 1",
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
    await runJob(job, given, { command: commandLine(this.name, this.flags, given), inputs });
  },
};
