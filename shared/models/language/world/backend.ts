import type { LayerName } from "../../../engine/model.ts";
import type { Program } from "../ir/program.ts";

/** What does a world's work, in memory that a `Layout` describes. All give the same bits. */
export interface Backend {
  readonly buffer: ArrayBufferLike;
  /** Runs a program on one row or more. It may write a few rows past the end. */
  run(program: Program, first: number, end: number): void;
  /**
   * Sorts the first rows of the draft by cell into the current columns, keeping their order within
   * each cell. Drops those whose cell is `cells`, and returns how many are left.
   */
  sort(layer: LayerName, rows: number, cells: number): number;
}
