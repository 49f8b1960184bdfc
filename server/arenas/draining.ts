import { setTimeout as delay } from "node:timers/promises";

/** How long a process that is stopping waits for the answers under way. */
const DRAIN_MS = 2000;
const LOOK_MS = 10;

/** Waits until `done`, but not for long. */
export async function settle(done: () => boolean): Promise<void> {
  const end = performance.now() + DRAIN_MS;
  while (!done() && performance.now() < end) await delay(LOOK_MS);
}
