/** An experiment as the flags of `hoik lab`, which the address holds too. All of it is text. */
import { unknownName } from "../../shared/engine/errors.ts";
import { STRATEGY } from "../../shared/lab/evolve/plan.ts";
import { flagOf, readSets, shellWord } from "../../shared/lab/flag_text.ts";
import type { ScenarioRequest } from "../../shared/scenario/scenario.ts";
import { MODEL_FILE_NAME } from "../../shared/text/model_text.ts";

export type Kind = "sweep" | "evolve";
export type Flag = readonly [name: string, value: string];

export interface Design {
  readonly kind: Kind;
  /** A switch has an empty value. `rows` and `source` hold the text of files that the command names. */
  readonly flags: readonly Flag[];
}

/** The name that the command expects a design's rows under. */
export const ROWS_FILE = "rows.csv";

const LONGEST_IN_ADDRESS = 25_000;
const COMMON = ["model", "source", "preset", "set", "steps", "burn-in", "group-distance"];
const FLAGS: Readonly<Record<Kind, readonly string[]>> = {
  sweep: [...COMMON, "vary", "design", "points", "rows", "round", "seeds", "measure"],
  evolve: [...COMMON, "gene", "metric", "minimize", "measure", "seed"]
    .concat(Object.keys(STRATEGY).map(flagOf)),
};

/** Throws an `InputError` for a flag that the page does not take, as in an address typed by hand. */
export function checkFlags({ kind, flags }: Design): void {
  const unknown = flags.find(([name]) => !FLAGS[kind].includes(name));
  if (unknown !== undefined) throw unknownName("option", unknown[0], FLAGS[kind]);
}

export function valuesOf({ flags }: Design, name: string): string[] {
  return flags.filter(([each]) => each === name).map(([, value]) => value);
}

export function valueOf(design: Design, name: string): string | undefined {
  return valuesOf(design, name).at(-1);
}

/** The world that a design's runs start from. Throws an `InputError`. */
export function worldIn(design: Design): ScenarioRequest {
  const [model, source, preset, seed] = ["model", "source", "preset", "seed"]
    .map((name) => valueOf(design, name));
  return {
    model,
    ...source !== undefined && { source },
    preset,
    seed,
    params: readSets(valuesOf(design, "set")),
  };
}

/** The design with other values for some flags, each in its old place. Undefined removes one. */
export function withFlags(
  { kind, flags }: Design,
  changes: Readonly<Record<string, string | readonly string[] | undefined>>,
): Design {
  const names = new Set([...flags.map(([name]) => name), ...Object.keys(changes)]);
  return {
    kind,
    flags: [...names].flatMap((name) =>
      Object.hasOwn(changes, name)
        ? [changes[name] ?? []].flat().map((value): Flag => [name, value])
        : flags.filter(([each]) => each === name)
    ),
  };
}

/** The two sides of `NAME=TEXT`. */
export function splitPair(pair: string): [name: string, text: string] {
  const [name, ...rest] = pair.split("=");
  return [name, rest.join("=")];
}

/** Such as `#sweep&model=vicsek&vary=noise=0:5:1`. A fragment, so that the server never gets it. */
export function fragmentOf({ kind, flags }: Design): string {
  const plain = (text: string) =>
    encodeURIComponent(text).replace(/%(3D|3A|2C)/g, decodeURIComponent);
  const parts = flags.map(([name, value]) => plain(name) + (value && `=${plain(value)}`));
  return `#${[kind, ...parts].join("&")}`;
}

/** Whether a design is short enough for an address. One with a long file of rows is not. */
export function fitsAddress({ flags }: Design): boolean {
  return flags.reduce((length, [, value]) => length + value.length, 0) <= LONGEST_IN_ADDRESS;
}

/** The design in a fragment, or null if it holds none. */
export function designIn(fragment: string): Design | null {
  const [first, ...flags] = new URLSearchParams(fragment.slice(1));
  const kind = first?.[0];
  return kind === "sweep" || kind === "evolve" ? { kind, flags } : null;
}

/** The command that does the same, and writes the same data. */
export function commandOf({ kind, flags }: Design): string {
  const words = flags.flatMap(([name, value]) => {
    if (name === "rows") return ["--rows", ROWS_FILE];
    if (name === "source") return ["--model", MODEL_FILE_NAME];
    if (value.startsWith("-")) return [`--${name}=${value}`];
    return value === "" ? [`--${name}`] : [`--${name}`, value];
  });
  return ["hoik", "lab", kind, ...words, "--out", kind].map(shellWord).join(" ");
}
