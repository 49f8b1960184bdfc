import { STATIC_SITE } from "./backend.ts";

/** What an address of the page asks for. */
export type Route =
  | { readonly page: "lobby" }
  | { readonly page: "arena" | typeof VIEWS[number]; readonly id: string }
  /** With an empty id, a file on the viewer's own computer. */
  | { readonly page: "recording"; readonly id: string };

/** The pages that have a name of their own, which no arena can have. */
const NAMED = ["lobby"] as const;

/** The other ways to show an arena, by the `view` in its query. */
const VIEWS = ["projector", "broadcast", "moderator"] as const;

/** Reads an address: its last segment and its query. */
export function routeOf({ pathname, searchParams }: URL): Route {
  const recording = searchParams.get("recording");
  if (recording !== null) return { page: "recording", id: recording };
  // A phone's keyboard likes to start a word with a capital.
  const last = pathname.split("/").at(-1)!.toLowerCase().replace(/^index\.html$/, "");
  const named = NAMED.find((name) => name === last);
  if (named !== undefined) return { page: named };
  const id = searchParams.get("arena") || last || "main";
  return { page: VIEWS.find((view) => view === searchParams.get("view")) ?? "arena", id };
}

/** An arena's short address, relative to any page of the server. */
export function arenaLink(id: string): string {
  if (id === "main") return "./";
  return /^[a-z\d-]+$/.test(id) && id !== "edit"
    ? `./${id}`
    : `./?${new URLSearchParams({ arena: id })}`;
}

/** The address of an arena's projector view, relative to any page of the server. */
export function projectorLink(id: string): string {
  const link = arenaLink(id);
  return `${link}${link.includes("?") ? "&" : "?"}view=projector`;
}

/** A recording's address, relative to any page of the server. */
export function recordingLink(id: string): string {
  return `${STATIC_SITE ? "./index.html" : "./"}?${new URLSearchParams({ recording: id })}`;
}

/** Where every other page leads back to. A file host knows no short names. */
export const HOME = STATIC_SITE
  ? { link: "./index.html", name: "Arena", help: "Back to the arena" }
  : { link: "./lobby", name: "Lobby", help: "All arenas and recordings" };

export const LAB_LINK = STATIC_SITE ? "./lab.html" : "./lab";

export const EDITOR_LINK = STATIC_SITE ? "./edit.html" : "./edit";

/** The fragment of a link that carries a model file, and no more. */
export function modelFragment(source: string): string {
  return String(new URLSearchParams({ v: "2", source }));
}

/** The lab, with a first design for a model file. */
export function labLink(source: string): string {
  return `${LAB_LINK}#${modelFragment(source)}`;
}

/** The editor with a model file. */
export function editorLink(source: string): string {
  return `${EDITOR_LINK}#${modelFragment(source)}`;
}

/** The editor beside an arena of the server's, in which the host's edits take hold. */
export function arenaEditorLink(id: string): string {
  return `${EDITOR_LINK}?${new URLSearchParams({ arena: id })}`;
}

/** The address of an arena that runs in the viewer's browser, with the setup in a fragment. */
export function siteLink(fragment = ""): string {
  return (STATIC_SITE ? "./index.html" : "./static/") + (fragment && `#${fragment}`);
}

/** What a link without its scheme starts with: a domain, an IPv4 address, or a host and a port. */
const HOST = /^(localhost|([a-z\d-]+\.)+[a-z]{2,}|\d+(\.\d+){3}|\S+:\d+)[/?]/i;

/**
 * The arena id in what someone typed or pasted: a code that was read aloud, or a whole link. Nothing
 * is dropped from a code, so one that can be no id stays one, to be refused.
 */
export function codeIn(typed: string): string {
  const text = typed.trim();
  const link = /^https?:\/\//i.test(text) ? text : HOST.test(text) ? `http://${text}` : "";
  if (link === "") return text.toLowerCase().replace(/[\s_]+/g, "-");
  let url: URL;
  try {
    url = new URL(link);
  } catch {
    return text;
  }
  url.pathname = url.pathname.replace(/\/+$/, "");
  const route = routeOf(url);
  return route.page === "lobby" || route.page === "recording" ? text : route.id.toLowerCase();
}
