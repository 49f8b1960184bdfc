import type { Buffer } from "node:buffer";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { quote } from "../../shared/engine/errors.ts";
import { MAX_MESSAGE_BYTES } from "../../shared/protocol/messages.ts";
import type { Arenas } from "../arena/arenas.ts";
import type { Telemetry } from "../telemetry.ts";
import { endWithError } from "./http_server.ts";
import { Session } from "./session.ts";
import { Watchdog } from "./watchdog.ts";

export const MAX_SOCKETS = 20_000;
export const ROUND_MS = 1000;
const ROUTE = /^\/api\/arenas\/([^/?]+)\/ws(?:\?|$)/;

export interface SocketOptions {
  /** Origins besides the server's own whose pages may connect. */
  readonly origins?: readonly string[];
  /** The unit of the connection timeouts, in milliseconds. @default 1000 */
  readonly roundMs?: number;
}

/** Whether a page of this origin may connect. A client that is no page sends no origin. */
function originAllowed(
  { headers: { origin, host } }: IncomingMessage,
  more: readonly string[],
): boolean {
  if (origin === undefined) return true;
  const page = URL.parse(origin);
  if (page === null || !/^https?:$/.test(page.protocol)) return false;
  return more.includes(page.origin) || page.host === URL.parse(`${page.protocol}//${host}`)?.host;
}

/** Lets WebSockets in, or says in HTTP why not. */
export class Sockets {
  readonly #server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_MESSAGE_BYTES,
    perMessageDeflate: false,
    autoPong: false,
  });
  readonly #watchdog: Watchdog;
  readonly #arenas: Arenas;
  readonly #telemetry: Telemetry;
  readonly #origins: readonly string[];

  constructor(arenas: Arenas, telemetry: Telemetry, options: SocketOptions) {
    this.#arenas = arenas;
    this.#telemetry = telemetry;
    this.#origins = options.origins ?? [];
    this.#watchdog = new Watchdog(options.roundMs ?? ROUND_MS);
    this.#server.on("wsClientError", (error, stream) => {
      this.#turnAway(stream, 400, "bad_request", `${error.message}.`);
    });
  }

  /** Sockets that are open or still closing. */
  get count(): number {
    return this.#watchdog.size;
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    stream.on("error", () => stream.destroy());
    const id = ROUTE.exec(request.url ?? "")?.[1];
    const arena = id === undefined ? undefined : this.#arenas.get(id);
    if (!originAllowed(request, this.#origins)) {
      const message = `Pages from ${quote(request.headers.origin)} may not connect. ` +
        "The host can allow them with --allow-origin.";
      this.#turnAway(stream, 403, "foreign_origin", message);
    } else if (arena === undefined) {
      this.#turnAway(stream, 404, "not_found", "There is no such arena.");
    } else if (this.count >= MAX_SOCKETS) {
      this.#turnAway(stream, 503, "server_full", `This server has its ${MAX_SOCKETS} connections.`);
    } else {
      const services = { watchdog: this.#watchdog, telemetry: this.#telemetry };
      this.#server.handleUpgrade(request, stream, head, (socket) => {
        new Session(socket, stream, arena, services);
      });
    }
  }

  close(): void {
    this.#watchdog.close();
  }

  #turnAway(stream: Duplex, status: number, reason: string, message: string): void {
    this.#telemetry.refusal(reason);
    endWithError(stream, status, reason, message);
  }
}
