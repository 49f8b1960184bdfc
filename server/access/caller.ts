import type { IncomingMessage } from "node:http";
import { isIPv4, isIPv6 } from "node:net";
import type { Duplex } from "node:stream";

/** Longer than any browser's name for itself. */
const LONGEST_KIND = 300;

/** Where a request came from, as far as the limits can tell. */
export interface Caller {
  /** An IPv4 address or an IPv6 network. A whole school may share one. */
  readonly address: string;
  /** Its `User-Agent`. Anyone can forge that, so it never raises a limit. */
  readonly kind: string;
  readonly line: Duplex;
  /** Whether `line` is a proxy's, and may carry other people's requests too. */
  readonly shared: boolean;
}

/** What an address counts as: itself, or for IPv6 its /64, since one home has all of those. */
export function networkOf(text: string): string | null {
  // Some proxies add the port.
  const address = /^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/.exec(text)?.slice(1).join("") ?? text;
  if (isIPv4(address)) return address;
  // A URL writes every IPv6 address in one way: in lower case, and all in hexadecimal.
  const host = isIPv6(address) && URL.parse(`http://[${address.split("%")[0]}]`)?.hostname;
  if (!host) return null;
  const [head, tail = []] = host.slice(1, -1).split("::").map((part) => part.match(/\w+/g) ?? []);
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  if (groups.slice(0, 6).join(":") !== "0:0:0:0:0:ffff") {
    return `${groups.slice(0, 4).join(":")}::/64`;
  }
  const [high, low] = groups.slice(6).map((group) => parseInt(group, 16));
  return [high >> 8, high & 255, low >> 8, low & 255].join(".");
}

/**
 * Who sent a request.
 *
 * @param trustProxy Whether to believe the last entry of `X-Forwarded-For`, which the proxy wrote.
 * The entries before it are the client's own words.
 */
export function identify({ headers, socket }: IncomingMessage, trustProxy: boolean): Caller {
  const hops = trustProxy ? String(headers["x-forwarded-for"] ?? "") : "";
  const forwarded = networkOf(hops.slice(hops.lastIndexOf(",") + 1).trim());
  return {
    address: forwarded ?? networkOf(socket.remoteAddress ?? "") ?? "",
    kind: headers["user-agent"]?.slice(0, LONGEST_KIND) ?? "",
    line: socket,
    shared: forwarded !== null && headers.upgrade?.toLowerCase() !== "websocket",
  };
}
