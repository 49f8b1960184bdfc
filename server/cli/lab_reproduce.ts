import { join } from "node:path";
import { InputError } from "../../shared/engine/errors.ts";
import type { Job, Size } from "../../shared/lab/job.ts";
import { findStudy, STUDIES } from "../../shared/lab/studies/registry.ts";
import { formatDuration } from "../../shared/text/duration.ts";
import { matchName } from "../../shared/text/names.ts";
import { columns, print } from "../output.ts";
import type { Command, ParsedArgs } from "./command.ts";
import { JOB_FLAGS, RESULTS_FOLDER, runJob } from "./lab_job.ts";

const SIZES: readonly Size[] = ["full", "quick", "tiny"];

function listStudies(): void {
  const time = ({ cost }: Job) => formatDuration(cost / 1e9);
  const rows = STUDIES.map((study) => {
    const full = study.job("full");
    const runs = full.tasks.toLocaleString("en-US");
    return [study.id, runs, time(full), time(study.job("quick")), study.summary];
  });
  print(columns([["Study", "Runs", "Full", "Quick", ""], ...rows]));
  print('\nTimes are rough, and for one core. Run one with "hoik lab reproduce STUDY [--quick]".');
}

function sizeOf(given: ParsedArgs): Size {
  const usual = given.has("quick") ? "quick" : "full";
  const size = matchName("size", given.text("size") ?? usual, SIZES) as Size;
  if (given.has("quick") && size !== "quick") {
    throw new InputError(`--quick and --size ${size} disagree. Leave out one of them.`);
  }
  return size;
}

export const reproduceCommand: Command = {
  name: "lab reproduce",
  summary: "Run a study and set its results beside the published ones. With no name, list them.",
  argument: "STUDY",
  flags: {
    quick: { help: "Run a smaller protocol. Its results are labelled as such." },
    size: { value: "SIZE", help: "full, quick, or tiny, which only shows that it runs." },
    ...JOB_FLAGS,
  },
  examples: [
    "hoik lab reproduce hoik --quick",
    "hoik lab reproduce",
    "hoik lab reproduce escape --out results/escape",
  ],
  async run(given) {
    const size = sizeOf(given);
    if (given.argument === undefined) return listStudies();
    const study = findStudy(given.argument);
    const job = study.job(size);
    const label = { full: "", quick: " --quick", tiny: " --size tiny" }[size];
    if (size !== "full") print(`This is the ${size} protocol, which is smaller than the study's.`);
    await runJob({ ...job, identity: { ...job.identity, study: study.id, size } }, given, {
      command: `hoik lab reproduce ${study.id}${label}`,
      out: join(RESULTS_FOLDER, size === "full" ? study.id : `${study.id}-${size}`),
      size,
    });
  },
};
