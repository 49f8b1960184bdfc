/** Reads the bodies of requests. A body that no route asks for is never held in memory. */
import { Buffer } from "node:buffer";
import type { Request } from "@oakserver/oak";
import * as v from "valibot";
import { InputError, quote, unknownName } from "../../shared/engine/errors.ts";
import { detailsOf } from "../access/request_details.ts";
import { HttpError } from "../http_error.ts";

export const MAX_BODY_BYTES = 64 * 1024;

function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A field that holds named values, which its reader checks. */
export const VALUES = v.custom<Record<string, unknown>>(isObject, "an object");

/**
 * A request's body as it comes. Throws a 413 once it passes `maxBytes`, and a 408 if 64 KiB of it
 * take more than 20 s. Check who is asking first.
 */
export async function* streamBody(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  const { incoming, patienceMs } = detailsOf(request);
  const tooLarge = () =>
    new HttpError(413, "too_large", `This request's body holds at most ${maxBytes} bytes.`);
  if (Number(incoming.headers["content-length"]) > maxBytes) throw tooLarge();
  let late = false;
  let wake = () => {};
  const stir = () => wake();
  const wait = () => setTimeout(() => (late = true, wake()), patienceMs);
  let timer = wait();
  incoming.on("readable", stir).on("end", stir).on("close", stir);
  try {
    for (let length = 0, mark = MAX_BODY_BYTES; !incoming.readableEnded;) {
      const chunk: Buffer | null = incoming.read();
      if (chunk !== null) {
        if ((length += chunk.length) > maxBytes) throw tooLarge();
        yield chunk;
        if (length < mark) continue;
        clearTimeout(timer);
        [late, timer, mark] = [false, wait(), length + MAX_BODY_BYTES];
      } else if (incoming.destroyed) throw new InputError("The body broke off.", "bad_request");
      else if (late) throw new HttpError(408, "timeout", "The request took too long to arrive.");
      else await new Promise<void>((resolve) => wake = resolve);
    }
  } finally {
    clearTimeout(timer);
    incoming.off("readable", stir).off("end", stir).off("close", stir);
  }
}

/** A request's whole body. Throws as `streamBody` does. */
export async function readBytes(request: Request, maxBytes = MAX_BODY_BYTES): Promise<Uint8Array> {
  return Buffer.concat(await Array.fromAsync(streamBody(request, maxBytes)));
}

export interface JsonOptions {
  /** @default 65536 */
  readonly maxBytes?: number;
  /** Whether no body at all stands for `{}`. @default false */
  readonly optional?: boolean;
}

/** A request's JSON object. The messages in `schema` say what is expected, such as "a number". */
export async function readJson<S extends v.ObjectSchema<v.ObjectEntries, undefined>>(
  request: Request,
  schema: S,
  { maxBytes, optional = false }: JsonOptions = {},
): Promise<v.InferOutput<S>> {
  const text = new TextDecoder().decode(await readBytes(request, maxBytes));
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
