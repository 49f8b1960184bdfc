/** What the page and the worker that holds the tracks say to each other. */
import type { ModelInfo, ModelRef } from "../../shared/engine/model.ts";
import type { Params } from "../../shared/engine/params.ts";
import type { MeasureName, MeasureValues } from "../../shared/measures/mod.ts";
import type { Standing } from "../../shared/protocol/messages.ts";
import type { TrackOptions, Tracks } from "../../shared/tracks/tracks.ts";

export const CHARTED: readonly MeasureName[] = [
  "polarization",
  "milling",
  "speed",
  "nearestNeighbour",
  "radius",
  "groups",
];

export interface Progress {
  readonly stage: string;
  /** From 0 to 1, where that is known. */
  readonly share?: number;
}

export interface OpenedTracks extends
  Pick<
    Tracks,
    "layout" | "dimensions" | "frames" | "times" | "timeUnit" | "lengthUnit" | "notes"
  > {
  readonly animals: number;
  /** The share of the animals' places in all frames that the file does not give. */
  readonly missing: number;
  /** The first frame in which the most animals have a heading. */
  readonly fullestFrame: number;
  readonly measured: Measured;
  readonly recording: Uint8Array;
  /** The built-in models that have as many dimensions. */
  readonly models: readonly ModelInfo[];
}

/** Means over short stretches, each at the time of its middle. All is in the tracks' units. */
export interface Series {
  readonly times: number[];
  readonly values: MeasureValues[];
}

export interface Measured {
  readonly means: MeasureValues;
  readonly series: Series;
}

/** One length and one step of a model, in the tracks' units. */
export interface Conversion {
  readonly length: number;
  readonly step: number;
}

export interface ModelChoice extends ModelRef {
  readonly preset?: string;
  /** Those that the viewer has moved. */
  readonly params: Params;
  readonly seed: number;
  /** What is left out is worked out from the animals' spacing and speed. */
  readonly conversion: Partial<Conversion>;
}

/** A model's run from one frame of the tracks. */
export interface ModelRun extends Measured {
  readonly info: ModelInfo;
  readonly standing: Standing;
  readonly agents: number;
  readonly conversion: Conversion;
  /** The stretch of the tracks' time that it covers, and the animals' means over that. */
  readonly from: number;
  readonly to: number;
  readonly animalMeans: MeasureValues;
  /** Whether it ends before the tracks do, at a limit on its work. */
  readonly cut: boolean;
  readonly frames: PackedFrames;
}

/** For each frame and each layer: the count, then `packedColumns` one after another. */
export interface PackedFrames {
  readonly values: Float32Array;
  readonly starts: readonly number[];
  /** The steps from one frame to the next. */
  readonly stride: number;
}

/** The columns that come before a layer's channels. Velocities are in lengths a tick. */
export function packedColumns(dimensions: 2 | 3) {
  return dimensions === 2
    ? ["id", "x", "y", "vx", "vy"] as const
    : ["id", "x", "y", "z", "vx", "vy", "vz"] as const;
}

export interface TracksMethods {
  open(files: readonly File[], options: TrackOptions): Promise<OpenedTracks>;
  describe(source: string): ModelInfo;
  /** Resolves to null if a later call takes its place. */
  compare(choice: ModelChoice, frame: number): Promise<ModelRun | null>;
  /** The text of a scenario that starts from a frame. */
  scenario(choice: ModelChoice, frame: number): string;
}
