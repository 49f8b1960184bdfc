/** A place to keep values between page loads. */
export interface KeyValueStore {
  /** What was kept under a key, or null. It may have any shape. */
  read(key: string): unknown;
  /** Keeps a value, or with null forgets it. */
  write(key: string, value: unknown): void;
}

function nameOf(scope: string, key: string): string {
  return `hoik:${scope}:${key}`;
}

/**
 * A store on web storage that never throws: where storage is blocked or full, nothing is kept.
 * @param scope Keeps apart the servers that share one origin under different paths.
 */
export function webStore(
  storage: () => Pick<Storage, "getItem" | "setItem" | "removeItem">,
  scope: string,
): KeyValueStore {
  return {
    read(key) {
      try {
        return JSON.parse(storage().getItem(nameOf(scope, key)) ?? "null");
      } catch {
        return null;
      }
    },
    write(key, value) {
      try {
        if (value === null) storage().removeItem(nameOf(scope, key));
        else storage().setItem(nameOf(scope, key), JSON.stringify(value));
      } catch {
        // The page works without storage.
      }
    },
  };
}

/** The folder of the page's address: the same for the lobby, every arena and every recording. */
const SCOPE = globalThis.location?.pathname.replace(/[^/]*$/, "") ?? "/";

/** Lasts as long as this tab. */
export const tabStore: KeyValueStore = webStore(() => sessionStorage, SCOPE);
/** Is shared by all tabs, and outlasts them. */
export const browserStore: KeyValueStore = webStore(() => localStorage, SCOPE);

/** The keys in the browser's store that start with a prefix. */
export function browserKeys(prefix: string): string[] {
  try {
    const names = Object.keys(localStorage).filter((name) =>
      name.startsWith(nameOf(SCOPE, prefix))
    );
    return names.map((name) => name.slice(nameOf(SCOPE, "").length));
  } catch {
    return [];
  }
}

/** Calls `listener` whenever another tab changes what the browser's store has under a key. */
export function watchBrowserStore(key: string, listener: () => void): void {
  addEventListener("storage", (event) => event.key === nameOf(SCOPE, key) && listener());
}
