import { isIPv6 } from "node:net";

/** Whether a host name or address can be reached only from this machine. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);
}

function isWildcard(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

function urlOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`;
}

/** The address to open on the machine that listens on `host`. */
export function localUrl(host: string, port: number): string {
  return urlOf(isWildcard(host) ? "127.0.0.1" : host, port);
}

/** Bridges and tunnels, which a phone on the Wi-Fi cannot reach. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|vEthernet)/i;

/** The addresses at which other machines may reach a server on `host`, the likeliest first. */
export function networkUrls(
  host: string,
  port: number,
  interfaces: readonly Pick<Deno.NetworkInterfaceInfo, "name" | "family" | "address">[],
): string[] {
  if (isLoopback(host)) return [];
  if (!isWildcard(host)) return [urlOf(host, port)];
  return interfaces
    .filter(({ family, address }) =>
      family === "IPv4" && !isLoopback(address) && !address.startsWith("169.254.")
    )
    .sort((a, b) => +VIRTUAL.test(a.name) - +VIRTUAL.test(b.name))
    .map(({ address }) => urlOf(address, port));
}
