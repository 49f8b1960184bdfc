/** Oak's npm build cannot listen by itself, so this carries requests to it from `node:http`. */
import type { RequestListener, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { Application } from "@oakserver/oak";
import { identify } from "../access/caller.ts";
import { ROUND_MS } from "../access/limits.ts";
import { arrivals, type RequestDetails } from "../access/request_details.ts";
import { REQUEST_ROUNDS } from "./server.ts";

export interface BridgeOptions {
  readonly trustProxy?: boolean;
  readonly roundMs?: number;
}

function failure(status: number, reason: string, message: string): Response {
  return Response.json({ reason, message }, { status });
}

export async function answer(app: Application, arrival: RequestDetails): Promise<Response> {
  let request: Request;
  try {
    const { method, url, rawHeaders } = arrival.incoming;
    const headers = new Headers();
    for (let i = 0; i < rawHeaders.length; i += 2) headers.append(rawHeaders[i], rawHeaders[i + 1]);
    if (!url?.startsWith("/")) throw new Error("Not a path.");
    // The Host header is the client's text, so it has no part in the address that is routed.
    request = new Request(`http://localhost${url}`, { method, headers });
  } catch {
    return failure(400, "bad_request", "That is not a request that this server can read.");
  }
  arrivals.set(request, arrival);
  // Oak's npm build declares the same two classes with the types of another library.
  const handle = app.handle as unknown as (request: Request) => Promise<Response | undefined>;
  return await handle(request) ?? failure(500, "internal", "The request got no answer.");
}

async function carry(app: Application, arrival: RequestDetails, to: ServerResponse): Promise<void> {
  const response = await answer(app, arrival);
  arrival.incoming.resume();
  to.statusCode = response.status;
  for (const [name, value] of response.headers) to.setHeader(name, value);
  // A download goes out no faster than it is read, and its source is cancelled if the client goes.
  const download = ["Content-Length", "Content-Disposition"].some((name) => to.hasHeader(name));
  if (download && response.body !== null) await pipeline(response.body, to);
  else to.end(new Uint8Array(await response.arrayBuffer()));
}

/** A `node:http` listener that has `app` answer each request. */
export function bridge(app: Application, options: BridgeOptions = {}): RequestListener {
  const patienceMs = REQUEST_ROUNDS * (options.roundMs ?? ROUND_MS);
  return (incoming, response) => {
    const caller = identify(incoming, options.trustProxy ?? false);
    carry(app, { incoming, caller, patienceMs }, response).catch(() => response.destroy());
  };
}
