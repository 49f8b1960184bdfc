/** Which code gives a task's result. A stored result counts only for the code that gave it. */
import type { ModelRef } from "../engine/model.ts";
import { MODELS } from "../models/registry.ts";
import { KIND_CODE, MODEL_CODE } from "./fingerprints.gen.ts";
import { fingerprint, taskKey } from "./task_key.ts";

const BY_KIND = new Map(Array.from(KIND_CODE, ([kind, ofKind]) => [
  kind,
  new Map(Array.from(MODEL_CODE, ([id, ofModel]) => [
    id,
    fingerprint([ofKind, ofModel]).slice(0, 16),
  ])),
]));

/** Every value that `codeOf` has in this build. */
export const CURRENT_CODE: ReadonlySet<string> = new Set(
  [...BY_KIND.values()].flatMap((byModel) => [...byModel.values()]),
);

/**
 * A fingerprint of all the code that a task runs: its kind's, its model's, and what those import.
 * Undefined for a kind or a model that the build does not know.
 */
export function codeOf(kind: string, input: unknown): string | undefined {
  const { model = MODELS[0].info.id, source } = (input ?? {}) as ModelRef;
  // A model file's text is part of the input, and the code that runs it is the compiler's.
  return BY_KIND.get(kind)?.get(source === undefined ? model : "language");
}

/** What a task's result is stored under: its `taskKey`, a dash and its code. */
export function resultKey(kind: string, input: unknown): string {
  const code = codeOf(kind, input);
  return taskKey(kind, input) + (code === undefined ? "" : `-${code}`);
}

/** Whether the result stored under a key is known to be what this build would give. */
export function isCurrent(key: string): boolean {
  return CURRENT_CODE.has(key.split("-")[1]);
}
