/** How a job's results say which model file made them. */
import { InputError } from "../engine/errors.ts";
import type { Model, ModelRef } from "../engine/model.ts";
import { MODEL_FILE_NAME } from "../text/model_text.ts";
import type { Section } from "./findings.ts";
import { fingerprint } from "./task_key.ts";

/** What titles and messages call a model. */
export function nameOf({ info, source }: Model): string {
  return source === undefined ? info.id : info.title;
}

/** Throws an `InputError` if a file's name for something would be a table's column twice. */
export function checkColumns(table: string, columns: readonly string[]): void {
  const twice = columns.find((name, index) => columns.indexOf(name) < index);
  if (twice === undefined) return;
  throw new InputError(
    `${table}.csv has a column "${twice}" of its own. Give that another name in the model file.`,
  );
}

/** For a job's identity, so that an edited file makes another job. */
export function rulesOf({ source }: ModelRef): { rules?: string } {
  return source === undefined ? {} : { rules: fingerprint(source) };
}

/** The copy that goes beside the results. */
export function modelFiles({ source }: ModelRef): Record<string, string> {
  return source === undefined ? {} : { [MODEL_FILE_NAME]: source };
}

/** The text in the report. */
export function modelSections({ source }: ModelRef): Section[] {
  return source === undefined ? [] : [{ heading: "The model file", parts: [{ listing: source }] }];
}
