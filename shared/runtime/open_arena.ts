/** Makes the arena that a tick loop runs: a new one, a stored one or a suspended one. */
import { Arena } from "../arena/arena.ts";
import { type Checkpoint, decodeCheckpoint, isReproducible } from "../arena/checkpoint.ts";
import { entryOf } from "../arena/history.ts";
import { inheritDoor } from "../arena/join_policy.ts";
import { carriedOver, ResultsTracker } from "../arena/results.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { ModelLibrary } from "../engine/model.ts";
import type { ThreadPool } from "../engine/thread_pool.ts";
import type { Screen } from "../rules/name_review.ts";
import type { LoopOptions, RestorePlan, SuspendedLoop } from "./calls.ts";
import type { Clock } from "./clock.ts";
import { CommandJournal } from "./command_journal.ts";
import type { JournalBatch, StoredArena } from "./journal.ts";

/** The time for ticks after the last command. They can be run again live, so they are optional. */
const CATCH_UP_MS = 5000;
/**
 * Commands can be days past the last checkpoint if the disk was full. Beyond any usual gap, they get
 * this long to be reached, and are otherwise salvaged.
 */
const LONGEST_USUAL_GAP = 20 * 60 * TICKS_PER_SECOND;
const LONG_GAP_MS = 30_000;

export interface OpeningServices {
  readonly clock: Clock;
  readonly models: ModelLibrary;
  readonly pool?: ThreadPool;
  /** Without one, no name is filtered. */
  readonly screen?: Screen;
}

export interface OpenedArena {
  readonly arena: Arena;
  readonly journal: CommandJournal;
  readonly batch: JournalBatch;
  readonly salvaged: boolean;
}

/** Throws if a command does not do what it did the first time. */
function* simulateAgain(
  arena: Arena,
  { entries, tick }: StoredArena,
  clock: Clock,
): Generator<void> {
  const usual = (entries.at(-1)?.tick ?? 0) - arena.tick <= LONGEST_USUAL_GAP;
  const limit = usual ? Infinity : clock.now() + LONG_GAP_MS;
  for (const entry of entries) {
    while (arena.tick < entry.tick && clock.now() < limit) yield arena.advance();
    const again = entryOf(arena, entry.command, arena.apply(entry.command), entry.number);
    if (again?.tick !== entry.tick || again.id !== entry.id) {
      throw new Error(`Command ${entry.number} does not do what it did at tick ${entry.tick}.`);
    }
    yield;
  }
  const end = clock.now() + CATCH_UP_MS;
  while (arena.tick < tick && clock.now() < end) yield arena.advance();
}

/** Puts every command into the world as it stands, whatever the rules would say now. */
function* salvage(arena: Arena, { entries, next }: StoredArena): Generator<void> {
  for (const entry of entries) {
    arena.skipTo(Math.max(arena.tick, entry.tick));
    yield arena.impose(entry);
  }
  arena.commands = next;
}

function restore(checkpoint: Checkpoint, { models, pool }: OpeningServices): Arena {
  return Arena.restore(models.find(checkpoint.setup), checkpoint, pool);
}

function prepare(
  arena: Arena,
  results: ResultsTracker,
  options: LoopOptions,
  { clock, screen }: OpeningServices,
  used: boolean,
): CommandJournal {
  const { paused, maxBytes } = options;
  const journal = new CommandJournal(arena, results, clock, maxBytes, screen);
  journal.screenNames();
  if (used) journal.apply({ type: "disconnect" });
  if (paused !== undefined && paused !== arena.paused) journal.apply({ type: "configure", paused });
  return journal;
}

function* revive(
  plan: RestorePlan,
  options: LoopOptions,
  host: OpeningServices,
): Generator<void, OpenedArena> {
  const { stored, fallback } = plan;
  const checkpoint = decodeCheckpoint(stored.checkpoint);
  const arena = restore(checkpoint, host);
  const exact = !plan.salvage && isReproducible(checkpoint, arena.model) &&
    stored.damaged.commands === 0;
  yield* exact ? simulateAgain(arena, stored, host.clock) : salvage(arena, stored);
  const fresh = !exact || fallback;
  const moved = arena.tick !== checkpoint.tick || arena.commands !== checkpoint.commands;
  const results = new ResultsTracker(arena, options.people!.players, () => host.clock.date());
  if (options.people!.door === null) results.addListedRounds();
  const journal = prepare(arena, results, options, host, true);
  const batch = journal.batch(fresh || moved ? journal.save(fresh) : undefined);
  return { arena, journal, batch, salvaged: !exact };
}

/** Its players are still connected, and its history goes on, so nothing is journalled. */
function resume(
  { checkpoint, players, memory }: SuspendedLoop,
  { maxBytes }: LoopOptions,
  host: OpeningServices,
): OpenedArena {
  const arena = restore(decodeCheckpoint(checkpoint), host);
  const results = new ResultsTracker(arena, players, () => host.clock.date());
  for (const [player, at] of memory.leftAt) results.leftAt.set(player, at);
  const journal = new CommandJournal(arena, results, host.clock, maxBytes, host.screen);
  journal.lastAccepted = memory.lastAccepted;
  return { arena, journal, batch: { tick: arena.tick, entries: [] }, salvaged: false };
}

/** Yields often, since bringing an arena back may take many ticks. */
export function* openArena(
  options: LoopOptions,
  host: OpeningServices,
): Generator<void, OpenedArena> {
  const { start, people } = options;
  if ("stored" in start) return yield* revive(start, options, host);
  if ("suspended" in start) return resume(start.suspended, options, host);
  const arena = "scenario" in start
    ? new Arena(host.models.find(start.scenario), start.scenario, options.limits, host.pool)
    : restore(decodeCheckpoint(start.checkpoint), host);
  // Where nobody knows how the last world's door stood, it is closed.
  if ("scenario" in start && people) inheritDoor(arena, people.door ?? { doorClosed: true });
  const players = people?.players.map(carriedOver) ?? [];
  const results = new ResultsTracker(arena, players, () => host.clock.date());
  results.adopt(players);
  const journal = prepare(arena, results, options, host, "checkpoint" in start);
  // Nobody's browser knows a copy's link, so behind a closed door nobody could ever play in it.
  if ("checkpoint" in start && !people) {
    journal.apply({ type: "configure", settings: { doorClosed: false } });
  }
  // A new arena's history begins at this checkpoint, so nothing before it is journalled.
  const batch = { ...journal.batch(journal.save(true)), entries: [] };
  return { arena, journal, batch, salvaged: false };
}
