/**
 * An arena's larger answers, as JSON. Requests that come together share one answer, and a large
 * one is kept for a moment, so that polling cannot hold up the arena's ticks.
 */
import { listPositions } from "../../shared/engine/state.ts";
import type { RunningArena } from "../../shared/runtime/running_arena.ts";

/** An answer is reused for this long per prey: a second at 50,000, and no time at 100. */
const REUSE_MS_PER_PREY = 0.02;
const REUSE_MS_PER_SCENARIO_BYTE = 0.0005;
const SHORTEST_REUSE_MS = 50;
const LONGEST_REUSE_MS = 1500;

interface CachedRead {
  readonly bytes: Promise<Uint8Array>;
  until: number;
}

const answers = new WeakMap<RunningArena, Map<string, CachedRead>>();

/** Makes the next answers fresh ones, so that a host sees their own change. */
export function forgetReads(arena: RunningArena): void {
  answers.delete(arena);
}

function shared(
  arena: RunningArena,
  name: string,
  read: () => Promise<[text: string, reuseMs: number]>,
): Promise<Uint8Array> {
  const kept = answers.get(arena) ?? new Map<string, CachedRead>();
  answers.set(arena, kept);
  const known = kept.get(name);
  if (known !== undefined && performance.now() < known.until) return known.bytes;
  const bytes = read().finally(() => answer.until = 0).then(([text, reuseMs]) => {
    const reuse = Math.min(LONGEST_REUSE_MS, reuseMs);
    if (reuse >= SHORTEST_REUSE_MS) answer.until = performance.now() + reuse;
    return new TextEncoder().encode(text);
  });
  const answer: CachedRead = { bytes, until: Infinity };
  kept.set(name, answer);
  return bytes;
}

export function stateJson(arena: RunningArena): Promise<Uint8Array> {
  return shared(arena, "state", async () => {
    const { prey, ...rest } = await arena.ask({ type: "state" });
    const { width, height, depth } = arena.mirror.info.space;
    const state = { width, height, depth: depth || undefined, ...rest, prey: listPositions(prey) };
    return [JSON.stringify(state), prey.count * REUSE_MS_PER_PREY];
  });
}

export function thumbnailJson(arena: RunningArena): Promise<Uint8Array> {
  return shared(arena, "thumbnail", async () => {
    return [JSON.stringify(await arena.ask({ type: "thumbnail" })), 0];
  });
}

export function scenarioJson(arena: RunningArena, withState: boolean): Promise<Uint8Array> {
  return shared(arena, `scenario ${withState}`, async () => {
    const text = await arena.ask({ type: "scenario", withState });
    return [text, text.length * REUSE_MS_PER_SCENARIO_BYTE];
  });
}
