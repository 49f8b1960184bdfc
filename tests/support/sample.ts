/** Whether slow checks run in full, and not on a sample. */
export const FULL = Deno.env.get("HOIK_FULL") === "1";

/** Settings for a seeded property test, with twenty times the runs in full. */
export function seeded(runs) {
  return { seed: 20_260_101, numRuns: FULL ? 20 * runs : runs };
}
