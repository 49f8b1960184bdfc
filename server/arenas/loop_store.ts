import type { StoreClient } from "../store/client.ts";
import type { ArenaRow } from "../store/records.ts";
import type { LoopStore } from "./pooled_loop.ts";

/** An unloaded arena is its latest checkpoint and its people, as the store has them in any case. */
export function loopStore(store: StoreClient, arena: Pick<ArenaRow, "key">): LoopStore {
  return {
    isComplete: (tick) => store.call("isComplete", arena.key, tick),
    async read(tick) {
      const [stored, { players }] = await Promise.all([
        store.call("load", arena.key, 0),
        store.call("people", arena.key),
      ]);
      const whole = stored?.tick === tick && stored.damaged.checkpoints === 0 &&
        stored.entries.length === 0;
      return whole ? { checkpoint: stored.checkpoint, players } : null;
    },
  };
}
