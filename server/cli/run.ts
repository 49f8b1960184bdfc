import { listPositions } from "../../shared/engine/state.ts";
import { nonFiniteColumn } from "../../shared/engine/state_rules.ts";
import { listPieces } from "../../shared/engine/velocity.ts";
import { nameOf } from "../../shared/lab/model_files.ts";
import { rawBytes, rawHeader, rawObserver } from "../../shared/lab/raw/mod.ts";
import {
  DEFAULT_STEPS,
  readLength,
  run,
  type RunRequest,
  type RunResult,
} from "../../shared/lab/run.ts";
import { lengthUnit } from "../../shared/lab/units.ts";
import { modelOf } from "../../shared/models/registry.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import { OutputFiles } from "../lab/output_file.ts";
import { columns, print, printable } from "../output.ts";
import { WorkerThreadPool } from "../threads/worker_pool.ts";
import type { Command, ParsedArgs } from "./command.ts";
import { MEASURE_FLAGS, measureLines } from "./measure_flags.ts";
import { announceSize, checkRawPaths, RAW_FLAGS, rawOutput } from "./raw_flags.ts";
import { threadCount, WORLD_FLAGS, worldScenario } from "./world_flags.ts";

/** Throws if a run ended with NaN or an infinity, which JSON would print as a harmless `null`. */
export function checkFinite(
  { simulation, metrics }: Pick<RunResult, "simulation" | "metrics">,
): void {
  const name = nonFiniteColumn(simulation.snapshot()) ??
    Object.keys(metrics).find((name) => !Number.isFinite(metrics[name] ?? 0));
  if (name === undefined) return;
  throw new Error(`The run broke down: "${name}" is no longer a finite number.`);
}

/** Runs, and writes any raw data. A run that breaks down leaves none. */
function runAndWrite(given: ParsedArgs, request: RunRequest & Scenario): RunResult {
  const raw = rawOutput(given);
  const [model, threads] = [modelOf(request), threadCount(given)];
  if (raw !== undefined) {
    const { steps, burnIn } = readLength(request);
    checkRawPaths(given);
    announceSize(rawBytes(model, request.params, steps - burnIn, raw.request));
  }
  const tables = raw?.request.tables ?? [];
  using files = new OutputFiles(tables, (table) => raw!.pathOf(table));
  for (const table of tables) files.sinkOf(table)(rawHeader(table, model.info, raw!.request));
  const observe = raw && rawObserver(raw.request, files.sinkOf);
  const result = run(request, new WorkerThreadPool(threads), observe);
  checkFinite(result);
  files.finish();
  return result;
}

export const runCommand: Command = {
  name: "run",
  summary: "Run a model with nobody watching, and print its metrics and hash.",
  flags: {
    ...WORLD_FLAGS,
    seed: { value: "N", help: "The random seed. Default: 1." },
    steps: {
      value: "N",
      help: `Steps to take, the burn-in among them. Default: ${DEFAULT_STEPS}.`,
    },
    "burn-in": { value: "N", help: "Leave the first N steps out of the metrics. Default: 0." },
    ...MEASURE_FLAGS,
    ...RAW_FLAGS,
    json: { help: "Print one JSON object: model, seed, steps, hash, metrics and any measures." },
    state: { help: "Add the final prey, predators and obstacles. Implies --json." },
  },
  examples: [
    "hoik run --seed 7 --steps 14000 --burn-in 2500",
    "hoik run --scenario lesson.json --steps 3600",
    "hoik run --model fish.flock",
    "hoik run --model couzin --measure milling,nearestNeighbour",
    "hoik run --model confusion --trajectories tracks.csv --events attacks.csv --every 10",
    "hoik run --set avoidance=0.3 --set pursuit=1.05 --json",
  ],
  run(given) {
    const setup = worldScenario(given);
    const { simulation, ...result } = runAndWrite(given, {
      ...setup,
      steps: given.text("steps"),
      burnIn: given.text("burn-in"),
      measure: given.all("measure"),
      groupDistance: given.text("group-distance"),
    });
    const model = modelOf(setup);
    if (given.has("state")) {
      const running = { model, params: setup.params, simulation };
      const prey = listPositions(simulation.prey);
      const predators = listPieces(running, "predators");
      const obstacles = listPieces(running, "obstacles");
      return print(JSON.stringify({ ...result, prey, predators, obstacles }));
    }
    if (given.has("json")) return print(JSON.stringify(result));
    const rows = model.info.metrics.map(({ name, help }) => {
      const value = result.metrics[name];
      return [
        name,
        value === null ? "none" : String(Number(value.toPrecision(4))),
        printable(help),
      ];
    });
    const world = printable(`${nameOf(model)} (${model.variant(setup.params)})`);
    print(`${world}, seed ${result.seed}, ${result.steps} steps`);
    print(`hash ${result.hash}\n\n${columns(rows)}`);
    if (result.measures) {
      print(
        `\nMeasures of the prey:\n${
          measureLines(result.measures, printable(lengthUnit(model.info)))
        }`,
      );
    }
  },
};
