import type { ClientOptions } from "../net/types.ts";

/** Whether this page belongs to the static site, which has no server and one arena. */
export const STATIC_SITE: boolean =
  globalThis.document?.documentElement.hasAttribute("data-static-site") ?? false;

/** The id of the editor's own arena, which runs in its page. No server's arena can have it. */
export const SCRATCH_ARENA = "~";

/** What runs the page's arenas. */
export interface Backend {
  fetch(path: string, init: RequestInit): Promise<Response>;
  WebSocket?: ClientOptions["WebSocket"];
  /** The fragment that carries the arena's setup, if no address leads to the arena itself. */
  link?(): Promise<string>;
  /** Shows a fork, if that takes the place of the arena and has no address of its own. */
  enter?(note?: string): void;
}

/** The server that the page came from. The static site puts its worker here before it renders. */
export const backend: Backend = { fetch: (path, init) => fetch(path, init) };
