import { listBodies, listPositions } from "../../shared/engine/state.ts";
import { nonFiniteColumn } from "../../shared/engine/state_rules.ts";
import { nameOf } from "../../shared/lab/model_files.ts";
import { DEFAULT_STEPS, run, type RunResult } from "../../shared/lab/run.ts";
import { modelOf } from "../../shared/models/registry.ts";
import { columns, print, printable } from "../output.ts";
import { WorkerThreadPool } from "../threads/worker_pool.ts";
import type { Command } from "./command.ts";
import { MEASURE_FLAGS, measureLines } from "./measure_flags.ts";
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
    json: { help: "Print one JSON object: model, seed, steps, hash, metrics and any measures." },
    state: { help: "Add the final prey, predators and obstacles. Implies --json." },
  },
  examples: [
    "hoik run --seed 7 --steps 14000 --burn-in 2500",
    "hoik run --scenario lesson.json --steps 3600",
    "hoik run --model fish.flock",
    "hoik run --model couzin --measure milling,nearestNeighbour",
    "hoik run --set avoidance=0.3 --set pursuit=1.05 --json",
  ],
  run(given) {
    const setup = worldScenario(given);
    const { simulation, ...result } = run({
      ...setup,
      steps: given.text("steps"),
      burnIn: given.text("burn-in"),
      measure: given.all("measure"),
      groupDistance: given.text("group-distance"),
    }, new WorkerThreadPool(threadCount(given)));
    checkFinite({ simulation, ...result });
    if (given.has("state")) {
      const prey = listPositions(simulation.prey);
      const predators = listBodies(simulation.predators);
      const obstacles = listBodies(simulation.obstacles);
      return print(JSON.stringify({ ...result, prey, predators, obstacles }));
    }
    if (given.has("json")) return print(JSON.stringify(result));
    const model = modelOf(setup);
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
    if (result.measures) print(`\nMeasures of the prey:\n${measureLines(result.measures)}`);
  },
};
