import { signal } from "@preact/signals";
import { forgetSharedToken, sharedToken, shareToken } from "./host_session.ts";
import { browserStore, tabStore } from "./storage.ts";

// This page's credentials. A host token is this tab's alone until the server has accepted it, so a
// wrong link signs no other tab out. A pass outlasts the browser, so that a phone does not ask again.

/** How many passes a browser remembers. The oldest goes first. */
const MAX_PASSES = 50;

const kept = tabStore.read("host");
const token = signal(typeof kept === "string" ? kept : sharedToken());
/** This page's own passes, which it has even where storage is blocked. */
const passes = new Map<string, string | null>();

/** On a moderator's page, the arena's path and the token from the link. */
let moderator: { readonly path: string; readonly token: string } | null = null;

/** The host token, whether or not the server has accepted it. Components follow its changes. */
export function hostToken(): string | null {
  return token.value;
}

/** Keeps a host token in this tab, or with null forgets it. */
export function keepHostToken(given: string | null): void {
  tabStore.write("host", given);
  token.value = given;
}

/** Shares an accepted token. The tab's own copy goes, or reopening it would undo a sign-out. */
export function shareHostToken(accepted: string): void {
  if (shareToken(accepted)) tabStore.write("host", null);
}

/** Forgets a token that the server has refused, in favour of any other that the browser has. */
export function dropHostToken(refused: string): void {
  if (sharedToken() === refused) forgetSharedToken();
  tabStore.write("host", null);
  token.value = sharedToken();
}

/** Takes up a token that another tab has shared, unless this tab is trying one of its own. */
export function adoptSharedToken(): void {
  if (tabStore.read("host") === null) token.value = sharedToken() ?? token.peek();
}

/** Forgets the token, and the passes too, since the host is given one for every arena. */
export function forgetCredentials(): void {
  forgetSharedToken();
  keepHostToken(null);
  passes.clear();
  browserStore.write("passes", null);
}

/** The arena or recording that an API path belongs to. */
function ownerOf(path: string): string {
  return path.split(/[/?]/, 3).join("/");
}

function storedPasses(): [string, unknown][] {
  return Object.entries(Object(browserStore.read("passes")));
}

/** @param key An API path of an arena or a recording, such as `api/arenas/main`, or one below it. */
export function passFor(key: string): string | null {
  const owner = ownerOf(key);
  const pass = passes.has(owner)
    ? passes.get(owner)
    : storedPasses().find(([each]) => each === owner)?.[1];
  return typeof pass === "string" ? pass : null;
}

/** Keeps the pass to an arena or a recording, or with null forgets it. */
export function keepPass(key: string, pass: string | null): void {
  const owner = ownerOf(key);
  passes.set(owner, pass);
  const stored = storedPasses().filter(([each]) => each !== owner);
  if (pass !== null) stored.push([owner, pass]);
  browserStore.write("passes", Object.fromEntries(stored.slice(-MAX_PASSES)));
}

/**
 * Makes this page a moderator's, with the token from its link, which the browser keeps.
 * @param given Absent if the address has none, as after a reload.
 */
export function moderate(path: string, given?: string): void {
  if (given !== undefined) browserStore.write(`moderator:${path}`, given);
  const kept = given ?? browserStore.read(`moderator:${path}`);
  moderator = typeof kept === "string" ? { path, token: kept } : null;
}

function tokenFor(key: string): string | null {
  return moderator?.path === ownerOf(key) ? moderator.token : token.peek();
}

/** The passcode to send on an arena's socket. The host token opens every arena. */
export function keyTo(key: string): string | undefined {
  return tokenFor(key) ?? passFor(key) ?? undefined;
}

/** The headers that open an API path, as far as this page can. `call` sends them by itself. */
export function headersFor(key: string): Record<string, string> {
  const headers: Record<string, string> = {};
  const host = tokenFor(key);
  const pass = passFor(key);
  // A mangled token must be refused by the server, and not make every request throw.
  if (host !== null) headers.Authorization = `Bearer ${host.replace(/[^ -~\xa0-\xff]/g, "?")}`;
  if (pass !== null) headers["Hoik-Passcode"] = encodeURIComponent(pass);
  return headers;
}

/**
 * Moves `#host=`, `#moderator=` or `#pass=` out of the address bar, where a projector would show it to the room.
 * @param key The API path of what the page shows, if a pass can open it.
 */
export function takeFragment(key: string | null): void {
  const [, name, given] = location.hash.match(/^#(host|moderator|pass)=(.*)$/) ?? [];
  if (given === undefined) return;
  history.replaceState(null, "", location.pathname + location.search);
  // Only percent escapes are undone: a plus sign in a token stays one.
  const secret = new URLSearchParams(`=${given.replace(/[+&]/g, encodeURIComponent)}`).get("")!;
  if (name === "host") keepHostToken(secret);
  else if (key !== null) (name === "pass" ? keepPass : moderate)(key, secret);
}
