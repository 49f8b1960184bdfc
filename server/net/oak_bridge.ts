/** Oak's npm build cannot listen by itself, so this carries requests to it from `node:http`. */
import { Buffer } from "node:buffer";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Application } from "@oakserver/oak";

export const MAX_BODY_BYTES = 64 * 1024;

/** The body, or null as soon as it is known to be too large. Rejects if the client hangs up. */
function readBody(request: IncomingMessage): Promise<Uint8Array<ArrayBuffer> | null> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) resolve(null);
    request.on("data", (chunk: Buffer) => {
      length += chunk.length;
      if (length > MAX_BODY_BYTES) resolve(null);
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(new Uint8Array(Buffer.concat(chunks))));
    request.on("error", reject);
    request.on("close", () => reject(new Error("The client hung up.")));
  });
}

function failure(status: number, reason: string, message: string): Response {
  return Response.json({ reason, message }, { status });
}

async function answer(app: Application, incoming: IncomingMessage): Promise<Response> {
  const body = await readBody(incoming);
  if (body === null) {
    return failure(413, "too_large", `A request body holds at most ${MAX_BODY_BYTES} bytes.`);
  }
  let request: Request;
  try {
    const { method, url, rawHeaders } = incoming;
    const headers = new Headers();
    for (let i = 0; i < rawHeaders.length; i += 2) headers.append(rawHeaders[i], rawHeaders[i + 1]);
    if (!url?.startsWith("/")) throw new Error("Not a path.");
    // The Host header is the client's text, so it has no part in the address that is routed.
    request = new Request(`http://localhost${url}`, {
      method,
      headers,
      body: body.length > 0 && method !== "GET" && method !== "HEAD" ? body : null,
    });
  } catch {
    return failure(400, "bad_request", "That is not a request that this server can read.");
  }
  // Oak's npm build declares the same two classes with the types of another library.
  const handle = app.handle as unknown as (request: Request) => Promise<Response | undefined>;
  return await handle(request) ?? failure(500, "internal", "The request got no answer.");
}

async function carry(app: Application, from: IncomingMessage, to: ServerResponse): Promise<void> {
  const response = await answer(app, from);
  const body = new Uint8Array(await response.arrayBuffer());
  to.statusCode = response.status;
  for (const [name, value] of response.headers) to.setHeader(name, value);
  to.end(body);
}

/** A `node:http` listener that has `app` answer each request. */
export function bridge(app: Application): RequestListener {
  return (request, response) => {
    carry(app, request, response).catch(() => response.destroy());
  };
}
