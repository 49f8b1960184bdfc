/** The worker's side of watching a run. */
import type { Standing } from "../../../shared/protocol/messages.ts";
import type { ReplayRequest } from "../plans/plan.ts";
import { Performance, type Shot } from "./run_replay.ts";

/** A heavy world sends what it has after this long, so that the picture keeps moving. */
const BATCH_MS = 30;

/** Each gets one `Footage` in reply. */
export type Cue =
  | { readonly type: "open"; readonly request: ReplayRequest; readonly epoch: string }
  | { readonly type: "more"; readonly frames: number }
  | { readonly type: "skip" };

export interface Footage {
  readonly standing?: Standing;
  readonly shots: readonly Shot[];
}

let current: Performance;

/** Answers a cue. */
export function perform(cue: Cue): Footage {
  if (cue.type === "open") {
    current = new Performance(cue.request, cue.epoch);
    return { standing: current.standing, shots: [current.next()] };
  }
  if (cue.type === "skip") current.skip();
  const wanted = cue.type === "more" ? cue.frames : 1;
  const until = performance.now() + BATCH_MS;
  const shots = [current.next()];
  while (shots.length < wanted && !shots.at(-1)!.ending && performance.now() < until) {
    shots.push(current.next());
  }
  return { shots };
}
