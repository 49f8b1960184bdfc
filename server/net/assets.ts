import { createHash } from "node:crypto";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import type { Middleware } from "@oakserver/oak";

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

interface Asset {
  readonly type: string;
  readonly tag: string;
  readonly plain: Uint8Array;
  readonly gzipped: Uint8Array;
}

function load(folder: URL): Map<string, Asset> {
  const assets = new Map<string, Asset>();
  for (const { name } of Deno.readDirSync(folder)) {
    const type = TYPES[extname(name)];
    if (type === undefined) continue;
    const plain = Deno.readFileSync(new URL(name, folder));
    const tag = `W/"${createHash("sha256").update(plain).digest("base64url").slice(0, 20)}"`;
    assets.set(name === "index.html" ? "/" : `/${name}`, {
      type,
      tag,
      plain,
      gzipped: gzipSync(plain),
    });
  }
  return assets;
}

/** Serves the page's files from memory. No request ever reaches the disk. */
export function serveAssets(folder: URL): Middleware {
  const assets = load(folder);
  return ({ request, response }, next) => {
    const asset = assets.get(request.url.pathname);
    if (asset === undefined || !["GET", "HEAD"].includes(request.method)) return next();
    // Browsers ask again each time, so a reload after an upgrade always gets the new page.
    response.headers.set("Cache-Control", "no-cache");
    response.headers.set("ETag", asset.tag);
    response.headers.set("Vary", "Accept-Encoding");
    if (request.headers.get("If-None-Match") === asset.tag) {
      response.status = 304;
      return;
    }
    const gzip = !!request.headers.get("Accept-Encoding") &&
      request.acceptsEncodings("gzip") === "gzip";
    if (gzip) response.headers.set("Content-Encoding", "gzip");
    response.headers.set("Content-Type", asset.type);
    response.body = gzip ? asset.gzipped : asset.plain;
  };
}
