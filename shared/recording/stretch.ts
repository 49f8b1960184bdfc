/** Which ticks of an arena's history a request to save may cover. */
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError } from "../engine/errors.ts";
import { readNumber } from "../engine/params.ts";
import { modelOf } from "../models/registry.ts";
import type { Setup } from "../models/setup.ts";
import type { ArenaMirror } from "../runtime/stream/mirror.ts";
import { clockTime } from "../text/duration.ts";
import type { KeptHistory, Stretch } from "./summary.ts";

/** A stretch is held to so many seconds of play, and of one core's work to simulate them again. */
const USUAL = { play: 600, work: 30 };
const LONGEST = { play: 3600, work: 120 };
/** What hashing, encoding and checking a frame add to each tick, for each agent. */
const RECORDING_NANOSECONDS = 400;

export type World = Omit<Setup, "seed">;

function ticksWithin({ play, work }: typeof USUAL, world: World): number {
  const model = modelOf(world);
  const { agents, nanoseconds } = model.load(world.params);
  const cores = (nanoseconds * model.info.stepsPerSecond +
    agents * RECORDING_NANOSECONDS * TICKS_PER_SECOND) / 1e9;
  return Math.floor(Math.min(play, work / cores)) * TICKS_PER_SECOND;
}

/** The most ticks of a world that one recording may hold. */
export function longestStretch(world: World): number {
  return ticksWithin(LONGEST, world);
}

/** What the API says of the ticks that an arena has kept. */
export function keptHistory(span: Stretch, { info, setup }: ArenaMirror): KeptHistory {
  const rounds = (info.game?.results ?? []).filter(({ to }) => to > span.from)
    .map(({ number, from, to }) => ({ number, from: Math.max(from, span.from), to }));
  return { ...span, longest: longestStretch(setup), rounds };
}

/** Reads a tick that must lie in a stretch. */
export function readTick(name: string, given: number, { from, to }: Stretch): number {
  return readNumber(name, given, { kind: "integer", min: from, max: to });
}

/** Fills in and checks what was asked for. Throws an `InputError`. */
export function chooseStretch(asked: Partial<Stretch>, kept: Stretch, world: World): Stretch {
  const to = readTick("to", asked.to ?? kept.to, kept);
  const usual = Math.max(kept.from, to - ticksWithin(USUAL, world));
  const from = readTick("from", asked.from ?? usual, { from: kept.from, to });
  const longest = longestStretch(world);
  if (to - from <= longest) return { from, to };
  throw new InputError(
    `Cannot save ${clockTime(to - from)} at once: a recording of this arena lasts at most ` +
      `${clockTime(longest)} (${longest} ticks). Save it in parts.`,
    "too_long",
  );
}
