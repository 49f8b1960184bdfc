import { resolveSetup } from "../../shared/models/setup.ts";
import { DEFAULT_LIMITS } from "../../shared/rules/limits.ts";

// Unbundled, oak warns on import about a function that the server never calls.
const { warn } = console;
console.warn = () => {};
const { startServer } = await import("../../server/server.ts").finally(() => console.warn = warn);

const TOKEN = "host-token";

/** Calls a server's API. `body` is the parsed JSON, or else the text. */
export async function call({ url, token }, method, path, body) {
  const response = await fetch(new URL(path, url), {
    method,
    headers: token === undefined ? {} : { Authorization: `Bearer ${token}` },
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
  const { status, headers } = response;
  const json = headers.get("Content-Type")?.includes("json") && method !== "HEAD";
  return { status, headers, body: await (json ? response.json() : response.text()) };
}

/** A server in this process, on a free loopback port. It takes the options of `startServer`. */
export async function localServer({ model, params, seed, limits, loaded = true, ...options } = {}) {
  const running = await startServer({
    host: "127.0.0.1",
    port: 0,
    token: TOKEN,
    setup: resolveSetup({ model, params, seed }),
    limits: { ...DEFAULT_LIMITS, ...limits },
    // So that a test that reads an arena over HTTP need not also watch it.
    graceMs: 600_000,
    ...options,
  });
  // A test that is about loading passes `loaded: false`.
  if (loaded) {
    await Promise.all(running.arenas.labels().map(({ id }) => running.arenas.loading(id)));
  }
  const server = {
    ...running,
    port: Number(new URL(running.url).port),
    token: TOKEN,
    get: async (path) => (await call(server, "GET", path)).body,
    state: () => server.get("api/arenas/main/state"),
    summary: () => server.get("api/arenas/main"),
    patch: (body) => call(server, "PATCH", "api/arenas/main", body),
    /** The value of one line of `/metrics`. */
    async metric(name) {
      const lines = (await server.get("metrics")).split("\n");
      return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length) ?? 0);
    },
    [Symbol.asyncDispose]: running.close,
  };
  return server;
}
