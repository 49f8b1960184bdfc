import type { IncomingHttpHeaders, Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Router } from "@oakserver/oak";
import { Access } from "./access/access.ts";
import { GATEWAY_LIMITS, type GatewayLimits, ROUND_MS } from "./access/limits.ts";
import type { RequestDetails } from "./access/request_details.ts";
import { RequestGuard } from "./access/request_guard.ts";
import type { ArenaManager } from "./arenas/arena_manager.ts";
import type { ArenaDirectory, RemoteDirectory } from "./directory.ts";
import { isLoopback, localUrl, networkHosts, networkUrls, urlOf } from "./http/addresses.ts";
import { createApp } from "./http/app.ts";
import { NetworkListeners } from "./http/network_listeners.ts";
import { answer, bridge } from "./http/oak_bridge.ts";
import { createRouter } from "./http/routes/mod.ts";
import type { NetworkSwitch } from "./http/routes/services.ts";
import { createHttpServer, IDLE_ROUNDS } from "./http/server.ts";
import { log } from "./log.ts";
import type { Recordings } from "./recordings/recordings.ts";
import { Sockets } from "./socket/sockets.ts";
import type { Telemetry } from "./telemetry.ts";

/** Room for a whole audience that arrives in the same moment. */
const LISTEN_BACKLOG = 4096;
/** How long peers get to answer the closing handshake. */
const CLOSE_GRACE_MS = 1000;

export interface GatewayOptions extends Partial<GatewayLimits> {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  readonly token: string;
  /** The page's address behind a reverse proxy. */
  readonly publicUrl?: URL;
  /** Keeps a rotated token for later starts. Without it, one lasts until the server stops. */
  readonly saveToken?: (token: string) => Promise<void>;
  /** Origins besides the server's own whose pages may connect. */
  readonly origins?: readonly string[];
  /** Origins besides the server's own whose pages may show its pages in a frame. */
  readonly frameOrigins?: readonly string[];
  /** Whether to believe `X-Forwarded-For`. @default false */
  readonly trustProxy?: boolean;
  /** The addresses to listen on when the host lets phones join. @default this machine's own */
  readonly networkHosts?: () => string[];
  /** The unit of the connection timeouts, in milliseconds. @default 1000 */
  readonly roundMs?: number;
}

export interface GatewayServices {
  readonly arenas: ArenaManager;
  readonly remote?: RemoteDirectory;
  readonly recordings: Recordings;
  readonly telemetry: Telemetry;
}

export interface Gateway {
  readonly router: Router;
  readonly access: Access;
  /** Answers a request that did not come in by the port. */
  answer(arrival: RequestDetails): Promise<Response>;
  /** The address to open on this machine. */
  readonly url: string;
  /** Where other people can open the page. */
  addresses(): string[];
  /** Closes the arenas, says goodbye on every socket, and stops. */
  close(): Promise<void>;
}

function listen(http: Server, host: string, port: number): Promise<number> {
  return new Promise((resolve, reject) => {
    http.once("error", reject);
    http.listen({ host, port, backlog: LISTEN_BACKLOG }, () => {
      // Later errors are of single connections, such as running out of file descriptors.
      http.off("error", reject).on("error", (error) => log.error(error.message));
      resolve((http.address() as AddressInfo).port);
    });
  });
}

/** Serves the page, the API and the sockets on one port. */
export function startGateway(services: GatewayServices, options: GatewayOptions): Promise<Gateway> {
  const { saveToken } = options;
  return openGateway(services, options, (own) => createRouter({ ...services, ...own, saveToken }));
}

/** The same with other routes, for a process that may have no arenas of its own. */
export async function openGateway(
  { arenas, remote, telemetry }: Pick<GatewayServices, "remote" | "telemetry"> & {
    arenas: ArenaDirectory;
  },
  options: GatewayOptions,
  route: (own: Pick<Gateway, "access" | "addresses"> & { network: NetworkSwitch }) => Router,
): Promise<Gateway> {
  const { host, token, publicUrl, trustProxy = false, roundMs = ROUND_MS } = options;
  const limits = { ...GATEWAY_LIMITS, ...options };
  const hosts = options.networkHosts ?? (() => networkHosts(Deno.networkInterfaces()));
  const listeners = new NetworkListeners({
    hosts,
    roundMs,
    async listen(address) {
      const server = createListener();
      await listen(server, address, port).catch((error) => {
        server.close();
        throw error;
      });
      return server;
    },
  });
  const proxied = publicUrl !== undefined || trustProxy;
  // A way round the proxy would let anyone forge the address that the limits go by.
  const switchable = isLoopback(host) && !proxied;
  const urlsOf = (hosts: string[]) => hosts.map((each) => urlOf(each, port));
  const addresses = (): string[] => {
    if (publicUrl) return [publicUrl.href];
    if (switchable) return urlsOf(listeners.hosts());
    return networkUrls(host, port, Deno.networkInterfaces());
  };
  const network: NetworkSwitch = {
    set: (open) => listeners.set(open),
    status() {
      const open = !switchable || listeners.open;
      const reached = proxied ? null : listeners.reached;
      return { open, switchable, addresses: open ? addresses() : urlsOf(hosts()), reached };
    },
  };
  const onRefusal = (reason: string) => telemetry.refusal(reason);
  const access = new Access({ token, guessRate: limits.guessRate, onRefusal });
  const isHostsBrowser = (headers: IncomingHttpHeaders) =>
    access.isHostsBrowser(headers) || !!remote?.isHostsBrowser(headers);
  const guard = new RequestGuard(limits, { access: { isHostsBrowser }, telemetry });
  const services = { arenas, remote, telemetry, access, guard };
  const router = route({ access, addresses, network });
  const app = createApp(router, services, options.frameOrigins);

  const origins = [...options.origins ?? [], ...publicUrl ? [publicUrl.origin] : []];
  const sockets = new Sockets(services, { ...limits, origins, roundMs, trustProxy });
  function createListener(): Server {
    const http = createHttpServer(bridge(app, options), roundMs);
    http.on("connection", (line) => guard.limiter.connect(line));
    http.on("request", ({ socket }, response) => {
      response.once("finish", () => guard.limiter.rest(socket, IDLE_ROUNDS * roundMs));
    });
    http.on("upgrade", (request, stream, head) => {
      sockets.upgrade(request, stream, head).catch((error) => {
        log.error({ err: error }, "A socket could not be opened.");
        stream.destroy();
      });
    });
    return http;
  }
  const http = createListener();
  if (!isLoopback(host)) http.on("connection", (line) => listeners.note(line));

  const close = async (): Promise<void> => {
    const closed = Promise.withResolvers<unknown>();
    http.close(closed.resolve);
    await Promise.all([arenas.close(), remote?.close()]);
    const grace = setTimeout(closed.resolve, CLOSE_GRACE_MS);
    http.closeAllConnections();
    await closed.promise;
    clearTimeout(grace);
    await listeners.set(false);
    sockets.close();
  };
  const port: number = await listen(http, host, options.port).catch(async (error) => {
    await close();
    throw error;
  });
  const url = localUrl(host, port);
  return { router, access, url, addresses, close, answer: (arrival) => answer(app, arrival) };
}
