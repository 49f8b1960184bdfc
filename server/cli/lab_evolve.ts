import { STRATEGY } from "../../shared/lab/evolve/mod.ts";
import { evolveJobOf, flagOf } from "../../shared/lab/flag_text.ts";
import type { Command } from "./command.ts";
import { commandLine, JOB_FLAGS, runJob } from "./lab_job.ts";
import { GROUP_DISTANCE_FLAG } from "./measure_flags.ts";
import { scenarioRequest, WORLD_FLAGS } from "./world_flags.ts";

const STRATEGY_FLAGS = Object.fromEntries(
  Object.entries(STRATEGY).map(([name, spec]) => [
    flagOf(name),
    { value: spec.kind === "integer" ? "N" : "X", help: `${spec.help} Default: ${spec.default}.` },
  ]),
);

export const evolveCommand: Command = {
  name: "lab evolve",
  summary: "Evolve a model's parameters for one of its metrics.",
  flags: {
    ...WORLD_FLAGS,
    model: {
      value: "ID|FILE",
      help: "The model, or a .flock file. Default: the first with genes.",
    },
    seed: { value: "N", help: "The seed from which all others are made. Default: 1." },
    gene: {
      value: "NAME[=LOW:HIGH]",
      help: "A parameter to evolve. May be repeated. Default: the model's own genes.",
    },
    metric: {
      value: "NAME",
      help: "The metric or measure that is fitness. Default: the model's own.",
    },
    ...GROUP_DISTANCE_FLAG,
    minimize: { help: "Count less of the metric as fitter." },
    measure: {
      value: "mean|final",
      help: "The metric's mean, or its last value. Default: the model's own way, or mean.",
    },
    steps: { value: "N", help: "Steps in a run. Default: the model's own, or 1000." },
    "burn-in": { value: "N", help: "Leave the first N steps out of the mean." },
    ...STRATEGY_FLAGS,
    ...JOB_FLAGS,
  },
  examples: [
    "hoik lab evolve",
    "hoik lab evolve --set attack=peripheral --trials 5 --out peripheral",
    "hoik lab evolve --model hoik --gene cohesion=0:1 --gene alignment=0:1 " +
    "--metric captureRate --minimize",
  ],
  async run(given) {
    const job = evolveJobOf((name) => given.all(name), scenarioRequest(given));
    await runJob(job, given, { command: commandLine(this.name, this.flags, given) });
  },
};
