import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import type { Duplex } from "node:stream";
import { setTimeout } from "node:timers";
import { endWithError, HttpError } from "../http_error.ts";

/** How long a client has to send its request, and may then leave the answer unread. */
export const REQUEST_ROUNDS = 20;
/** How long an upload may take in all. The route that reads it also sees that it keeps coming. */
const UPLOAD_ROUNDS = 1800;
/** How long a refused body is still taken, so that its sender gets to read the refusal. */
const LINGER_ROUNDS = 3;
/**
 * How long an idle connection is kept. A proxy must be the one to close it, or a request that it
 * sends at that moment fails: nginx waits 60 s, Caddy 2 minutes, and cloud proxies up to 15.
 */
export const KEEP_ALIVE_ROUNDS = 920;
/** After this long without a request, a connection is the first to give way to a new one. */
export const IDLE_ROUNDS = 5;

function turnAway({ code }: Error & { code?: string }, stream: Duplex): void {
  if (!stream.writable || stream.writableLength > 0) stream.destroy();
  else if (code === "ERR_HTTP_REQUEST_TIMEOUT") {
    endWithError(stream, new HttpError(408, "timeout", "The request took too long to arrive."));
  } else {
    const message = "That is not HTTP that this server can read.";
    endWithError(stream, new HttpError(400, "bad_request", message));
  }
}

/**
 * An HTTP server that no client can keep waiting.
 *
 * @param roundMs The unit of its timeouts.
 */
export function createHttpServer(listener: RequestListener, roundMs: number): Server {
  const patience = REQUEST_ROUNDS * roundMs;
  const options = {
    requestTimeout: UPLOAD_ROUNDS * roundMs,
    headersTimeout: patience,
    keepAliveTimeout: KEEP_ALIVE_ROUNDS * roundMs,
    connectionsCheckingInterval: roundMs,
    // Some clients, such as Java's, offer to upgrade every plain request to HTTP/2.
    shouldUpgradeCallback: ({ headers }: IncomingMessage) =>
      headers.upgrade?.toLowerCase() === "websocket",
  };
  return createServer(options, (request, response) => {
    // Until the answer begins, the wait is the server's own.
    response.setTimeout(patience, () => response.headersSent && response.destroy());
    // A request that has been answered has no timeout any more, though its body may never end.
    response.once("finish", () => {
      if (request.complete) return;
      const { socket } = request;
      setTimeout(() => request.complete || socket.destroy(), LINGER_ROUNDS * roundMs).unref();
    });
    listener(request, response);
  }).on("clientError", turnAway);
}
