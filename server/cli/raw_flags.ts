/** The flags that ask `run` and `lab sweep` for raw data. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../shared/engine/errors.ts";
import { readNumber } from "../../shared/engine/params.ts";
import { readMeasureOptions } from "../../shared/lab/measuring.ts";
import {
  formatBytes,
  limitRawBytes,
  RAW_TABLES,
  type RawRequest,
  type RawTable,
} from "../../shared/lab/raw/mod.ts";
import { MAX_STEPS } from "../../shared/lab/run.ts";
import { readMeasures } from "../../shared/measures/mod.ts";
import { PARTIAL } from "../lab/output_file.ts";
import type { Flag, ParsedArgs } from "./command.ts";

const INPUT_FLAGS = ["scenario", "model", "rows"];
/** A smaller size is not worth a line. */
const NOTABLE_BYTES = 10e6;

export const RAW_FLAGS: Readonly<Record<string, Flag>> = {
  trajectories: { value: "FILE", help: "Write every agent's position and velocity as CSV." },
  series: { value: "FILE", help: "Write each step's metrics and measures as CSV." },
  events: { value: "FILE", help: "Write each attack, birth and death as CSV." },
  every: { value: "N", help: "Keep one step in N in trajectories and series. Default: 1." },
  "neighbour-radius": {
    value: "X",
    help: "Count a victim's neighbours within this distance. Default: the model's own.",
  },
};

export interface RawOutput {
  readonly request: RawRequest;
  pathOf(table: RawTable): string;
}

/** A path without links, whether or not its end exists. */
function realPath(path: string): string {
  const whole = resolve(path);
  if (!existsSync(whole)) return join(realPath(dirname(whole)), basename(whole));
  // A pipe's link leads to no path.
  return statSync(whole).isFile() || statSync(whole).isDirectory() ? realpathSync(whole) : whole;
}

/**
 * Throws an `InputError` unless each table can be written, to a file that is nothing else.
 *
 * @param folder A results folder, which need not exist yet, and the names that its job writes.
 */
export function checkRawPaths(
  given: ParsedArgs,
  folder?: { readonly path: string; readonly names: readonly string[] },
): void {
  const taken = new Map<string, string>();
  for (const name of folder?.names ?? []) {
    taken.set(realPath(join(folder!.path, name)), `the sweep's own ${name}`);
  }
  for (const flag of INPUT_FLAGS) {
    const path = given.text(flag);
    if (path !== undefined && existsSync(path)) taken.set(realPath(path), `the file of --${flag}`);
  }
  for (const table of RAW_TABLES.filter((table) => given.has(table))) {
    const path = given.text(table)!;
    const refusal = (why: string) => new InputError(`Cannot write --${table} to ${path}: ${why}.`);
    if (path === "-") throw refusal("name a file");
    const real = realPath(path);
    if (/[\\/]$/.test(path) || (existsSync(real) && statSync(real).isDirectory())) {
      throw refusal("it is a folder");
    }
    const inFolder = folder !== undefined && dirname(real) === realPath(folder.path);
    if (!inFolder && !(existsSync(dirname(real)) && statSync(dirname(real)).isDirectory())) {
      throw refusal(`there is no folder ${dirname(path)}`);
    }
    if (folder !== undefined && real === realPath(folder.path)) throw refusal("that is --out");
    for (const name of [real, real + PARTIAL]) {
      if (taken.has(name)) throw refusal(`that would overwrite ${taken.get(name)}`);
      taken.set(name, `the file of --${table}`);
    }
  }
}

/** What `RAW_FLAGS` ask for, if anything. Throws an `InputError`. */
export function rawOutput(given: ParsedArgs): RawOutput | undefined {
  const tables = RAW_TABLES.filter((table) => given.has(table));
  const every = given.integer("every", 1, MAX_STEPS);
  if (every !== undefined && tables.length === 0) {
    throw new InputError("--every needs --trajectories FILE or --series FILE.");
  }
  const radius = given.text("neighbour-radius");
  if (radius !== undefined && !given.has("events")) {
    throw new InputError("--neighbour-radius needs --events FILE.");
  }
  if (tables.length === 0) return undefined;
  const neighbourRadius = radius === undefined
    ? undefined
    : readNumber("--neighbour-radius", radius, { kind: "number", min: 0, max: 1e6 });
  const measures = readMeasures(given.all("measure"));
  const measureOptions = readMeasureOptions({
    groupDistance: given.text("group-distance"),
  });
  return {
    request: { tables, every, neighbourRadius, measures, measureOptions },
    pathOf: (table) => given.text(table)!,
  };
}

/** Refuses raw data that are too large, and tells of those that are large. */
export function announceSize(bytes: number): void {
  limitRawBytes(bytes);
  if (bytes >= NOTABLE_BYTES) console.error(`The raw data will take about ${formatBytes(bytes)}.`);
}
