/** What becomes of an arena that failed, or that a stopped server left in the store. */
import { InputError } from "../../shared/engine/errors.ts";
import type { ArenaFailure } from "../../shared/protocol/api.ts";
import type { RestorePlan, Started } from "../../shared/runtime/calls.ts";
import { ArenaClosed } from "../../shared/runtime/running_arena.ts";
import { log } from "../log.ts";
import type { StoreClient } from "../store/client.ts";
import type { ArenaRow } from "../store/records.ts";

/** Failures count as one run unless this much time lies between them. */
const FORGIVEN_MS = 5 * 60_000;
/** At this many in a run it comes back paused, and at twice as many not at all. */
export const PAUSE_AT = 3;
export const GIVE_UP_AT: number = 2 * PAUSE_AT;
/** How many checkpoints are tried, the latest first. */
const CHECKPOINTS_TRIED = 3;

export function nextFailure(last: ArenaFailure | null, message: string): ArenaFailure {
  const at = Date.now();
  const count = last !== null && at - last.at < FORGIVEN_MS ? last.count + 1 : 1;
  return { message, at, count, paused: count >= PAUSE_AT };
}

function report(id: string, { stored, fallback }: RestorePlan, { salvaged }: Started): void {
  const say = (text: string) => log.warn(`Arena "${id}" ${text}`);
  const { checkpoints, commands } = stored.damaged;
  if (checkpoints > 0 || fallback) say("has a damaged checkpoint, so an earlier one was used.");
  if (commands > 0) say(`has lost ${commands} of its commands to damage on the disk.`);
  if (salvaged && stored.entries.length > 0) {
    say(
      "could not be simulated again exactly, as after an upgrade. Its flock is back at its last " +
        "checkpoint, with the later commands applied, and its history starts again from here.",
    );
  }
}

/**
 * Brings a stored arena back by the most faithful way that works, and logs any that is less than
 * exact. Throws the first error if none works.
 */
export async function revive<Run extends { started: Started }>(
  { key, labels }: ArenaRow,
  store: StoreClient,
  launch: (plan: RestorePlan) => Promise<Run>,
): Promise<Run> {
  let first: unknown;
  for (let skip = 0; skip < CHECKPOINTS_TRIED; skip++) {
    const stored = await store.call("load", key, skip);
    if (stored === null) break;
    for (const salvage of [false, true]) {
      const plan = { stored, salvage, fallback: skip > 0 };
      try {
        const run = await launch(plan);
        report(labels.id, plan, run.started);
        return run;
      } catch (error) {
        // An earlier checkpoint would only put an old world in the place of the newer one.
        if (error instanceof InputError && error.reason === "newer_version") throw error;
        if (error instanceof ArenaClosed) throw error;
        first ??= error;
      }
    }
  }
  throw first ?? new Error("All its checkpoints are damaged.");
}
