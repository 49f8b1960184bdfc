/** An HTTP answer. Status 0 means that the server could not be reached. */
export type Reply<T> =
  | { readonly ok: true; readonly body: T }
  | { readonly ok: false; readonly status: number; readonly message: string };

const TIMEOUT_MS = 10_000;

/** Calls the server's HTTP API by a path relative to the page. Never throws. */
export async function call<T>(path: string, init: RequestInit = {}): Promise<Reply<T>> {
  try {
    const response = await fetch(path, { ...init, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    const body = await response.json().catch(() => null);
    if (response.ok) return { ok: true, body };
    const message = body?.message ?? `The server answered with status ${response.status}.`;
    return { ok: false, status: response.status, message };
  } catch {
    return { ok: false, status: 0, message: "The server cannot be reached." };
  }
}

/** The path of an arena in the API. */
export function arenaPath(id: string): string {
  return `api/arenas/${encodeURIComponent(id)}`;
}
