import { createHash } from "node:crypto";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import type { Middleware } from "@oakserver/oak";
import { isArenaId } from "../../shared/protocol/arena_id.ts";

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** The file of each page that has a name of its own. Every arena's is that of the lobby. */
const PAGES: ReadonlyMap<string, string> = new Map([["lobby", "/"], ["lab", "/lab.html"], [
  "edit",
  "/edit.html",
]]);

/** Where the static site is, in the folder and on the server. No arena can have this name. */
export const SITE_PATH = "/static/";

interface Asset {
  readonly type: string;
  readonly tag: string;
  readonly plain: Uint8Array;
  /** Made when it is first asked for. */
  gzipped?: Uint8Array;
}

function load(root: URL, path: string): Map<string, Asset> {
  const folder = new URL(`.${path}`, root);
  const assets = new Map<string, Asset>();
  for (const { name } of Deno.readDirSync(folder)) {
    const type = TYPES[extname(name)];
    if (type === undefined) continue;
    const plain = Deno.readFileSync(new URL(name, folder));
    const tag = `W/"${createHash("sha256").update(plain).digest("base64url").slice(0, 20)}"`;
    assets.set(name === "index.html" ? path : path + name, { type, tag, plain });
  }
  return assets;
}

/** The name in a short link such as `/lobby` or `/ID`, however it was typed. */
function shortLink(path: string): string | undefined {
  const name = /^\/([^/]+)\/?$/.exec(path)?.[1].toLowerCase();
  return name !== undefined && (PAGES.has(name) || isArenaId(name)) ? name : undefined;
}

/**
 * Serves the page's files from memory, and the page at the short links too. No request ever
 * reaches the disk.
 */
export function serveAssets(folder: URL, hasArena: (id: string) => boolean): Middleware {
  const assets = new Map([...load(folder, "/"), ...load(folder, SITE_PATH)]);
  assets.set(`${SITE_PATH}index.html`, assets.get(SITE_PATH)!);
  return ({ request, response }, next) => {
    const { pathname, search } = request.url;
    if (`${pathname}/` === SITE_PATH) {
      response.headers.set("Location", `.${SITE_PATH}${search}`);
      response.status = 302;
      return;
    }
    const link = shortLink(pathname);
    const asset = assets.get(link === undefined ? pathname : PAGES.get(link) ?? "/");
    if (asset === undefined || !["GET", "HEAD"].includes(request.method)) return next();
    // The host link and the QR code lead here, and the lobby is what is left without `main`.
    if (pathname === "/" && search === "" && !hasArena("main")) {
      response.headers.set("Location", "./lobby");
      response.status = 302;
      return;
    }
    const found = link === undefined || PAGES.has(link) || hasArena(link);
    // A person who mistyped a link gets the page, which says so. A program gets the usual error.
    if (!found && !request.headers.get("Accept")?.includes("text/html")) return next();
    if (link !== undefined && pathname !== `/${link}`) {
      // Relative, since a proxy may serve all of this under a path.
      response.headers.set("Location", `${pathname.endsWith("/") ? ".." : "."}/${link}${search}`);
      response.status = 302;
      return;
    }
    if (!found) response.status = 404;
    // Browsers ask again each time, so a reload after an upgrade always gets the new page.
    response.headers.set("Cache-Control", "no-cache");
    response.headers.set("ETag", asset.tag);
    response.headers.set("Vary", "Accept-Encoding");
    if (found && request.headers.get("If-None-Match") === asset.tag) {
      response.status = 304;
      return;
    }
    const gzip = !!request.headers.get("Accept-Encoding") &&
      request.acceptsEncodings("gzip") === "gzip";
    if (gzip) response.headers.set("Content-Encoding", "gzip");
    response.headers.set("Content-Type", asset.type);
    response.body = gzip ? asset.gzipped ??= gzipSync(asset.plain) : asset.plain;
  };
}
