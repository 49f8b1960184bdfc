import { InputError, quote, unknownName } from "../../shared/engine/errors.ts";
import { readMeasureOptions } from "../../shared/lab/measuring.ts";
import { readMeasures } from "../../shared/measures/mod.ts";
import { MAX_RECORDING_BYTES } from "../../shared/recording/format.ts";
import { measuresCsv } from "../../shared/recording/measures_table.ts";
import { metricsCsv } from "../../shared/recording/metrics_table.ts";
import { openRecording, type Recording } from "../../shared/recording/reader.ts";
import { NOT_SIMULATED } from "../../shared/recording/records.ts";
import { marksCsv } from "../../shared/recording/tables.ts";
import { hasExactValues, trajectoriesCsv } from "../../shared/recording/trajectories_table.ts";
import { verifyRecording } from "../../shared/recording/verify.ts";
import { clockTime } from "../../shared/text/duration.ts";
import { columns, print, printable } from "../output.ts";
import { WorkerThreadPool } from "../threads/worker_pool.ts";
import type { Command, ParsedArgs } from "./command.ts";
import { GROUP_DISTANCE_FLAG } from "./measure_flags.ts";
import { readInput } from "./input_file.ts";
import { threadCount, WORLD_FLAGS } from "./world_flags.ts";

const TABLES = {
  trajectories: trajectoriesCsv,
  metrics: metricsCsv,
  measures: measuresCsv,
  marks: marksCsv,
};

function open({ argument }: ParsedArgs, verb: string): Recording {
  if (!argument) throw new InputError(`Name a recording: hoik replay ${verb} FILE.`);
  return readInput(argument, MAX_RECORDING_BYTES, openRecording);
}

const verify: Command = {
  name: "replay verify",
  summary: "Simulate a recording again, and compare its hash at every tick.",
  argument: "FILE",
  flags: { threads: WORLD_FLAGS.threads },
  examples: ["hoik replay verify lesson.hoik"],
  run(given) {
    const threads = threadCount(given);
    const recording = open(given, "verify");
    const { from, to, problem } = recording;
    const outcome = verifyRecording(recording, new WorkerThreadPool(threads));
    const also = problem === null ? "" : ` ${problem.message}`;
    if (outcome.result === "incomparable") {
      throw new Error(`This recording plays, but verify cannot compare it: ${outcome.why}.${also}`);
    }
    if (outcome.result === "differs") {
      const { tick, why } = outcome;
      throw new Error(
        `First difference at tick ${tick} (${clockTime(tick - from)}): ${why}.${also}`,
      );
    }
    const equal = `${to - from + 1} hashes, of ticks ${from} to ${to}, match the simulation's`;
    if (problem !== null) throw new Error(`${problem.message} Up to there, all ${equal}.`);
    print(`Verified: all ${equal}. The last is ${outcome.hash}.`);
  },
};

/** A recording of imported tracks has no arena, seed or hash to tell of. */
function describeTracks({ header, from, to, problem }: Recording, json: boolean): void {
  const { title, createdAt, model, detail, tracks } = header;
  const saved = new Date(createdAt).toISOString();
  const facts = { title, saved, model: model.id, from, to, length: clockTime(to - from), detail };
  if (json) return print(JSON.stringify({ ...facts, tracks, problem }));
  const { layout, animals, frames } = tracks!;
  const rows = Object.entries({ ...facts, layout, animals, frames });
  print(columns(rows.map(([name, value]) => [name, printable(value)])));
  print(`\nIt plays, but cannot be verified or forked: ${NOT_SIMULATED}.`);
  if (problem !== null) print(problem.message);
}

const info: Command = {
  name: "replay info",
  summary: "Describe a recording.",
  argument: "FILE",
  flags: { json: { help: "Print one JSON object." } },
  examples: ["hoik replay info lesson.hoik --json"],
  run(given) {
    const recording = open(given, "info");
    const { header, arena, from, to, marks, checkpoints, problem } = recording;
    const count = (captures: boolean) =>
      marks.reduce(
        (sum, mark) => sum + ((mark.kind === "capture") === captures ? mark.count : 0),
        0,
      );
    const facts = {
      title: header.title,
      saved: new Date(header.createdAt).toISOString(),
      arena: arena.id,
      model: header.model.id,
      ...header.source !== undefined &&
        { modelTitle: header.model.title, edits: recording.edits.length },
      variant: arena.variant,
      seed: arena.seed,
      engine: header.engine,
      from,
      to,
      length: clockTime(to - from),
      detail: header.detail,
      placements: count(false),
      captures: count(true),
      checkpoints: checkpoints.length,
      hash: recording.hashAt(to),
    };
    if (header.tracks !== undefined) return describeTracks(recording, given.has("json"));
    if (given.has("json")) {
      return print(
        JSON.stringify({ ...facts, source: header.source, params: arena.params, problem }),
      );
    }
    print(columns(Object.entries(facts).map(([name, value]) => [name, printable(value)])));
    if (problem !== null) print(`\n${problem.message}`);
  },
};

const exportTable: Command = {
  name: "replay export",
  summary: "Print a recording's trajectories, metrics, measures or marks as CSV.",
  argument: "FILE",
  flags: {
    table: { value: "NAME", help: `${Object.keys(TABLES).join(", ")}. Default: trajectories.` },
    from: { value: "TICK", help: 'The first tick. "hoik replay info" gives the range.' },
    to: { value: "TICK", help: "The last tick." },
    every: {
      value: "N",
      help: "Keep one frame in N. The same N gives both tables the same ticks.",
    },
    rounded: { help: "Take trajectories from the frames, which is fast, and do not simulate." },
    measure: { value: "NAME,...|all", help: "Only these measures. Implies --table measures." },
    ...GROUP_DISTANCE_FLAG,
  },
  examples: [
    "hoik replay export lesson.hoik --every 6 > trajectories.csv",
    "hoik replay export lesson.hoik --every 6 --table metrics > metrics.csv",
  ],
  run(given) {
    const name = given.text("table") ?? (given.has("measure") ? "measures" : "trajectories");
    if (!Object.hasOwn(TABLES, name)) throw unknownName("table", name, Object.keys(TABLES));
    const every = given.integer("every", 1, 1_000_000);
    if (every !== undefined && name === "marks") {
      throw new InputError("--every is only for trajectories and metrics.");
    }
    if (given.has("rounded") && name !== "trajectories") {
      throw new InputError("--rounded is only for trajectories.");
    }
    if (name !== "measures" && (given.has("measure") || given.has("group-distance"))) {
      throw new InputError("--measure and --group-distance are only for --table measures.");
    }
    const measuring = {
      ...given.has("measure") && { measure: readMeasures(given.all("measure")) },
      ...readMeasureOptions({ groupDistance: given.text("group-distance") }),
    };
    const recording = open(given, "export");
    const from = given.integer("from", recording.from, recording.to);
    const to = given.integer("to", from ?? recording.from, recording.to);
    if (recording.problem !== null) console.error(recording.problem.message);
    const rounded = given.has("rounded") || !hasExactValues(recording);
    if (rounded && name === "trajectories") {
      const why = given.has("rounded") ? "" : "This recording cannot be simulated again. ";
      console.error(`${why}Positions are rounded, and there are no velocities.`);
    }
    if (recording.header.level > 0 && (name === "marks" || (rounded && name === "trajectories"))) {
      console.error(printable(recording.header.detail));
    }
    if (rounded && name === "measures") {
      console.error(
        "This recording cannot be simulated again, so its rounded frames are measured.",
      );
    }
    const options = { from, to, every, rounded, ...measuring };
    for (const lines of TABLES[name as keyof typeof TABLES](recording, options)) {
      if (lines !== "") print(lines.slice(0, -1));
    }
  },
};

const model: Command = {
  name: "replay model",
  summary: "Print the model file that made a recording.",
  argument: "FILE",
  flags: { tick: { value: "TICK", help: "As it was at this tick. Default: the last." } },
  examples: ["hoik replay model lesson.hoik > lesson.flock"],
  run(given) {
    const recording = open(given, "model");
    const { from, to, header } = recording;
    const file = recording.fileAt(given.integer("tick", from, to) ?? to);
    if (header.tracks !== undefined) throw new InputError(`It has no model: ${NOT_SIMULATED}.`);
    if (file === undefined) {
      throw new InputError(`The built-in model ${quote(header.model.id)} made this recording.`);
    }
    const text = file.source.replace(/\n$/, "");
    print(Deno.stdout.isTerminal() ? text.replace(/[^\n\t]+/g, printable) : text);
  },
};

export const replayCommands = {
  name: "replay",
  summary: "Verify, describe or export a recording.",
  commands: [verify, info, exportTable, model],
};
