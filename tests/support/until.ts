import { setTimeout as delay } from "node:timers/promises";

/** Far longer than anything takes, so that it is met only by a test that would hang. */
const PATIENCE_MS = 30_000;

/** Resolves to the first truthy value that `probe` gives. */
export async function until(probe, patienceMs = PATIENCE_MS) {
  for (const end = Date.now() + patienceMs; Date.now() < end; await delay(4)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${probe}`);
}
