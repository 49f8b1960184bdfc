import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** A plain file server on loopback, with a folder under a path. `requests` lists what was asked. */
export function serveFolder(folder, path = "/") {
  const requests = [];
  const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
  const server = Deno.serve(options, async ({ url }) => {
    const { pathname } = new URL(url);
    requests.push(pathname);
    const name = pathname.slice(path.length) || "index.html";
    const bytes = pathname.startsWith(path) &&
      await Deno.readFile(join(folder, name)).catch(() => null);
    const headers = { "Content-Type": TYPES[extname(name)], "Cache-Control": "no-store" };
    return bytes ? new Response(bytes, { headers }) : new Response(null, { status: 404 });
  });
  let stopping;
  const stop = () => stopping ??= server.shutdown();
  const url = `http://127.0.0.1:${server.addr.port}${path}`;
  return { url, requests, stop, [Symbol.asyncDispose]: stop };
}
