import type { ModelInfo } from "../../shared/engine/model.ts";
import { compileModel, SourceError } from "../../shared/models/language/mod.ts";

/** What the compiler makes of a text: a model, or else its first error. */
export interface Checked {
  readonly source: string;
  readonly info?: ModelInfo;
  readonly error?: SourceError;
}

export function check(source: string): Checked {
  try {
    return { source, info: compileModel(source).info };
  } catch (error) {
    if (error instanceof SourceError) return { source, error };
    throw error;
  }
}
