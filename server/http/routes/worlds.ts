/** Reads what a host says about an arena's world. */
import { randomInt } from "node:crypto";
import { MAX_SEED } from "../../../shared/models/setup.ts";
import { resolveWorld, type World } from "../../../shared/runtime/host_requests.ts";
import { MAX_SCENARIO_BYTES, readScenarioBase64 } from "../../../shared/scenario/read.ts";
import type { Scenario } from "../../../shared/scenario/scenario.ts";
import type { JobPool } from "../../recordings/job_pool.ts";
import { MAX_BODY_BYTES } from "../bodies.ts";

/** Room for the largest scenario file, in base64. */
export const MAX_WORLD_BYTES = Math.ceil(MAX_SCENARIO_BYTES * 4 / 3) + MAX_BODY_BYTES;
/** A larger file would hold up every socket while it is read, so a worker reads it. */
const QUICK_BYTES = 256 * 1024;

/** As `resolveWorld`, on a server. */
export function readWorld(world: World, jobs: JobPool, origin?: Scenario): Promise<Scenario> {
  const readFile = (scenario: string) =>
    scenario.length <= QUICK_BYTES
      ? readScenarioBase64(scenario)
      : jobs.run(() => ({ type: "scenario", base64: scenario }));
  return resolveWorld(world, { readFile, randomSeed: () => randomInt(MAX_SEED) }, origin);
}
