import type { ArenaSummary } from "../protocol/api.ts";
import type { RunningArena } from "./running_arena.ts";

/** What the API says of an arena. */
export function summary({ labels, asleep, mirror, audience }: RunningArena): ArenaSummary {
  const { id, model, variant, seed, params, paused, space, limits, settings } = mirror.info;
  const { tick, roster: { pace, file } } = mirror;
  return {
    ...{ id, title: labels.title, visibility: labels.visibility, asleep, model, variant, seed },
    ...file && { file: { title: file.info.title, style: file.info.style } },
    ...{ tick, paused, pace, width: space.width, height: space.height },
    ...{ ...audience, params, limits, settings },
  };
}
