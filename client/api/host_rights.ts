import { effect, signal } from "@preact/signals";
import { call } from "./api.ts";
import { hostToken, keepHostToken } from "./credentials.ts";

/** Whether the server has accepted this tab's host token. */
export const isHost = signal(false);
/** Why this tab is not the host, if it tried to be. */
export const hostTrouble = signal("");

/** Asks the server whether the token holds, and forgets one that does not. */
export async function verifyHost(): Promise<void> {
  const token = hostToken();
  if (token === null) return;
  const reply = await call("api/host");
  if (token !== hostToken() || (!reply.ok && reply.status !== 401)) return;
  const trouble = isHost.peek()
    ? "Your host link has been replaced. Open the new one to carry on as the host."
    : "That host link is not valid for this server.";
  hostTrouble.value = reply.ok ? "" : trouble;
  isHost.value = reply.ok;
  if (!reply.ok) keepHostToken(null);
}

/** Verifies the token now, and each new one that the tab is given. */
export function followHostToken(): void {
  effect(() => void verifyHost());
}
