import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { PlayerList } from "../../../shared/protocol/api.ts";
import type { PeoplePage, PeopleQuery } from "../../../shared/protocol/people.ts";
import { arenaPath, call, type Refusal } from "../../api/api.ts";
import { usePolling } from "../../api/polling.ts";

const POLL_MS = 2000;

export interface People {
  /** The latest answer, or null until the first. */
  readonly page: (PlayerList & PeoplePage) | null;
  /** Whether that answers an earlier query. */
  readonly stale: boolean;
  readonly refusal: Refusal | null;
  refresh(): Promise<void>;
}

/**
 * One page of an arena's people, kept fresh. It comes from the server, since a page's own roster
 * has no withheld names, and in a large arena few of the players.
 *
 * @param inputs It is fetched again at once when any of these changes.
 */
export function usePeople(arena: string, query: PeopleQuery, inputs: unknown[] = []): People {
  const fields = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
  const path = `${arenaPath(arena)}/players?${search}`;
  const answer = useSignal<{ path: string; page: People["page"] }>({ path, page: null });
  const refusal = useSignal<Refusal | null>(null);
  const latest = useRef({ path, request: 0 });
  latest.current.path = path;

  async function refresh(): Promise<void> {
    const [{ path }, request] = [latest.current, ++latest.current.request];
    const reply = await call<PlayerList & PeoplePage>(path);
    if (request !== latest.current.request) return;
    refusal.value = reply.ok ? null : reply;
    if (reply.ok) answer.value = { path, page: reply.body };
  }
  usePolling(refresh, POLL_MS, [path, ...inputs]);
  const { page, path: answered } = answer.value;
  return { page, stale: answered !== path, refusal: refusal.value, refresh };
}
