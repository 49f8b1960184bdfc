import { listPositions } from "../../shared/engine/state.ts";
import type { LiveArena } from "../arena/live_arena.ts";

/** An answer is reused for this long per prey: a second at 50,000, and no time at 100. */
const REUSE_MS_PER_PREY = 0.02;
const SHORTEST_REUSE_MS = 50;
const LONGEST_REUSE_MS = 1500;

const answers = new WeakMap<LiveArena, { bytes: Promise<Uint8Array>; until: number }>();

/** Makes the next answer a fresh one, so that a host sees their own change. */
export function forgetState(arena: LiveArena): void {
  answers.delete(arena);
}

/**
 * An arena's state as JSON. Requests that come together share one answer, and a large arena's is
 * kept for a moment, so that polling cannot hold up its ticks.
 */
export function stateJson(arena: LiveArena): Promise<Uint8Array> {
  const known = answers.get(arena);
  if (known !== undefined && performance.now() < known.until) return known.bytes;
  const bytes = arena.ask({ type: "state" }).then(({ prey, ...rest }) => {
    const reuse = Math.min(LONGEST_REUSE_MS, prey.count * REUSE_MS_PER_PREY);
    answer.until = reuse < SHORTEST_REUSE_MS ? 0 : performance.now() + reuse;
    const { width, height, depth } = arena.fanout.roster.arena.space;
    const state = { width, height, depth: depth || undefined, ...rest, prey: listPositions(prey) };
    return new TextEncoder().encode(JSON.stringify(state));
  });
  const answer = { bytes, until: Infinity };
  answers.set(arena, answer);
  return bytes;
}
