/** What an arena is expected to ask of a thread, before it has been measured. */
import { decodeCheckpoint } from "../../shared/arena/checkpoint.ts";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { FEWEST_TO_SHARE } from "../../shared/engine/kernel/kernel.ts";
import { modelOf, refOf } from "../../shared/models/registry.ts";
import { afterChange, type Setup } from "../../shared/models/setup.ts";
import type { FlatSettings } from "../../shared/rules/settings.ts";
import type { ArenaStart, RestorePlan } from "../../shared/runtime/calls.ts";
import type { StoredArena } from "../../shared/runtime/journal.ts";
import { agentsIn, workIn } from "./capacity.ts";

/** An arena has a thread of its own with more cores' worth of stepping, or more seats, than this. */
const MOST_SHARED = { cores: 0.1, seats: 250 };
/** The cores that an awake arena takes beside its steps. */
const OVERHEAD_CORES = 0.004;
/** A larger checkpoint is not looked into, since the main thread would stand still for it. */
const LARGEST_SMALL_BYTES = 512 * 1024;
/** The most seconds of simulating again, and the most commands, that still load in a moment. */
const QUICK_LOAD = { seconds: 0.5, commands: 10_000 };

export interface Demand {
  /** The share of a thread that it takes while awake. */
  readonly share: number;
  /** Whether it should have a thread of its own. */
  readonly heavy: boolean;
}

const HEAVY: Demand = { share: 1, heavy: true };

export function demandOf(setup: Setup, settings: Partial<FlatSettings> = {}): Demand {
  const { players: seats = 0, speed = 1 } = settings;
  const cores = speed * workIn(setup) / 1e9;
  // With so many agents a kernel starts helpers, and waits for them.
  const heavy = cores > MOST_SHARED.cores || agentsIn(setup) >= FEWEST_TO_SHARE ||
    seats > MOST_SHARED.seats;
  return { share: cores + OVERHEAD_CORES, heavy };
}

/** Each setup that a stored arena goes through after its checkpoint. */
function setupsOf(first: Setup, { entries }: StoredArena): Setup[] {
  const setups = [first];
  for (const { command } of entries) {
    if (command.type !== "configure" || (command.params ?? command.source) === undefined) continue;
    const last = setups.at(-1)!;
    const { model, params } = afterChange({ ...last, model: modelOf(last) }, command);
    setups.push({ ...refOf(model), params, seed: last.seed });
  }
  return setups;
}

/** Includes the work of loading it, so a small arena with much to simulate again is heavy. */
export function demandOfStart(start: ArenaStart | RestorePlan): Demand {
  if ("scenario" in start) return demandOf(start.scenario, start.scenario.settings);
  const stored = "stored" in start ? start.stored : undefined;
  const bytes = "stored" in start ? start.stored.checkpoint : start.checkpoint;
  if (bytes.length > LARGEST_SMALL_BYTES) return HEAVY;
  try {
    const { setup, settings: { limits, speed }, tick } = decodeCheckpoint(bytes);
    const demand = demandOf(setup, { players: limits.players, speed });
    if (stored === undefined) return demand;
    if (stored.entries.length > QUICK_LOAD.commands) return HEAVY;
    const setups = setupsOf(setup, stored);
    const seconds = Math.max(...setups.map(workIn)) / 1e9 * (stored.tick - tick) / TICKS_PER_SECOND;
    const heavy = seconds > QUICK_LOAD.seconds || setups.some((each) => demandOf(each).heavy);
    return heavy ? HEAVY : demand;
  } catch {
    // The loop finds the same fault at once, and reports it.
    return { share: 0, heavy: false };
  }
}
