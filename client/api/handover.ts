/** Carries files from one page to the next in IndexedDB, so that they stay on the device. */

/** A parcel that no page has taken by then is stale. */
const KEPT_MS = 60_000;
const STORE = "parcels";

/** Dropped files, for the page that plays them; a scenario's text, for the static site's arena. */
interface Parcels {
  files: readonly File[];
  scenario: string;
}

function withStore<T>(work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("hoik-handover");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** Leaves a parcel, and goes to the page that takes it. Returns false if the browser keeps none. */
export async function handOver<Name extends keyof Parcels>(
  name: Name,
  parcel: Parcels[Name],
  link: string,
): Promise<boolean> {
  try {
    await withStore((store) => store.put({ parcel, at: Date.now() }, name));
  } catch {
    return false;
  }
  const url = new URL(link, location.href);
  url.searchParams.set("take", name);
  location.assign(url);
  return true;
}

/** The parcel that was left for this page, if any. It is deleted as it is taken. */
export async function takeOver<Name extends keyof Parcels>(
  name: Name,
): Promise<Parcels[Name] | undefined> {
  const url = new URL(location.href);
  if (url.searchParams.get("take") !== name) return undefined;
  url.searchParams.delete("take");
  try {
    const left = await withStore((store) => {
      const request = store.get(name);
      store.clear();
      return request;
    });
    history.replaceState(null, "", url);
    return Date.now() - left?.at < KEPT_MS ? left.parcel : undefined;
  } catch {
    return undefined;
  }
}
