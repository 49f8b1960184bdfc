import { arenaLink } from "./route.ts";

/** Whether an address means "this computer", so that it is of no use to anyone else. */
export function isLocal({ hostname }: URL): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

/**
 * The links that open an arena, best first. They are built afresh, so nothing else in the page's
 * own address can get into them.
 * @param addresses The server's base URLs on the network, used if the page's own is local.
 */
export function shareLinks(page: URL, arena: string, addresses: readonly string[]): string[] {
  const bases = isLocal(page) && addresses.length > 0
    ? addresses.map((address) => new URL(address.replace(/\/?$/, "/")))
    : [new URL(".", page)];
  return bases.map(({ origin, pathname }) => new URL(arenaLink(arena), origin + pathname).href);
}
