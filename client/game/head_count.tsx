import type { VNode } from "preact";
import { formatNumber } from "../kit/format.ts";
import type { ArenaState } from "../play/arena_state.ts";

/** How many play, and how many wait for a seat. */
export function HeadCount({ state }: { state: ArenaState }): VNode | null {
  if (state.scoped.value && state.ranking.value === null) return null;
  const queue = state.ranking.value?.queue ?? 0;
  return (
    <p class="head-count">
      <b>{formatNumber(state.online.value)}</b> playing
      {queue > 0 && `, ${formatNumber(queue)} in the queue`}
    </p>
  );
}
