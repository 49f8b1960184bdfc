import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import type { Request as OakRequest } from "@oakserver/oak";
import type { Caller } from "./caller.ts";

/** What oak does not know of a request. Its body stays in `incoming` until a route reads it. */
export interface RequestDetails {
  readonly incoming: Readable & Pick<IncomingMessage, "method" | "url" | "headers" | "rawHeaders">;
  readonly caller: Caller;
  /** How long the client may keep a route waiting for the body. */
  readonly patienceMs: number;
  /** Whether another process took it in, and has found that it is for this one. */
  readonly forwarded?: boolean;
}

/** By the request that oak was given. */
export const arrivals: WeakMap<object, RequestDetails> = new WeakMap();

export function detailsOf(request: OakRequest): RequestDetails {
  return arrivals.get(request.source!)!;
}
