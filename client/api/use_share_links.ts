import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { call } from "./api.ts";
import { isLocal, shareLinks } from "./share_links.ts";

/**
 * The links by which others reach an arena, best first, or none while they are looked up.
 *
 * @param live They are looked up each time this turns true: a restarted server may listen elsewhere.
 */
export function useShareLinks(id: string, live = true): readonly string[] {
  const here = new URL(location.href);
  const links = useSignal(isLocal(here) ? [] : shareLinks(here, id, []));
  useEffect(() => {
    if (!live || !isLocal(here)) return;
    call<{ addresses: string[] }>("api/server").then((reply) => {
      links.value = shareLinks(here, id, reply.ok ? reply.body.addresses : []);
    });
  }, [live]);
  return links.value;
}
