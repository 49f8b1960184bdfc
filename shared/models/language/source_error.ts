import { InputError } from "../../engine/errors.ts";

/** A stretch of a file's text, by offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Thrown while a file is compiled, and then made into a `SourceError`. */
export class Mistake extends Error {
  constructor(message: string, readonly at: Span) {
    super(message);
  }
}

/** A mistake in a model file. The message leaves out the position. */
export class SourceError extends InputError {
  /** Both count from 1. A tab is one column. */
  readonly line: number;
  readonly column: number;
  /** The offsets of the text at fault. */
  readonly from: number;
  readonly to: number;

  constructor(message: string, source: string, { start, end }: Span) {
    super(message, "invalid_source");
    this.from = Math.min(start, source.length);
    this.to = Math.min(Math.max(start, end), source.length);
    const lines = source.slice(0, this.from).replace(/^\uFEFF/, "").split(/\r\n?|\n/);
    this.line = lines.length;
    this.column = lines.at(-1)!.length + 1;
  }
}
