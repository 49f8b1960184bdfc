/** Keeps one whole build of the static site, and serves it when the file host cannot be reached. */

/** The build fills this in. */
declare const SITE: { readonly files: readonly string[]; readonly digest: string };

interface ServiceEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  addEventListener(type: string, listener: (event: ServiceEvent) => void): void;
  skipWaiting(): Promise<void>;
  readonly clients: { claim(): Promise<void> };
};

/** After this long without an answer, the kept copy is used. */
const PATIENCE_MS = 4000;
const FOLDER = new URL(".", location.href).href;
/** Sites in other folders of the origin have caches of their own. */
const PREFIX = `hoik-site ${FOLDER} `;
const CACHE = PREFIX + SITE.digest;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(SITE.files.map(async (name) => {
    const response = await fetch(name, { cache: "no-cache" });
    if (!response.ok) throw new Error(`Cannot keep ${name}: status ${response.status}.`);
    // Some hosts redirect `lab.html` to `lab`, and a redirected response cannot open a page.
    await cache.put(name, new Response(await response.blob(), { headers: response.headers }));
  }));
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function respond(request: Request, file: string): Promise<Response> {
  const fresh = fetch(request);
  const late = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fresh.catch(() => null), late]);
  if (response !== null && response.status < 500) return response;
  return await (await caches.open(CACHE)).match(file) ?? fresh;
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(FOLDER)) return;
  const name = url.slice(FOLDER.length).replace(/[?#].*/s, "") || "index";
  // Whatever else is in the folder is left to the browser.
  const file = SITE.files.find((file) => file === name || file === `${name}.html`);
  if (file !== undefined) event.respondWith(respond(event.request, file));
});
