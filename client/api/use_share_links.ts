import { signal, useSignal } from "@preact/signals";
import { call } from "./api.ts";
import { usePolling } from "./polling.ts";
import { isLocal, shareLinks } from "./share_links.ts";

/** The host may let phones join from another tab, or move to another network. */
const POLL_MS = 3000;

/** Raised when this page has changed where the server listens. */
export const networkChanges = signal(0);

/** Whether a link is only this page's own local address, since the server has none to share. */
export function isPrivate(link: string): boolean {
  const url = new URL(link);
  return isLocal(url) && url.host === location.host;
}

/**
 * The links by which others reach an arena, best first, or none while they are looked up.
 *
 * @param live Whether the server is there to be asked.
 */
export function useShareLinks(id: string, live = true): readonly string[] {
  const here = new URL(location.href);
  const links = useSignal(isLocal(here) ? [] : shareLinks(here, id, []));
  async function lookUp(): Promise<void> {
    if (!live || !isLocal(here)) return;
    const reply = await call<{ addresses: string[] }>("api/server");
    if (!reply.ok && links.peek().length > 0) return;
    const found = shareLinks(here, id, reply.ok ? reply.body.addresses : []);
    if (String(found) !== String(links.peek())) links.value = found;
  }
  usePolling(lookUp, POLL_MS, [live, networkChanges.value]);
  return links.value;
}
