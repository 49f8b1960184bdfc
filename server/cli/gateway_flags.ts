import { InputError, quote } from "../../shared/engine/errors.ts";
import { openHostToken } from "../access/host_token.ts";
import { GATEWAY_LIMITS, type GatewayLimits } from "../access/limits.ts";
import type { GatewayOptions } from "../gateway.ts";
import { type Flag, type ParsedArgs, readUrl } from "./command.ts";

const DEFAULT_PORT = 8080;
const HIGHEST_LIMIT = 1_000_000;

const LIMIT_FLAGS: readonly [flag: string, limit: keyof GatewayLimits, help: string][] = [
  ["max-sockets", "maxSockets", "WebSockets in all."],
  ["max-sockets-per-address", "maxSocketsPerAddress", "WebSockets from one address."],
  ["max-pending", "maxPending", "Connections that are not in an arena."],
  ["request-rate", "requestRate", "Requests a second from one address."],
  ["join-rate", "joinRate", "Joins a second from one address."],
  ["guess-rate", "guessRate", "Wrong passcodes a minute from one address."],
  ["votes-per-address", "votesPerAddress", "The most that one address's votes weigh."],
];

/** The flags that say how a server meets the network. */
export const GATEWAY_FLAGS: Readonly<Record<string, Flag>> = {
  port: { value: "N", help: `The port. 0 takes any free one. Default: ${DEFAULT_PORT}.` },
  host: { value: "ADDR", help: "Where to listen. 0.0.0.0 is your network. Default: 127.0.0.1." },
  "public-url": { value: "URL", help: "The page's address behind a reverse proxy." },
  "allow-origin": { value: "URL", help: "Let pages of another site connect. May be repeated." },
  "allow-frame": {
    value: "URL",
    help: "Let pages of another site frame this one. May be repeated.",
  },
  "trust-proxy": { help: "Believe the address that a reverse proxy puts in X-Forwarded-For." },
  ...Object.fromEntries(LIMIT_FLAGS.map(([flag, limit, help]) => [
    flag,
    { value: "N", help: `${help} Default: ${GATEWAY_LIMITS[limit]}.` },
  ])),
};

/** Words a failure to listen for the host. */
export function explainListening(
  error: Error & { code?: string },
  { host, port }: Pick<GatewayOptions, "host" | "port">,
): Error {
  switch (error.code) {
    case "EADDRINUSE":
      return new Error(`Port ${port} is already in use, so choose another with --port.`);
    case "EACCES":
      return new Error(`You may not listen on port ${port}, so choose one above 1023 with --port.`);
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return new InputError(
        `${quote(host)} is not an address of this computer. Try --host 0.0.0.0`,
      );
    default:
      return error;
  }
}

/** A URL may have a host that means something else in a content security policy, such as `*`. */
function readFrameOrigin(text: string): string {
  const { origin, hostname } = readUrl("--allow-frame", text);
  if (/^[a-z\d-]+(\.[a-z\d-]+)*$/.test(hostname)) return origin;
  throw new InputError(
    `Cannot read --allow-frame ${quote(text)}: expected one site, by its name or its IPv4 address.`,
  );
}

/** What `GATEWAY_FLAGS` say. */
export function listeningOptions(given: ParsedArgs): Omit<GatewayOptions, "token" | "saveToken"> {
  return {
    host: given.text("host") ?? "127.0.0.1",
    port: given.integer("port", 0, 65535) ?? DEFAULT_PORT,
    publicUrl: given.all("public-url").map((text) => readUrl("--public-url", text)).at(-1),
    origins: given.all("allow-origin").map((text) => readUrl("--allow-origin", text).origin),
    frameOrigins: given.all("allow-frame").map(readFrameOrigin),
    trustProxy: given.has("trust-proxy"),
    ...Object.fromEntries(LIMIT_FLAGS.map(([flag, limit]) => [
      limit,
      given.integer(flag, 1, HIGHEST_LIMIT) ?? GATEWAY_LIMITS[limit],
    ])),
  };
}

/** @param folder The data folder, which keeps the host token. */
export function gatewayOptions(given: ParsedArgs, folder: string): GatewayOptions {
  const token = Deno.env.get("HOIK_HOST_TOKEN")?.trim();
  return { ...listeningOptions(given), ...openHostToken(folder, token) };
}
