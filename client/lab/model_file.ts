import { InputError } from "../../shared/engine/errors.ts";
import type { ModelInfo } from "../../shared/engine/model.ts";
import { modelOf } from "../../shared/models/registry.ts";

/** The model in a text, or undefined if there is no text or it does not compile. */
export function fileInfo(source: string | undefined): ModelInfo | undefined {
  try {
    return source === undefined ? undefined : modelOf({ source }).info;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
