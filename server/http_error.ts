import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { InputError } from "../shared/engine/errors.ts";

/** A refusal with an HTTP status of its own. A plain `InputError` is a 400. */
export class HttpError extends InputError {
  /** @param retryAfter The seconds that a 429 or a 503 tells its client to wait. */
  constructor(readonly status: number, reason: string, message: string, readonly retryAfter = 1) {
    super(message, reason);
  }

  /** The headers that its status calls for. */
  get headers(): Record<string, string> {
    if (this.status === 401) return { "WWW-Authenticate": "Bearer" };
    return [429, 503].includes(this.status) ? { "Retry-After": String(this.retryAfter) } : {};
  }
}

/** Answers with an error on a connection that `node:http` no longer speaks for, and hangs up. */
export function endWithError(stream: Duplex, error: HttpError): void {
  const { status, reason, message } = error;
  const body = JSON.stringify({ reason, message });
  const headers = Object.entries({
    ...error.headers,
    Connection: "close",
    "Content-Type": "application/json; charset=utf-8",
    "Content-Length": new TextEncoder().encode(body).length,
  }).map(([name, value]) => `${name}: ${value}\r\n`);
  stream.once("finish", () => stream.destroy());
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers.join("")}\r\n${body}`);
}
