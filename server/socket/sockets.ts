import type { Buffer } from "node:buffer";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { quote } from "../../shared/engine/errors.ts";
import { MAX_MESSAGE_BYTES } from "../../shared/protocol/messages.ts";
import type { RuntimeServices } from "../../shared/runtime/running_arena.ts";
import { Session } from "../../shared/runtime/session.ts";
import type { Channel } from "../../shared/runtime/transport.ts";
import { type Access, bearer, passcodeIn } from "../access/access.ts";
import { identify } from "../access/caller.ts";
import { joinRules } from "../access/limits.ts";
import type { RequestGuard } from "../access/request_guard.ts";
import { Throttle } from "../access/throttle.ts";
import { type ArenaDirectory, findArena, type RemoteDirectory } from "../directory.ts";
import { endWithError, HttpError } from "../http_error.ts";
import type { Telemetry } from "../telemetry.ts";
import { Connection } from "./connection.ts";
import { socketPolicy } from "./policy.ts";
import { runtimeServices } from "./runtime.ts";
import { Watchdog } from "./watchdog.ts";

const ROUTE = /^\/api\/arenas\/([^/?]+)\/ws(?:\?|$)/;

export interface SocketServices {
  readonly arenas: ArenaDirectory;
  readonly remote?: RemoteDirectory;
  readonly access: Access;
  readonly guard: RequestGuard;
  readonly telemetry: Telemetry;
}

export interface SocketOptions {
  /** Origins besides the server's own whose pages may connect. */
  readonly origins: readonly string[];
  readonly roundMs: number;
  readonly joinRate: number;
  readonly votesPerAddress: number;
  readonly trustProxy: boolean;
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
  readonly #services: SocketServices;
  readonly #runtime: RuntimeServices;
  readonly #watchdog: Watchdog;
  readonly #joins: Throttle;
  readonly #options: SocketOptions;

  constructor(services: SocketServices, options: SocketOptions) {
    const { roundMs, joinRate } = this.#options = options;
    this.#services = services;
    this.#runtime = runtimeServices(services.telemetry);
    this.#watchdog = new Watchdog(roundMs);
    this.#joins = new Throttle(joinRules(joinRate));
    this.#server.on("wsClientError", (error, stream) => {
      this.#turnAway(stream, new HttpError(400, "bad_request", `${error.message}.`));
    });
  }

  async upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    stream.on("error", () => stream.destroy());
    const { arenas, remote, guard } = this.#services;
    const { headers, url = "" } = request;
    const caller = identify(request, this.#options.trustProxy);
    // The guard keeps its own count of those it refuses.
    const host = await guard.pass(request, caller).catch((error) => endWithError(stream, error));
    if (host === undefined || !stream.writable) return;
    try {
      if (!originAllowed(request, this.#options.origins)) {
        const message = `Pages from ${quote(headers.origin)} may not connect. ` +
          "The host can allow them with --allow-origin.";
        throw new HttpError(403, "foreign_origin", message);
      }
      const id = ROUTE.exec(url)?.[1];
      if (id === undefined) throw new HttpError(404, "not_found", "There is no socket here.");
      await arenas.loading?.(id);
      const { arena, access } = remote === undefined || arenas.get(id)
        ? { arena: findArena(arenas, id), access: this.#services.access }
        : await remote.open(id);
      if (!stream.writable) return;
      if (!host) guard.limiter.claim(caller);
      const token = bearer(headers.authorization);
      const passcode = access.isToken(token) ? token : passcodeIn(headers);
      const { limiter } = guard;
      const joins = host ? null : this.#joins;
      const { votesPerAddress } = this.#options;
      const policy = socketPolicy(caller, { access, limiter, joins, votesPerAddress }, passcode);
      const open = (channel: Channel) => new Session(arena, channel, policy, this.#runtime);
      this.#server.handleUpgrade(request, stream, head, (socket) => {
        const { session } = new Connection(socket, stream, this.#watchdog, open);
        limiter.onEviction(caller, () => session.dismiss("crowded"));
      });
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      this.#turnAway(stream, error);
    }
  }

  close(): void {
    this.#watchdog.close();
  }

  #turnAway(stream: Duplex, error: HttpError): void {
    this.#services.telemetry.refusal(error.reason);
    endWithError(stream, error);
  }
}
