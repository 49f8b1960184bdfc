import type { CommandOf, Waiting } from "../arena/commands.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { ArenaHandle } from "./arena_handle.ts";
import type { LeaveQueue, Replies } from "./calls.ts";
import type { Clock } from "./clock.ts";
import type { QueueState } from "./stream/packet.ts";

export const MAX_QUEUE = 100_000;
const REVIEW_MS = 1000;
/** While others wait, a player who is away keeps their seat this long: enough for a reload. */
const AWAY_MS = 20_000;
/** A place outlasts its connections by this long. */
const PLACE_KEPT_MS = 60_000;
/** A seat waits this long for the one who was called to it. */
const CALL_MS = 10_000;
/** The most of those playing who give way after one round. */
const ROTATED_SHARE = 0.5;
/** They do so this long before its results end, so that they have seen them. */
const ROTATION_TICKS = 4 * TICKS_PER_SECOND;

type Join = CommandOf<"join">;
type Answer = (outcome: Replies["join"]) => void;

/** One person's place. */
interface Entry {
  readonly ticket: number;
  /** The key that they return with, which a newcomer's seat gets too. */
  readonly key: string;
  /** The connections that wait in it, such as a browser's tabs. */
  readonly connections: Set<number>;
  /** When the last of them ended. */
  leftAt: number;
  calledAt: number | null;
}

/**
 * The queue for an arena's seats. It is no part of the arena: it acts only through joins and
 * `unseat` commands, which a replay needs no queue for. Whoever is away keeps their place for a
 * while, but is passed over, and nobody gives up a seat for them.
 */
export class SeatQueue {
  readonly #arena: Pick<ArenaHandle, "mirror" | "seats" | "submit">;
  readonly #clock: Clock;
  /** By ticket, in order. */
  readonly #entries = new Map<number, Entry>();
  readonly #byKey = new Map<string, Entry>();
  /** Those that have a connection. */
  readonly #present = new Set<Entry>();
  #awaySince = new Map<number, number>();
  #nextTicket = 1;
  /** Joins under way that may take a seat. */
  #joining = 0;
  /** The last round after which the seats rotated. */
  #rotated = 0;
  #reviewAt = 0;
  /** As it was at the last review. */
  #doorClosed = false;

  constructor(arena: Pick<ArenaHandle, "mirror" | "seats" | "submit">, clock: Clock) {
    this.#arena = arena;
    this.#clock = clock;
  }

  get empty(): boolean {
    return this.#entries.size === 0;
  }

  /** Takes over the places of the run before, whose connections have all ended. */
  inherit(last: SeatQueue): void {
    for (const entry of last.#entries.values()) {
      const leftAt = last.#present.has(entry) ? this.#clock.now() : entry.leftAt;
      this.#add({ ...entry, connections: new Set(), leftAt, calledAt: null });
    }
    this.#nextTicket = last.#nextTicket;
  }

  /** A join as the arena should get it, and what turns a full arena's refusal into a place. */
  screen(join: Join, answer: Answer): [Join, Answer] {
    if (!this.#arena.mirror.info.settings.queue) return [join, answer];
    const entry = this.#entryOf(join.returning);
    const turn = this.#present.size === 0 || (entry !== undefined && entry.calledAt !== null);
    const mayTake = turn && this.#free > this.#joining;
    this.#joining += +mayTake;
    // With one key, two connections that are called together get one seat between them.
    const screened = { ...join, key: entry?.key ?? join.key, ...!mayTake && { seatedOnly: true } };
    return [screened, (outcome) => {
      this.#joining -= +mayTake;
      if (outcome.type === "error" && outcome.reason === "players_full") {
        return answer(this.#enqueue(join) ?? outcome);
      }
      if (entry === undefined) return answer(outcome);
      this.remove(entry.key);
      answer(outcome.type === "admitted" ? { ...outcome, returned: true } : outcome);
    }];
  }

  /** Call when a connection that waited has ended. */
  leave({ waited, connection }: LeaveQueue): void {
    const entry = this.#entries.get(waited);
    if (!entry?.connections.delete(connection) || entry.connections.size > 0) return;
    this.#present.delete(entry);
    entry.leftAt = this.#clock.now();
    entry.calledAt = null;
  }

  /** Takes a person's place away. A connection that still waits there joins afresh. */
  remove(key: string): void {
    const entry = this.#byKey.get(key);
    if (entry === undefined) return;
    this.#entries.delete(entry.ticket);
    this.#byKey.delete(key);
    this.#present.delete(entry);
  }

  /** Call at each packet. Returns how the queue stands, if that is due. */
  review(): QueueState | undefined {
    const { info: { game, settings }, queue, tick } = this.#arena.mirror;
    if (!settings.queue) { for (const key of this.#byKey.keys()) this.remove(key); }
    if (game?.phase === "results" && game.round !== this.#rotated) {
      if (tick >= game.until! - ROTATION_TICKS) this.#rotate(game.round);
    }
    const now = this.#clock.now();
    if (now < this.#reviewAt || this.#entries.size + queue.tickets.length === 0) return undefined;
    this.#reviewAt = now + REVIEW_MS;
    this.#unseatAbsent(now);
    const tickets: number[] = [];
    let [free, called] = [this.#free, 0];
    for (const entry of this.#entries.values()) {
      if (this.#lapsed(entry, now)) {
        this.remove(entry.key);
        continue;
      }
      tickets.push(entry.ticket);
      if (free > 0 && this.#present.has(entry)) {
        free--;
        entry.calledAt ??= now;
        called = tickets.length;
      } else entry.calledAt = null;
    }
    // As the door closes, all ask again. So newcomers are told now, and no seat is freed for them.
    if (settings.doorClosed && !this.#doorClosed) called = tickets.length;
    this.#doorClosed = settings.doorClosed;
    return { tickets, called };
  }

  get #free(): number {
    const { players, arena } = this.#arena.mirror.roster;
    return arena.limits.players - players.size;
  }

  /** How many of those who wait have no seat to go to. */
  get #wanted(): number {
    return this.#present.size - Math.max(0, this.#free);
  }

  #lapsed(entry: Entry, now: number): boolean {
    return this.#present.has(entry)
      ? now - (entry.calledAt ?? now) > CALL_MS
      : now - entry.leftAt > PLACE_KEPT_MS;
  }

  /** A sleeping arena has no reviews, so a place may have lapsed unseen. */
  #entryOf(key = ""): Entry | undefined {
    const entry = this.#byKey.get(key);
    if (entry === undefined || !this.#lapsed(entry, this.#clock.now())) return entry;
    this.remove(key);
  }

  #add(entry: Entry): Entry {
    this.#entries.set(entry.ticket, entry);
    this.#byKey.set(entry.key, entry);
    return entry;
  }

  /** Null if the queue is full too. */
  #enqueue({ returning, key: fresh, connection }: Join): Waiting | null {
    const key = returning ?? fresh;
    const kept = this.#byKey.get(key);
    if (kept === undefined && this.#entries.size >= MAX_QUEUE) return null;
    const entry = kept ??
      this.#add({
        ticket: this.#nextTicket++,
        key,
        connections: new Set(),
        leftAt: 0,
        calledAt: null,
      });
    entry.connections.add(connection);
    entry.calledAt = null;
    this.#present.add(entry);
    const { ticket } = entry;
    const place = kept ? placeIn(this.#arena.mirror.queue, ticket) : this.#entries.size;
    return { type: "waiting", ticket, place: place || this.#countUpTo(ticket) };
  }

  /** The place of a ticket that no review has listed yet. */
  #countUpTo(ticket: number): number {
    return this.#entries.keys().reduce((count, other) => count + +(other <= ticket), 0);
  }

  #unseatAbsent(now: number): void {
    const since = new Map<number, number>();
    if (this.#wanted > 0) {
      for (const { id, online } of this.#arena.mirror.roster.players.values()) {
        if (!online) since.set(id, this.#awaySince.get(id) ?? now);
      }
    }
    this.#awaySince = since;
    this.#unseat([...since.keys()].filter((id) => now - since.get(id)! >= AWAY_MS));
  }

  /** Those who are away give way first, and then those who have sat the longest. */
  #rotate(round: number): void {
    this.#rotated = round;
    if (this.#wanted <= 0) return;
    const people = [...this.#arena.mirror.roster.players.values()].filter(({ bot }) => !bot);
    const playing = people.filter(({ online }) => online);
    const longest = playing.slice(0, Math.ceil(ROTATED_SHARE * playing.length));
    this.#unseat([...people.filter(({ online }) => !online), ...longest].map(({ id }) => id));
  }

  /** Frees as many of these players' seats as are wanted. */
  #unseat(candidates: readonly number[]): void {
    const players = candidates.slice(0, Math.max(0, this.#wanted));
    if (players.length === 0) return;
    this.#arena.submit({ type: "unseat", players }, (failure) => {
      if (failure === null) {
        for (const id of players) this.#arena.seats.get(id)?.dismiss("rotated");
      }
    });
  }
}

/** A ticket's place from 1, or 0 if it is not in the queue. */
export function placeIn({ tickets }: QueueState, ticket: number): number {
  let [low, high] = [0, tickets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tickets[middle] < ticket) low = middle + 1;
    else high = middle;
  }
  return tickets[low] === ticket ? low + 1 : 0;
}
