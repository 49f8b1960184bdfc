/** Makes the arena that a worker runs: a new one, or a stored one brought back. */
import { Arena } from "../../shared/arena/arena.ts";
import { decodeCheckpoint, isReproducible } from "../../shared/arena/checkpoint.ts";
import { inheritDoor } from "../../shared/arena/door.ts";
import { entryOf } from "../../shared/arena/history.ts";
import { carriedOver, Results } from "../../shared/arena/results.ts";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { Crew } from "../../shared/engine/kernel/crew.ts";
import type { Progress, Remains } from "../store/records.ts";
import type { ArenaOrder, Revival } from "./calls.ts";
import { Keeper } from "./keeper.ts";

/** The time for ticks after the last command. They can be run again live, so they are optional. */
const CATCH_UP_MS = 5000;
/**
 * Commands can be days past the last checkpoint if the disk was full. Beyond any usual gap, they get
 * this long to be reached, and are otherwise salvaged.
 */
const LONGEST_USUAL_GAP = 20 * 60 * TICKS_PER_SECOND;
const LONG_GAP_MS = 30_000;

export interface Opening {
  readonly arena: Arena;
  readonly keeper: Keeper;
  readonly progress: Progress;
  readonly salvaged: boolean;
}

/** Throws if a command does not do what it did the first time. */
function* simulateAgain(arena: Arena, { entries, tick }: Remains): Generator<void> {
  const usual = (entries.at(-1)?.tick ?? 0) - arena.tick <= LONGEST_USUAL_GAP;
  const limit = usual ? Infinity : performance.now() + LONG_GAP_MS;
  for (const entry of entries) {
    while (arena.tick < entry.tick && performance.now() < limit) yield arena.advance();
    const again = entryOf(arena, entry.command, arena.apply(entry.command), entry.number);
    if (again?.tick !== entry.tick || again.id !== entry.id) {
      throw new Error(`Command ${entry.number} does not do what it did at tick ${entry.tick}.`);
    }
    yield;
  }
  const end = performance.now() + CATCH_UP_MS;
  while (arena.tick < tick && performance.now() < end) yield arena.advance();
}

/** Puts every command into the world as it stands, whatever the rules would say now. */
function* salvage(arena: Arena, { entries, next }: Remains): Generator<void> {
  for (const entry of entries) {
    arena.skipTo(Math.max(arena.tick, entry.tick));
    yield arena.impose(entry);
  }
  arena.commands = next;
}

function prepare(arena: Arena, results: Results, order: ArenaOrder, used: boolean): Keeper {
  const { paused, maxBytes } = order;
  const keeper = new Keeper(arena, results, maxBytes);
  if (used) keeper.apply({ type: "disconnect" });
  if (paused !== undefined && paused !== arena.paused) keeper.apply({ type: "configure", paused });
  return keeper;
}

function* revive(revival: Revival, order: ArenaOrder, crew: Crew): Generator<void, Opening> {
  const { remains, fallback } = revival;
  const checkpoint = decodeCheckpoint(remains.checkpoint);
  const arena = Arena.restore(checkpoint, crew);
  const exact = !revival.salvage && isReproducible(checkpoint) &&
    remains.damaged.commands === 0;
  yield* exact ? simulateAgain(arena, remains) : salvage(arena, remains);
  const fresh = !exact || fallback;
  const moved = arena.tick !== checkpoint.tick || arena.commands !== checkpoint.commands;
  const results = new Results(arena, order.people!.players, Date.now);
  if (order.people!.door === null) results.addListedRounds();
  const keeper = prepare(arena, results, order, true);
  const progress = keeper.progress(fresh || moved ? keeper.save(fresh) : undefined);
  return { arena, keeper, progress, salvaged: !exact };
}

/** Yields often, since bringing an arena back may take many ticks. */
export function* openArena(order: ArenaOrder, crew: Crew): Generator<void, Opening> {
  const { start, people } = order;
  if ("remains" in start) return yield* revive(start, order, crew);
  const arena = "scenario" in start
    ? new Arena(start.scenario, order.limits, crew)
    : Arena.restore(decodeCheckpoint(start.checkpoint), crew);
  // Where nobody knows how the last world's door stood, it is closed.
  if ("scenario" in start && people) inheritDoor(arena, people.door ?? { doorClosed: true });
  const players = people?.players.map(carriedOver) ?? [];
  const results = new Results(arena, players, Date.now);
  results.adopt(players);
  const keeper = prepare(arena, results, order, "checkpoint" in start);
  // Nobody's browser knows a copy's link, so behind a closed door nobody could ever play in it.
  if ("checkpoint" in start && !people) {
    keeper.apply({ type: "configure", settings: { doorClosed: false } });
  }
  // A new arena's history begins at this checkpoint, so nothing before it is journalled.
  const progress = { ...keeper.progress(keeper.save(true)), entries: [] };
  return { arena, keeper, progress, salvaged: false };
}
