/** Reads the bodies of requests. A body that no route asks for is never held in memory. */
import { Buffer } from "node:buffer";
import type { Request } from "@oakserver/oak";
import type * as v from "valibot";
import { InputError } from "../../shared/engine/errors.ts";
import { parseBody } from "../../shared/protocol/request_body.ts";
import { decodeText } from "../../shared/text/decode.ts";
import { detailsOf } from "../access/request_details.ts";
import { HttpError } from "../http_error.ts";

export const MAX_BODY_BYTES = 64 * 1024;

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

/** A request's JSON object. Throws as `parseBody` does. */
export async function readJson<S extends v.ObjectSchema<v.ObjectEntries, undefined>>(
  request: Request,
  schema: S,
  { maxBytes, optional = false }: JsonOptions = {},
): Promise<v.InferOutput<S>> {
  const text = decodeText(await readBytes(request, maxBytes));
  return parseBody(text, schema, optional);
}
