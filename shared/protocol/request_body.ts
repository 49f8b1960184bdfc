/** Reads the JSON body of a request to the API. */
import * as v from "valibot";
import { InputError, quote, unknownName } from "../engine/errors.ts";

function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A field that holds named values, which its reader checks. */
export const VALUES = v.custom<Record<string, unknown>>(isObject, "an object");

/**
 * Throws an `InputError`. The messages in `schema` say what is expected, such as "a number".
 *
 * @param optional Whether no body at all stands for `{}`.
 */
export function parseBody<S extends v.ObjectSchema<v.ObjectEntries, undefined>>(
  text: string,
  schema: S,
  optional = false,
): v.InferOutput<S> {
  let body: Record<string, unknown> = null!;
  try {
    body = optional && text.trim() === "" ? {} : JSON.parse(text);
  } catch { /* Reported below, without the parser's words, which quote the body. */ }
  if (!isObject(body)) throw new InputError("The body must be a JSON object.", "invalid_json");
  const names = Object.keys(schema.entries);
  for (const name of Object.keys(body)) {
    if (!names.includes(name)) throw unknownName("field", name, names);
  }
  const result = v.safeParse(schema, body);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  if (issue.input === undefined) throw new InputError(`The field "${path}" is missing.`);
  throw new InputError(
    `Cannot read "${path}": expected ${issue.message}, got ${quote(issue.input)}.`,
  );
}
