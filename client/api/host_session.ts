/**
 * The host token that all tabs of a browser share. The computer may be shared too, so it must not
 * outlast the browser: web storage holds it masked, and the mask is a session cookie. Either alone
 * is random bytes, so it does no harm that the cookie is sent to every port of the machine.
 */
import { browserStore, watchBrowserStore } from "./storage.ts";

const KEY = "host";
const FORMAT_VERSION = 1;
/** A browser that restores its tabs restores session cookies too, so there is a time limit. */
const SESSION_MS = 12 * 3600_000;
/** A token with more bytes than this stays in its own tab. */
const MASK_BYTES = 256;
/** Tells one mask from another. */
const ID_BYTES = 8;

const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (text: string): Uint8Array =>
  Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const masked = (bytes: Uint8Array, mask: string): Uint8Array => {
  const pad = fromHex(mask).subarray(ID_BYTES);
  return bytes.map((byte, at) => byte ^ pad[at]);
};

function cookieName(): string {
  return `hoik_mask_${location.port}`;
}

function readMask(): string | null {
  try {
    const pattern = `(?:^|; )${cookieName()}=([\\da-f]{${2 * (ID_BYTES + MASK_BYTES)}})(?:;|$)`;
    return document.cookie.match(pattern)?.[1] ?? null;
  } catch {
    return null;
  }
}

function writeMask(mask: string | null): void {
  try {
    const secure = location.protocol === "https:" ? "; Secure" : "";
    const life = mask === null ? "; Max-Age=0" : "";
    document.cookie = `${cookieName()}=${mask ?? ""}; SameSite=Lax${secure}${life}`;
  } catch { /* Cookies are blocked. */ }
}

/** The token, if this browser has been signed in since it started, and was in use lately. */
export function sharedToken(): string | null {
  const { version, id, token, until } = Object(browserStore.read(KEY));
  if (version !== FORMAT_VERSION || typeof token !== "string") return null;
  const mask = readMask();
  if (mask === null || mask.slice(0, 2 * ID_BYTES) !== id || !(Date.now() < until)) return null;
  return new TextDecoder().decode(masked(fromHex(token), mask));
}

/** Shares a token, or renews its time. Returns false if the browser cannot keep it. */
export function shareToken(token: string): boolean {
  const bytes = new TextEncoder().encode(token);
  if (bytes.length > MASK_BYTES) return false;
  const mask = sharedToken() === token
    ? readMask()!
    : toHex(crypto.getRandomValues(new Uint8Array(ID_BYTES + MASK_BYTES)));
  writeMask(mask);
  if (readMask() !== mask) return false;
  browserStore.write(KEY, {
    version: FORMAT_VERSION,
    id: mask.slice(0, 2 * ID_BYTES),
    token: toHex(masked(bytes, mask)),
    until: Date.now() + SESSION_MS,
  });
  return sharedToken() === token;
}

export function forgetSharedToken(): void {
  browserStore.write(KEY, null);
  writeMask(null);
}

/** Calls `listener` whenever `sharedToken` may have changed. */
export function watchSharedToken(listener: () => void): void {
  watchBrowserStore(KEY, listener);
  // Another tab's cookie can arrive later than its storage event.
  addEventListener("focus", listener);
}
