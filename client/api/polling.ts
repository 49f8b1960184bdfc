import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { call } from "./api.ts";
import { hostToken } from "./credentials.ts";

/**
 * Calls `ask` now, and again some time after each answer, while the tab is in view. The waits vary
 * a little, so that a class which opened the page together does not ask together.
 */
export function usePolling(
  ask: () => Promise<unknown>,
  intervalMs: number,
  inputs: readonly unknown[],
): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let asking = false;
    let stopped = false;
    async function poll(): Promise<void> {
      clearTimeout(timer);
      if (asking || stopped || document.hidden) return;
      asking = true;
      await ask();
      asking = false;
      timer = setTimeout(poll, intervalMs * (0.8 + 0.4 * Math.random()));
    }
    document.addEventListener("visibilitychange", poll);
    poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, inputs);
}

export interface PolledList<T> {
  /** The last answer, or null until the first. */
  readonly list: readonly T[] | null;
  /** Why the last request failed, if it did. */
  readonly trouble: string;
  refresh(): Promise<void>;
}

/** A list from the API, kept fresh. The host's is longer, so a new token fetches it again. */
export function usePolledList<T>(path: string, intervalMs: number): PolledList<T> {
  const list = useSignal<readonly T[] | null>(null);
  const trouble = useSignal("");
  const requests = useRef(0);
  async function refresh(): Promise<void> {
    const request = ++requests.current;
    const reply = await call<T[]>(path);
    if (request !== requests.current) return;
    trouble.value = reply.ok ? "" : reply.message;
    if (reply.ok && Array.isArray(reply.body)) list.value = reply.body;
  }
  usePolling(refresh, intervalMs, [path, hostToken()]);
  return { list: list.value, trouble: trouble.value, refresh };
}
