import { STATIC_SITE } from "./backend.ts";

/**
 * The static site's pages load each worker's source as a script, which leaves it here by the
 * worker's name. So a worker starts with no network, from a local file and in a sandboxed frame.
 */
const scope = globalThis as { hoikWorkers?: Record<string, string> };
const urls = new Map<string, string>();

/** Fetches the source of a worker that the static site's page does not load by itself. */
export function loadWorker(name: string): Promise<void> {
  if (!STATIC_SITE || scope.hoikWorkers?.[name] !== undefined) return Promise.resolve();
  return new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: name });
    // If it does not come, the worker fails to start, and its owner says so.
    script.onload = script.onerror = () => resolve();
    document.head.append(script);
  });
}

/** Starts one of the page's workers, by the name of its file. */
export function newWorker(name: string): Worker {
  const source = scope.hoikWorkers?.[name];
  if (source === undefined) return new Worker(name, { type: "module" });
  if (!urls.has(name)) {
    urls.set(name, URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  }
  return new Worker(urls.get(name)!);
}
