import { setTimeout as delay } from "node:timers/promises";
import type { ConnectionOptions, NatsConnection } from "@nats-io/transport-node";
import { log } from "../log.ts";
import type { DialOptions } from "./nats_transport.ts";

export const DEFAULT_PREFIX = "hoik";
const RETRY_MS = 250;
/** A link that has gone silent is given up after three of these. */
const PING_MS = 5000;
const HANDSHAKE_MS = 10_000;
/** Failures that pass once the server, or the way to it, is up. */
const PASSING =
  /connection refused|socket disconnected|[Tt]imeout|E(CONN|HOST|NET|ADDR|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN)/;

export type NatsLogin =
  | { readonly user: string; readonly pass: string }
  | { readonly token: string }
  /** The text of a `.creds` file. */
  | { readonly creds: string }
  /** A user's NKey seed. */
  | { readonly seed: string };

export interface NatsOptions {
  /** Each as `host:port`, with no credentials, so that they may be shown. */
  readonly servers: readonly string[];
  /** Starts the name of every subject, stream and bucket. */
  readonly prefix: string;
  readonly login?: NatsLogin;
  /** Insists on TLS. The parts are in PEM. */
  readonly tls?: { readonly ca?: string; readonly cert?: string; readonly key?: string };
}

type NatsClient = typeof import("./nats_transport.ts");

function loginOptions(client: NatsClient, login?: NatsLogin): ConnectionOptions {
  if (login === undefined || "user" in login || "token" in login) return { ...login };
  const encoder = new TextEncoder();
  const authenticator = "creds" in login
    ? client.credsAuthenticator(encoder.encode(login.creds))
    : client.nkeyAuthenticator(encoder.encode(login.seed));
  try {
    authenticator("trial");
  } catch {
    throw new Error(
      "The file given with --nats-creds is damaged, so nothing can be signed with it.",
    );
  }
  return { authenticator };
}

/** Words a failure that waiting would not mend. */
function explain({ message }: Error, { servers, login, tls }: NatsOptions): Error {
  const where = `NATS at ${servers.join(", ")}`;
  if (/authoriz|authentic/i.test(message)) {
    return new Error(
      login === undefined
        ? `${where} wants credentials: set HOIK_NATS_USER and HOIK_NATS_PASSWORD, set ` +
          "HOIK_NATS_TOKEN, or give --nats-creds FILE."
        : `${where} refused the credentials.`,
    );
  }
  if (message.includes("does not support 'tls'")) return new Error(`${where} does not offer TLS.`);
  if (/alert/i.test(message)) {
    return new Error(
      tls?.cert === undefined
        ? `${where} wants a client certificate: give --nats-cert and --nats-key.`
        : `${where} refused the client certificate.`,
    );
  }
  const hint = /cert|issuer/i.test(message) ? " Check its name in --nats, and --nats-ca." : "";
  return new Error(`Cannot connect to ${where}: ${message.replace(/\.$/, "")}.${hint}`);
}

/** Logs each change once, however many attempts it takes. Returns what logs a fault likewise. */
function report(connection: NatsConnection, options: NatsOptions): (fault: Error) => void {
  let [up, last] = [true, ""];
  const complain = (message: string): void => {
    if (message !== last) log.error(message);
    last = message;
  };
  (async () => {
    for await (const status of connection.status()) {
      if (status.type === "error") complain(`NATS says: ${status.error.message}`);
      else if (status.type === "disconnect" && up) {
        up = false;
        log.warn({ nats: status.server }, "Lost NATS. Trying again until it is back.");
      } else if (status.type === "reconnect" && !up) {
        [up, last] = [true, ""];
        log.info({ nats: status.server }, "NATS is back.");
      }
    }
  })();
  return (fault) => complain(explain(fault, options).message);
}

/**
 * Connects, waiting for a server that is not up yet, and from then on reconnects for ever. Wrong
 * credentials or certificates are an error at first, and are logged and tried again later on.
 *
 * @param name What the NATS server's monitoring calls this connection.
 * @param signal Ends the wait, with an `AbortError`.
 */
export async function connectNats(
  options: NatsOptions,
  name: string,
  signal?: AbortSignal,
): Promise<NatsConnection> {
  // Loaded here, so that a program without `--nats` never runs it.
  const client = await import("./nats_transport.ts");
  const refused = Promise.withResolvers<never>();
  let onFault = refused.reject;
  const settings: DialOptions = {
    name,
    servers: [...options.servers],
    ...loginOptions(client, options.login),
    ...options.tls && { tls: options.tls },
    maxReconnectAttempts: -1,
    reconnectTimeWait: RETRY_MS,
    ignoreAuthErrorAbort: true,
    pingInterval: PING_MS,
    timeout: HANDSHAKE_MS,
    onTlsFault: (error) => PASSING.test(error.message) || onFault(error),
  };
  for (let tries = 0;; tries++) {
    try {
      const connection = await Promise.race([client.dial(settings), refused.promise]);
      onFault = report(connection, options);
      if (tries > 0) log.info({ nats: connection.getServer() }, "Connected to NATS.");
      return connection;
    } catch (error) {
      // The client throws nothing at all for a peer that hangs up without a word.
      if (error instanceof Error && !PASSING.test(error.message)) throw explain(error, options);
      if (tries === 0) log.warn(`Waiting for NATS at ${options.servers.join(", ")}.`);
    }
    await delay(RETRY_MS, undefined, { signal });
  }
}
