/** Reads the flags that the command line and the lab's page have in common. */
import { InputError, quote } from "../engine/errors.ts";
import type { ModelRef } from "../engine/model.ts";
import { modelOf, refOf } from "../models/registry.ts";
import type { ScenarioRequest } from "../scenario/scenario.ts";
import { findName } from "../text/names.ts";
import { plainNumber } from "../text/numbers.ts";
import {
  type EvolveJob,
  evolveJob,
  type EvolveRequest,
  type GeneRequest,
  STRATEGY,
} from "./evolve/mod.ts";
import { type GivenRow, readVary, type RowsOptions, type SweepJob, sweepJob } from "./sweep/mod.ts";

/** Gives every value of a flag, in the order typed. A switch has an empty one. */
export type Flags = (name: string) => readonly string[];

/** The flag for a setting: `mutationRate` has `mutation-rate`. */
export const flagOf = (name: string): string => name.replace(/[A-Z]/g, "-$&").toLowerCase();

/** A word for a POSIX shell, on one line. It may come from a stranger's link. */
export function shellWord(text: string): string {
  if (/^[\w=:,.+-]+$/.test(text)) return text;
  return `'${text.replace(/\p{Cc}/gu, " ").replaceAll("'", "'\\''")}'`;
}

/** The parameters of some `--set NAME=VALUE`. */
export function readSets(pairs: readonly string[]): Record<string, string> {
  return Object.fromEntries(pairs.map((pair) => {
    const at = pair.indexOf("=");
    if (at < 1) throw new InputError(`Cannot read --set ${quote(pair)}: expected NAME=VALUE.`);
    return [pair.slice(0, at).trim(), pair.slice(at + 1).trim()];
  }));
}

export function readGene(text: string): GeneRequest {
  const [, name, low, high] = /^([^=:,]+)(?:=([^:]+):([^:]+))?$/.exec(text) ?? [];
  if (name === undefined) {
    throw new InputError(
      `Cannot read --gene ${quote(text)}: expected NAME or NAME=LOW:HIGH, once for each gene.`,
    );
  }
  return { name: name.trim(), min: low && plainNumber(low), max: high && plainNumber(high) };
}

/** The evolution that some flags ask for in a world. Throws an `InputError`. */
export function evolveJobOf(all: Flags, world: ScenarioRequest): EvolveJob {
  const text = (name: string) => all(name).at(-1);
  const strategy = Object.keys(STRATEGY).filter((name) => text(flagOf(name)) !== undefined)
    .map((name) => [name, plainNumber(text(flagOf(name))!)]);
  const job = evolveJob({
    ...world,
    ...Object.fromEntries(strategy),
    genes: text("gene") === undefined ? undefined : all("gene").map(readGene),
    metric: text("metric"),
    groupDistance: text("group-distance"),
    goal: text("minimize") === undefined ? "max" : "min",
    measure: text("measure") as EvolveRequest["measure"],
    steps: text("steps"),
    burnIn: text("burn-in"),
  });
  const set = readSets(all("set"));
  const both = job.plan.genes.find(({ name }) => Object.hasOwn(set, name));
  if (both === undefined) return job;
  throw new InputError(
    `Cannot both set and evolve "${both.name}". To hold it fixed, name the others with --gene.`,
  );
}

/**
 * The sweep that some flags ask for in a world. Throws an `InputError`.
 *
 * @param rowsOf Reads the rows that the value of `--rows` stands for.
 */
export function sweepJobOf(
  all: Flags,
  world: ScenarioRequest,
  rowsOf: (value: string, model: ModelRef, options: RowsOptions) => GivenRow[],
): SweepJob {
  const text = (name: string) => all(name).at(-1);
  const model = refOf(modelOf(world));
  const rows = text("rows");
  const round = text("round") !== undefined;
  if (round && rows === undefined) throw new InputError("--round needs --rows FILE.");
  const job = sweepJob({
    ...world,
    vary: all("vary").map(readVary),
    design: text("design"),
    points: text("points"),
    rows: rows === undefined ? undefined : rowsOf(rows, model, { round }),
    seeds: text("seeds"),
    steps: text("steps"),
    burnIn: text("burn-in"),
    metrics: all("metric"),
    measure: all("measure"),
    groupDistance: text("group-distance"),
  });
  // One at a time, and for a --vary with only a name, a --set gives the value to vary around.
  const { kind, factors } = job.plan;
  const centred = kind === "oat" ? factors : all("vary").map((one) => findName(one, factors));
  const both = Object.keys(readSets(all("set")))
    .find((name) => factors.includes(name) && !centred.includes(name));
  if (both === undefined) return job;
  throw new InputError(`"${both}" is both set and varied. Leave out its --set.`);
}
