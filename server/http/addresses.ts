import { isIPv6 } from "node:net";

/** Whether a host name or address can be reached only from this machine. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);
}

function isWildcard(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

export function urlOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`;
}

/** The address to open on the machine that listens on `host`. */
export function localUrl(host: string, port: number): string {
  return urlOf(isWildcard(host) ? "127.0.0.1" : host, port);
}

type Adapter =
  & Pick<Deno.NetworkInterfaceInfo, "name" | "family" | "address">
  & Partial<Pick<Deno.NetworkInterfaceInfo, "mac" | "netmask">>;

/** Bridges and tunnels, which a phone on the Wi-Fi cannot reach, by their names on Unix. */
const VIRTUAL_DEVICE =
  /^(docker|podman|br-|bridge|veth|virbr|lx[cd]br|cni|vmnet|vbox|vnic|u?tun|tap|wg|zt|ppp|ipsec)/i;
/** The same by their makers, whose names Windows shows. */
const VIRTUAL_PRODUCT =
  /vmware|virtualbox|hyper-v|tailscale|zerotier|wireguard|hamachi|vpn|nordlynx|warp|bluetooth/i;
/** The host's side of VirtualBox, VMware, Hyper-V and Docker. Windows may call it "Ethernet 2". */
const VIRTUAL_MAC = /^(0a:00:27|00:50:56:c0|00:15:5d|02:42)/i;
const WIRELESS = /^(wi-?fi|wl|wireless)/i;

/** How unlikely a phone is to reach an adapter. Each sign outweighs all those after it. */
function unlikelihood({ name, address, mac = "", netmask }: Adapter): number {
  const signs = [
    VIRTUAL_DEVICE.test(name) || VIRTUAL_PRODUCT.test(name),
    VIRTUAL_MAC.test(mac),
    // A tunnel has no hardware address, or no neighbours.
    mac === "00:00:00:00:00:00" || netmask === "255.255.255.255",
    // The first address of a network is its router's, so this machine made that network itself.
    address.endsWith(".1"),
    !WIRELESS.test(name),
  ];
  return signs.reduce((sum, sign) => 2 * sum + +sign, 0);
}

/** This machine's IPv4 addresses on its networks, the likeliest first. */
export function networkHosts(interfaces: readonly Adapter[]): string[] {
  return interfaces
    .filter(({ family, address }) =>
      family === "IPv4" && !isLoopback(address) && !address.startsWith("169.254.")
    )
    .sort((a, b) => unlikelihood(a) - unlikelihood(b))
    .map(({ address }) => address);
}

/** The addresses at which other machines may reach a server on `host`, the likeliest first. */
export function networkUrls(
  host: string,
  port: number,
  interfaces: readonly Adapter[],
): string[] {
  if (isLoopback(host)) return [];
  return (isWildcard(host) ? networkHosts(interfaces) : [host]).map((each) => urlOf(each, port));
}
