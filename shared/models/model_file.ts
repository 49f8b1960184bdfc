/** A model file's errors, as people read them. */
import { InputError } from "../engine/errors.ts";
import { SourceError } from "./language/mod.ts";

type Place = (line: number, column: number) => string;

const IN_WORDS: Place = (line, column) => `Line ${line}, column ${column}`;

/** A `SourceError` as an `InputError` whose message starts with its place. Any other is as it was. */
export function withPlace(error: unknown, place: Place = IN_WORDS): unknown {
  if (!(error instanceof SourceError)) return error;
  return new InputError(`${place(error.line, error.column)}: ${error.message}`, error.reason);
}

/** Does something that may compile a model file, and throws what `withPlace` makes of an error. */
export function located<T>(place: Place, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw withPlace(error, place);
  }
}
