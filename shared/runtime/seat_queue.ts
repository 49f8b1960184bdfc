import type { CommandOf, Waiting } from "../arena/commands.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { ArenaHandle } from "./arena_handle.ts";
import type { Replies } from "./calls.ts";
import type { Clock } from "./clock.ts";
import type { QueueState } from "./stream/packet.ts";

export const MAX_QUEUE = 100_000;
const REVIEW_MS = 1000;
/** While others wait, a player who is away keeps their seat this long: enough for a reload. */
const AWAY_MS = 20_000;
/** A seat waits this long for the one who was called to it. */
const CALL_MS = 10_000;
/** The most of those playing who give way after one round. */
const ROTATED_SHARE = 0.5;
/** They do so this long before its results end, so that they have seen them. */
const ROTATION_TICKS = 4 * TICKS_PER_SECOND;

type Join = CommandOf<"join">;
type Answer = (outcome: Replies["join"]) => void;

/**
 * The queue for an arena's seats. A place in it lasts as long as a connection, so it is no part of
 * the arena: it acts only through joins and `unseat` commands, which a replay needs no queue for.
 */
export class SeatQueue {
  readonly #arena: Pick<ArenaHandle, "mirror" | "seats" | "submit">;
  readonly #clock: Clock;
  /** The tickets in order, each with the time at which it was called, or null. */
  readonly #waiting = new Map<number, number | null>();
  #awaySince = new Map<number, number>();
  #nextTicket = 1;
  /** Joins under way that may take a seat. */
  #joining = 0;
  /** The last round after which the seats rotated. */
  #rotated = 0;
  #reviewAt = 0;

  constructor(arena: Pick<ArenaHandle, "mirror" | "seats" | "submit">, clock: Clock) {
    this.#arena = arena;
    this.#clock = clock;
  }

  /** A join as the arena should get it, and what turns a full arena's refusal into a place. */
  screen(join: Join, answer: Answer): [Join, Answer] {
    if (!this.#arena.mirror.info.settings.queue) return [join, answer];
    const { waited = 0 } = join;
    const turn = this.#waiting.size === 0 || typeof this.#waiting.get(waited) === "number";
    const mayTake = turn && this.#free > this.#joining;
    this.#joining += +mayTake;
    return [mayTake ? join : { ...join, seatedOnly: true }, (outcome) => {
      this.#joining -= +mayTake;
      const full = outcome.type === "error" && outcome.reason === "players_full";
      if (!full) this.leave(waited);
      answer(full && this.#enqueue(waited) || outcome);
    }];
  }

  leave(ticket: number): void {
    this.#waiting.delete(ticket);
  }

  /** Call at each packet. Returns how the queue stands, if that is due. */
  review(): QueueState | undefined {
    const { info: { game, settings }, queue, tick } = this.#arena.mirror;
    if (!settings.queue) this.#waiting.clear();
    if (game?.phase === "results" && game.round !== this.#rotated) {
      if (tick >= game.until! - ROTATION_TICKS) this.#rotate(game.round);
    }
    const now = this.#clock.now();
    if (now < this.#reviewAt || this.#waiting.size + queue.tickets.length === 0) return undefined;
    this.#reviewAt = now + REVIEW_MS;
    this.#unseatAbsent(now);
    const free = this.#free;
    let called = 0;
    for (const [ticket, calledAt] of this.#waiting) {
      if (called >= free) break;
      if (now - (calledAt ?? now) > CALL_MS) this.#waiting.delete(ticket);
      else {
        this.#waiting.set(ticket, calledAt ?? now);
        called++;
      }
    }
    return { tickets: [...this.#waiting.keys()], called };
  }

  get #free(): number {
    const { players, arena } = this.#arena.mirror.roster;
    return arena.limits.players - players.size;
  }

  /** How many of those who wait have no seat to go to. */
  get #wanted(): number {
    return this.#waiting.size - Math.max(0, this.#free);
  }

  /** Null if the queue is full too. */
  #enqueue(waited: number): Waiting | null {
    const kept = this.#waiting.has(waited);
    if (!kept && this.#waiting.size >= MAX_QUEUE) return null;
    const ticket = kept ? waited : this.#nextTicket++;
    this.#waiting.set(ticket, null);
    return { type: "waiting", ticket, ...!kept && { place: this.#waiting.size } };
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
