/**
 * Has a service worker keep the site, so that it can be opened again with no network. A page that
 * may not have one (on plain HTTP, or in some frames) still needs no network once it has loaded.
 */
export async function keepOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service_worker.js");
  } catch {
    // The page works without one.
  }
}
