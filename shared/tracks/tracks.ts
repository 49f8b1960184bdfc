import type { AgentKind } from "../engine/model.ts";
import type { WrappingBox } from "../measures/mod.ts";

/** The most that is read at once, of one file or of several together. */
export const MAX_TRACKS_BYTES: number = 256 << 20;
/** A position is one animal in one frame. */
export const MAX_POSITIONS = 5_000_000;
export const MAX_FRAMES = 2_000_000;
export const MAX_ANIMALS = 1_000_000;
export const MAX_COLUMNS = 20_000;

/** What a column can be named as. */
export const COLUMN_ROLES = ["frame", "time", "id", "kind", "x", "y", "z"] as const;
export type ColumnRole = typeof COLUMN_ROLES[number];

export interface TrackOptions {
  /** Frames a second. It overrides a column of times. */
  readonly fps?: number;
  /** Multiplies every length, such as the centimetres in one pixel. @default 1 */
  readonly scale?: number;
  /**
   * Columns by heading, or by number from 1. In a wide file `x`, `y` and `z` are lists, and
   * `"2,4,..."` goes on to the last column.
   */
  readonly columns?: Readonly<Partial<Record<ColumnRole, string>>>;
  /** The body part that stands for an animal, or a list, of which the mean is taken. */
  readonly part?: string;
  /** A body part whose likelihood is lower is missing. @default 0.6 for DeepLabCut, else none */
  readonly likelihood?: number;
  /** A number that stands for a missing position where both x and y have it, such as 0 or -1. */
  readonly missing?: number;
  /** The decimal mark, for a file whose numbers could be read in two ways. */
  readonly decimal?: "." | ",";
  /** The size of the world, in the file's lengths, if its opposite edges are joined. */
  readonly wrap?: WrappingBox;
  /** Keeps the rows in which each of these columns has this value, such as one trial's. */
  readonly where?: Readonly<Record<string, string>>;
  /** Called for each row of each file as it is read, to show progress. */
  onRow?(): void;
}

/** One of several files that hold the same frames, as TRex writes one for each animal. */
export interface TrackFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Animal {
  /** As the file has it. */
  readonly name: string;
  readonly kind: AgentKind;
}

/** Positions and velocities, in columns of one length. In 2-D, `z` and `vz` are null. */
export interface Motion {
  /** Each row's animal, as an index into `Tracks.animals`. */
  readonly ids: Uint32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array | null;
  /** The step since the frame before, over its time. NaN in a first frame and after a gap. */
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  readonly vz: Float64Array | null;
}

/**
 * Where some animals were. Rows are sorted by frame and then by animal, with prey before predators.
 * An animal that is missing from a frame has no row there. It is plain data, so a worker can post it.
 */
export interface Tracks extends Motion {
  /** What the file was read as, for people, such as "DeepLabCut". */
  readonly layout: string;
  readonly dimensions: 2 | 3;
  /** Those that were seen at least once, prey first. */
  readonly animals: readonly Animal[];
  /** How many frames the file has, empty ones included. */
  readonly frames: number;
  /** Each frame's time since the first, in `timeUnit`. */
  readonly times: Float64Array;
  /** The usual time from one frame to the next. */
  readonly interval: number;
  /** Frame `f` has the rows from `starts[f]` up to `starts[f + 1]`. */
  readonly starts: Uint32Array;
  /** "frame" if neither the file nor `fps` gave seconds. */
  readonly timeUnit: "s" | "frame";
  /** Such as "px" or "cm". Null if the file does not say, or `scale` changed it. */
  readonly lengthUnit: string | null;
  /** Present if the world wraps. */
  readonly box?: WrappingBox;
  /** What was assumed or left out, in sentences. */
  readonly notes: readonly string[];
}
