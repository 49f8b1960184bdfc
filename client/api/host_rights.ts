import { effect, signal } from "@preact/signals";
import { call, isTransient, RETRY_MS } from "./api.ts";
import {
  adoptSharedToken,
  dropHostToken,
  forgetCredentials,
  hostToken,
  shareHostToken,
} from "./credentials.ts";
import { watchSharedToken } from "./host_session.ts";
import { browserStore, watchBrowserStore } from "./storage.ts";

/** Holds the time of the last sign-out, by which the other tabs learn of it. */
const SIGNED_OUT = "signedOut";

/** Whether the server has accepted this tab's host token. */
export const isHost = signal(false);
/** Why this tab is not the host, if it tried to be. */
export const hostTrouble = signal("");

/** Whether the host has signed out since this page was loaded. */
export const signedOut = signal(false);

let retry: ReturnType<typeof setTimeout> | undefined;

/** Asks the server whether the token holds, until it answers, and forgets one that does not. */
export async function verifyHost(): Promise<void> {
  const token = hostToken();
  if (token === null) return;
  const reply = await call("api/host");
  if (token !== hostToken()) return;
  clearTimeout(retry);
  if (!reply.ok && reply.status !== 401) {
    if (isTransient(reply)) retry = setTimeout(verifyHost, RETRY_MS);
    return;
  }
  const trouble = isHost.peek()
    ? "Your host link has been replaced. Open the new one to carry on as the host."
    : "That host link is not valid for this server.";
  hostTrouble.value = reply.ok ? "" : trouble;
  isHost.value = reply.ok;
  if (reply.ok) shareHostToken(token);
  else dropHostToken(token);
}

function leave(): void {
  forgetCredentials();
  signedOut.value ||= isHost.peek();
  isHost.value = false;
}

/** Ends the host's rights in every tab of this browser. The host link still works. */
export function signOut(): void {
  browserStore.write(SIGNED_OUT, Date.now());
  leave();
}

/** Verifies the token now, and each new one that the tab is given. */
export function followHostToken(): void {
  effect(() => void verifyHost());
  watchSharedToken(adoptSharedToken);
  let known = browserStore.read(SIGNED_OUT);
  const follow = () => {
    const latest = browserStore.read(SIGNED_OUT);
    if (latest !== known && hostToken() !== null) leave();
    known = latest;
  };
  watchBrowserStore(SIGNED_OUT, follow);
  // A page that Back brings out of the cache has missed the event.
  addEventListener("pageshow", follow);
}
