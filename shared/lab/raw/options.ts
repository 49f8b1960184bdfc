import { InputError } from "../../engine/errors.ts";
import type { Model } from "../../engine/model.ts";
import type { Params } from "../../engine/params.ts";

export const RAW_TABLES = ["trajectories", "series", "events"] as const;
export type RawTable = typeof RAW_TABLES[number];

/** The most that a command may be expected to write. */
export const MAX_RAW_BYTES = 50e9;
/** A double in full, with its comma. */
const NUMBER_BYTES = 19;
const SIZES = [[1e12, "TB"], [1e9, "GB"], [1e6, "MB"]] as const;

export interface RawOptions {
  readonly tables: readonly RawTable[];
  /** Trajectories and series have the steps that are multiples of this. @default 1 */
  readonly every?: number;
  /** How near a prey must be to count as a victim's neighbour. @default the model's own */
  readonly neighbourRadius?: number;
}

/**
 * Roughly the bytes of one run's trajectories and series. Events cannot be foreseen, and are few
 * beside them.
 *
 * @param steps Those after the burn-in.
 */
export function rawBytes(model: Model, params: Params, steps: number, options: RawOptions): number {
  const { tables, every = 1 } = options;
  const { dimensions, metrics } = model.info;
  const agents = model.load(params).agents;
  const trajectories = agents * (12 + NUMBER_BYTES * (1 + 2 * dimensions));
  const series = NUMBER_BYTES * (1 + metrics.length);
  return (1 + steps / every) *
    (+tables.includes("trajectories") * trajectories + +tables.includes("series") * series);
}

export function formatBytes(bytes: number): string {
  const [unit, name] = SIZES.find(([unit]) => bytes >= unit) ?? [1e3, "kB"];
  return `${Number((bytes / unit).toPrecision(2)).toLocaleString("en-US")} ${name}`;
}

/** Throws an `InputError` if there are too many. */
export function limitRawBytes(bytes: number): void {
  if (bytes <= MAX_RAW_BYTES) return;
  throw new InputError(
    `The raw data would take about ${formatBytes(bytes)}, and the limit is ` +
      `${formatBytes(MAX_RAW_BYTES)}. Raise --every or --burn-in, or use fewer steps or agents.`,
    "too_large",
  );
}
