import type { Arena } from "../arena/arena.ts";
import { encodeCheckpoint } from "../arena/checkpoint.ts";
import type { Command } from "../arena/commands.ts";
import { entryOf } from "../arena/history.ts";
import { doorOf } from "../arena/join_policy.ts";
import type { ResultsTracker } from "../arena/results.ts";
import type { Input } from "../protocol/input.ts";
import type { Screen } from "../rules/name_review.ts";
import { refusalOf, type Reply } from "./calls.ts";
import type { Clock } from "./clock.ts";
import type { JournalBatch, JournalEntry, SavedCheckpoint } from "./journal.ts";

/** How often the tick reached is noted. The arenas of a thread do so together, in one commit. */
const MARK_MS = 1000;
const SHORTEST_SPACING_MS = 10_000;
/** A restart simulates again what came after the last checkpoint, so there is a longest too. */
const LONGEST_SPACING_MS = 120_000;
/** Making checkpoints takes at most this share of the time. */
const TIME_SHARE = 1 / 500;
/** One arena's checkpoints take at least this long to fill the disk cap, or to write a megabyte. */
const FILL_MS = 30 * 60_000;
const MEGABYTE = 1 << 20;
const MEGABYTE_MS = 1000;
/** Returns that are let through while nothing can be saved. Each waits in memory for the disk. */
const MOST_UNSAVED_RETURNS = 10_000;

/** How long after a checkpoint of this cost and size the next is due. */
export function spacingMs(costMs: number, bytes: number, maxBytes: number): number {
  const bySize = bytes * Math.max(FILL_MS / maxBytes, MEGABYTE_MS / MEGABYTE);
  return Math.min(LONGEST_SPACING_MS, Math.max(SHORTEST_SPACING_MS, costMs / TIME_SHARE, bySize));
}

/** Applies an arena's commands, and gathers what its journal must keep of it. */
export class CommandJournal {
  readonly results: ResultsTracker;
  /** How many commands there were once the latest request was accepted. */
  lastAccepted = 0;
  readonly #arena: Arena;
  readonly #clock: Clock;
  readonly #maxBytes: number;
  readonly #screen: Screen | undefined;
  #entries: JournalEntry[] = [];
  #saved: { tick: number; commands: number };
  /** What the door was made of when it was last handed over. Each is replaced at a change. */
  #door: readonly unknown[] = [];
  #checkpointAt: number;
  #markedTick: number;
  #markAt = 0;
  #refusal: string | null = null;
  #unsavedReturns = 0;

  /** @param screen Without one, no name is filtered. */
  constructor(
    arena: Arena,
    results: ResultsTracker,
    clock: Clock,
    maxBytes: number,
    screen?: Screen,
  ) {
    this.#screen = screen;
    this.results = results;
    this.#clock = clock;
    this.#arena = arena;
    this.#maxBytes = maxBytes;
    this.#saved = { tick: arena.tick, commands: arena.commands };
    this.#markedTick = arena.tick;
    this.#checkpointAt = this.#clock.now() + SHORTEST_SPACING_MS;
  }

  /** Refuses changes with this message, or with null no longer. */
  refuse(message: string | null): void {
    this.#refusal = message;
    if (message === null) this.#unsavedReturns = 0;
  }

  /** Takes a player's steering for the next tick, unless nothing can be saved. */
  offer(input: Input): void {
    if (this.#refusal === null) this.#arena.controls.offer(input);
  }

  /** Judges the names that an earlier release, or an earlier list, has let through. */
  screenNames(): void {
    for (const { id: player, chosen, namedByHost, review } of this.#arena.members.values()) {
      const flag = review === undefined && !namedByHost && chosen !== "" && this.#screen?.(chosen);
      if (flag) this.apply({ type: "review", player, review: flag });
    }
    this.results.hideNames(this.#screen);
  }

  /** Makes the next `take` give all that has happened. */
  markNow(): void {
    this.#markAt = 0;
  }

  /** Returns the reply, and how many commands must be durable before it is given. */
  apply(asked: Command): [reply: Reply, needs: number] {
    const arena = this.#arena;
    const command = this.results.complete(this.#judge(asked));
    if (this.#refusal !== null && !this.#harmless(command)) {
      return [refusalOf(command, "storage", this.#refusal), 0];
    }
    const number = arena.commands;
    const outcome = arena.apply(command);
    const entry = entryOf(arena, command, outcome, number);
    // A resend may overtake the commit of its first copy.
    if (entry === null) return [outcome, outcome?.type === "accepted" ? this.lastAccepted : 0];
    // The steering before a command is kept with it, or a replay could judge it otherwise.
    this.#entries.push({ ...entry, number: this.#logInputs(number) });
    this.results.applied(command, entry.id);
    if (outcome?.type === "accepted") this.lastAccepted = arena.commands;
    return [outcome, arena.commands];
  }

  /**
   * What there is to keep, if anything is due.
   *
   * @param resting The arena is about to stand still, so a checkpoint is due if it has changed.
   */
  take(resting: boolean): JournalBatch | undefined {
    const { tick, commands } = this.#arena;
    const now = this.#clock.now();
    const changed = tick !== this.#saved.tick || commands !== this.#saved.commands;
    if (changed && (resting || now >= this.#checkpointAt)) return this.batch(this.save(false));
    const marking = tick !== this.#markedTick && now >= this.#markAt;
    return marking || this.#entries.length > 0 || this.results.changed ? this.batch() : undefined;
  }

  /** All that has not been handed over. */
  batch(checkpoint?: SavedCheckpoint): JournalBatch {
    this.#logInputs(this.#arena.commands);
    const entries = this.#entries;
    this.#entries = [];
    this.#markedTick = this.#arena.tick;
    this.#markAt = (Math.floor(this.#clock.now() / MARK_MS) + 1) * MARK_MS;
    const parts = [this.#arena.settings, this.#arena.members.bans];
    const door = parts.some((part, i) => part !== this.#door[i]) ? doorOf(this.#arena) : undefined;
    this.#door = parts;
    return { tick: this.#markedTick, entries, checkpoint, results: this.results.take(), door };
  }

  save(fresh: boolean): SavedCheckpoint {
    const start = this.#clock.now();
    this.#logInputs(this.#arena.commands);
    const { tick, commands } = this.#arena;
    const bytes = encodeCheckpoint(this.#arena.checkpoint());
    this.results.refresh();
    const end = this.#clock.now();
    this.#saved = { tick, commands };
    this.#checkpointAt = end + spacingMs(end - start, bytes.length, this.#maxBytes);
    return { tick, commands, bytes, fresh };
  }

  /** Puts the filter's verdict into a command, so that no replay depends on the filter. */
  #judge(command: Command): Command {
    const chooses = command.type === "join" || (command.type === "rename" && !command.byHost);
    const review = chooses && command.name !== "" && this.#screen?.(command.name);
    return review ? { ...command, review } : command;
  }

  /** Journals the steering since the last entry under this number, and returns the next free one. */
  #logInputs(number: number): number {
    const arena = this.#arena;
    if (!arena.controls.logged) return number;
    this.#entries.push({ ...arena.controls.takeLog(), number });
    arena.commands++;
    return number + 1;
  }

  /** Whether nobody would miss a command that was never saved. */
  #harmless(command: Command): boolean {
    const { members } = this.#arena;
    if (command.type === "leave") return true;
    if (command.type === "join") {
      const seated = members.withKey(command.returning) !== undefined;
      return (seated || command.former !== undefined) &&
        this.#unsavedReturns++ < MOST_UNSAVED_RETURNS;
    }
    return "seq" in command && command.player !== null &&
      Boolean(members.get(command.player)?.earlierAnswer(command.seq));
  }
}
