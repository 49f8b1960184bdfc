import { useEffect } from "preact/hooks";
import { arenaPath, call } from "../../api/api.ts";
import { keepPass } from "../../api/credentials.ts";
import type { ArenaState } from "../../play/arena_state.ts";

const RETRY_MS = 3000;
/** After these the client tries no more. */
const ENDINGS = ["missing", "gone", "refused", "outdated"];

/**
 * Reloads a page that has lost its arena for good, once the server has that arena again. A reload
 * any sooner could put the browser's own error page on air. Returns whether the arena is lost.
 */
export function useRecovery({ id, status: { value: status } }: ArenaState): boolean {
  const lost = ENDINGS.includes(status);
  useEffect(() => {
    if (!lost) return;
    const path = arenaPath(id);
    // Sent again and again, a stale pass would count as guessing.
    if (status === "refused") keepPass(path, null);
    const timer = setInterval(async () => (await call(path)).ok && location.reload(), RETRY_MS);
    return () => clearInterval(timer);
  }, [status]);
  return lost;
}
