import type { ModelRef } from "../../shared/engine/model.ts";
import { located } from "../../shared/models/model_file.ts";
import { modelOf, refOf } from "../../shared/models/registry.ts";
import { MAX_MODEL_BYTES, readModelText } from "../../shared/text/model_text.ts";
import { readInput } from "./input_file.ts";

/** Reads and compiles a model file. An error in it is thrown as `FILE:LINE:COLUMN: message`. */
export function readModelFile(path: string): ModelRef {
  const source = readInput(path, MAX_MODEL_BYTES, readModelText);
  return refOf(located((line, column) => `${path}:${line}:${column}`, () => modelOf({ source })));
}

/** The model that a word stands for. No built-in model has a dot or a slash in its id. */
export function readModelWord(word: string | undefined): ModelRef {
  return word !== undefined && /[./\\]/.test(word) ? readModelFile(word) : { model: word };
}
