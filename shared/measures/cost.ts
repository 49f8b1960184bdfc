import { CORRELATION_SAMPLE } from "./correlation.ts";
import type { MeasureName } from "./list.ts";

const ONE_PASS: readonly MeasureName[] = ["polarization", "milling", "speed", "radius"];

/** Roughly the nanoseconds of one core that one frame takes, for a job's estimate of its length. */
export function measureCost(names: readonly MeasureName[], points: number): number {
  if (names.length === 0) return 0;
  const searches = names.some((name) => !ONE_PASS.includes(name) && name !== "correlationLength");
  const sampled = names.includes("correlationLength") ? Math.min(points, CORRELATION_SAMPLE) : 0;
  return points * (searches ? 1000 : 60) + 10 * sampled * sampled;
}
