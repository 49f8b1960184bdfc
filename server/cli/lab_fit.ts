import { basename } from "node:path";
import { InputError } from "../../shared/engine/errors.ts";
import { DEFAULT_MEASURES, FIT_DEFAULTS, fitJob } from "../../shared/lab/fit/mod.ts";
import { readSets } from "../../shared/lab/flag_text.ts";
import { readVary } from "../../shared/lab/sweep/mod.ts";
import { findName } from "../../shared/text/names.ts";
import type { Command } from "./command.ts";
import { commandLine, JOB_FLAGS, runJob } from "./lab_job.ts";
import { loadTracks, TRACK_FLAGS } from "./track_flags.ts";
import { scenarioRequest, WORLD_FLAGS } from "./world_flags.ts";

const { threads: _, ...worldFlags } = WORLD_FLAGS;

export const fitCommand: Command = {
  name: "lab fit",
  summary: "Fit a model's parameters to the tracks of real animals, and test whether it fits.",
  flags: {
    tracks: { value: "FILE", help: "The tracks: a file, or a folder of them. May be repeated." },
    ...TRACK_FLAGS,
    scale: {
      value: "N",
      help: "The model's lengths in one of the file's. Without it, only ratios are compared.",
    },
    ...worldFlags,
    scenario: { value: "FILE", help: "Start from a scenario file. --set and --vary change it." },
    vary: {
      value: "NAME=LOW:HIGH",
      help: "A parameter and its prior. Also NAME=V1,V2,..., or NAME for ±25%. May be repeated.",
    },
    measure: {
      value: "NAME,...",
      help: `The measures to compare. Default: ${DEFAULT_MEASURES.join(", ")}.`,
    },
    runs: { value: "N", help: `Draws from the priors. Default: ${FIT_DEFAULTS.runs}.` },
    steps: {
      value: "N",
      help: `The longest stretch of the tracks to use, in steps. Default: ${FIT_DEFAULTS.steps}.`,
    },
    "burn-in": {
      value: "N",
      help: `Steps before a run is observed. Default: ${FIT_DEFAULTS.burnIn}.`,
    },
    seed: { value: "N", help: "The seed from which all others are made. Default: 1." },
    ...JOB_FLAGS,
  },
  examples: [
    "hoik lab fit --tracks school.csv --model fish --vary alignment=0:3 --vary cohesion=0:3",
    "hoik lab fit --tracks school.csv --fps 30 --scale 0.5 --model fish.flock " +
    "--vary maxSpeed=1:6 --vary separationRadius=5:60 --out school",
  ],
  async run(given) {
    const paths = given.all("tracks");
    if (paths.length === 0) throw new InputError("Name the tracks to fit with --tracks FILE.");
    const job = fitJob({
      ...scenarioRequest(given),
      tracks: loadTracks(paths, given),
      tracksName: paths.map((path) => basename(path)).join(", "),
      scaled: given.text("scale") !== undefined,
      vary: given.all("vary").map(readVary),
      measures: given.all("measure"),
      runs: given.text("runs"),
      steps: given.text("steps"),
      burnIn: given.text("burn-in"),
    });
    const { priors, observation: { animals } } = job.plan;
    const set = readSets(given.all("set"));
    if ("prey" in set && Number(set.prey) !== animals) {
      throw new InputError(`Runs have the tracks' ${animals} animals. Leave out --set prey.`);
    }
    // For a --vary with only a name, a --set gives the value to vary around.
    const names = priors.map(({ name }) => name);
    const centred = given.all("vary").map((text) => findName(text, names));
    const both = names.find((name) => name in set && !centred.includes(name));
    if (both) throw new InputError(`"${both}" is both set and varied. Leave out its --set.`);
    await runJob(job, given, { command: commandLine(this.name, this.flags, given) });
  },
};
