import type { Command } from "../../shared/arena/commands.ts";
import type { Demand, Packet } from "../../shared/arena/packet.ts";
import type { Failure } from "../../shared/protocol/messages.ts";
import { Fanout } from "../net/fanout.ts";
import type { Seated } from "../net/seating.ts";
import type { ArenaCard, StoredArena } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Telemetry } from "../telemetry.ts";
import { type Beat, type Call, isRead, type Replies, type Started } from "./calls.ts";
import { unite, withoutKeys } from "./demands.ts";
import { settle } from "./draining.ts";
import { PERIOD_MS } from "./schedule.ts";
import type { ArenaThread } from "./thread.ts";
import { type Ticket, Tickets } from "./tickets.ts";

/** A beat that waited this long has another behind it, and the two can go out together. */
const LAG_MS = 1.5 * PERIOD_MS;
const MOST_BEATS_HELD = 6;

/** The arena ended before it could answer. */
export class ArenaClosed extends Error {
  override readonly name = "ArenaClosed";
}

/** Why a run ends: for good, for a new world from the host, or to go on after a stop or a fault. */
export type Ending = "closed" | "reset" | "restarting";

/** Someone connected to an arena. */
export interface Guest {
  /** Ends the connection, because the arena ends or starts again. */
  dismiss(why: Ending): void;
  /** Called when the arena's card may have changed. */
  relabel(): void;
  /** Called when the host has lifted a ban. */
  pardon(): void;
}

/** Carries an arena's packets to an audience that other processes serve. */
export interface Outflow {
  /** Whether any of them would miss it if the arena slept. */
  readonly watched: boolean;
  publish(packet: Packet): void;
}

/** The latest time that an arena threw or hung. */
export interface ArenaFailure {
  readonly message: string;
  /** As `Date.now` gives it. */
  readonly at: number;
  /** How many times it has failed in quick succession. */
  readonly count: number;
  /** Whether it was paused for that. */
  readonly paused: boolean;
}

/** What outlasts an arena's worker. */
export interface ArenaRecord extends StoredArena {
  card: ArenaCard;
  readonly failure: ArenaFailure | null;
}

export interface LiveOptions {
  readonly telemetry: Telemetry;
  readonly store: Store;
  /** Ticks in each message to spectators. By default it follows their number. */
  readonly bundle?: number;
  /** How long it goes on with nobody watching. */
  readonly graceMs: number;
  /** Why the server has no room for what a command asks, if it has none. */
  vet(command: Command): Failure | null;
  /** Called when it falls asleep or wakes. */
  onTurn(): void;
  /** Called if the worker throws or hangs. Calls are then held until `stop`. */
  onCrash(message: string): void;
}

/** The server's end of one run of an arena. A reset or a recovery makes another. */
export class LiveArena {
  readonly fanout: Fanout;
  readonly guests: Set<Guest> = new Set();
  /** The guest who speaks for each connected player. */
  readonly seats: Map<number, Seated> = new Map();
  outflow: Outflow | null = null;
  /** Its worker threw or hung, and another run is on its way. */
  failed = false;
  /** As last set. */
  threads = 1;
  readonly #record: ArenaRecord;
  readonly #key: number;
  readonly #thread: ArenaThread;
  readonly #options: LiveOptions;
  readonly #tickets = new Tickets((command) => this.submit(command));
  /** Calls that wait while it is being replaced. An heir takes over those that were `asked`. */
  #held: (Ticket & { asked: boolean })[] | null = null;
  /** The tiles that its own readers look at, and those that the outflow's do. */
  readonly #demands: { near: Demand; afar: Demand } = { near: [], afar: [] };
  #beatsHeld = 0;
  /** Runs while it is awake. */
  #graceTimer: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(record: ArenaRecord, thread: ArenaThread, started: Started, options: LiveOptions) {
    const { telemetry, store, bundle } = options;
    this.#record = record;
    this.#key = record.key;
    this.#thread = thread;
    this.#options = options;
    this.fanout = new Fanout(started.standing, started.census, {
      traffic: telemetry.traffic,
      bundle,
      watch: (demand) => this.#watch("near", demand),
    });
    thread.listener = {
      beat: (beat) => this.#receive(beat),
      failed: (message) => this.#fail(message),
    };
    store.followers.set(this.#key, {
      durable: (commands) => {
        this.#tickets.durable = commands;
        this.#release();
      },
      trouble: (message, stuck) => {
        thread.post({ type: "refuse", message });
        this.#tickets.stuck = stuck ? message : null;
        this.#release();
      },
      refused: (message) => this.#fail(`Its changes could not be stored: ${message}`),
    });
    store.followers.get(this.#key)!.trouble(store.trouble, store.stuck);
    this.#wake();
  }

  get id(): string {
    return this.#record.card.id;
  }

  get card(): ArenaCard {
    return this.#record.card;
  }

  get failure(): ArenaFailure | null {
    return this.#record.failure;
  }

  /** A sleeping arena does not tick, but applies commands and answers reads. */
  get asleep(): boolean {
    return this.#graceTimer === undefined;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Says what the audience behind the outflow needs. */
  watchAfar(demand: Demand): void {
    this.#watch("afar", demand);
  }

  /** To be called after a guest has arrived, left, joined or toggled their stream. */
  stir(): void {
    if (this.#closed) return;
    if (!this.asleep) this.#wake();
    else if (this.#watched()) {
      this.#wake();
      this.#options.onTurn();
    }
  }

  /**
   * Sends a call to the arena. `reply` runs after the audience has been told what the call changed,
   * and never if the arena ends first. Commands are answered in order, once they are durable.
   */
  submit<C extends Call>(
    call: C,
    reply: (reply: Replies[C["type"]]) => void = () => {},
    abort?: () => void,
  ): void {
    this.#send({ call, reply: reply as Ticket["reply"], abort }, false);
  }

  /**
   * Like `submit`. Rejects with `ArenaClosed` if the arena ends first.
   *
   * @param card Becomes the arena's card if the call, a command, is accepted.
   */
  ask<C extends Call>(call: C, card?: ArenaCard): Promise<Replies[C["type"]]> {
    return new Promise((resolve, reject) => {
      const abort = () => reject(new ArenaClosed("The arena has closed."));
      this.#send({ call, card, reply: resolve as Ticket["reply"], abort }, true);
    });
  }

  /** Sets how many threads the arena's kernel may use. */
  setThreads(count: number): void {
    this.threads = count;
    this.#thread.post({ type: "threads", count });
  }

  /** Keeps further calls back, until `resume` or `stop`. */
  hold(): void {
    this.#held ??= [];
  }

  /** Keeps further calls back, and gives those under way a moment to be answered. */
  async drain(): Promise<void> {
    this.hold();
    await settle(() => this.#tickets.settled);
  }

  resume(): void {
    if (this.failed) return;
    const held = this.#held ?? [];
    this.#held = null;
    for (const ticket of held) this.#send(ticket, ticket.asked);
  }

  /**
   * Ends this run, and resolves once its worker is gone.
   *
   * @param then The run that takes its place, or "save" to hand the store a last checkpoint.
   */
  async stop(why: Ending, then?: LiveArena | "save"): Promise<void> {
    const { store } = this.#options;
    const held = this.#held ?? [];
    this.#held = null;
    this.#closed = true;
    clearTimeout(this.#graceTimer);
    if (!(then instanceof LiveArena && then.#key === this.#key)) store.followers.delete(this.#key);
    for (const guest of this.guests) guest.dismiss(why);
    this.#tickets.abort();
    for (const ticket of held) {
      if (ticket.asked && then instanceof LiveArena) then.#send(ticket, true);
      else ticket.abort?.();
    }
    const progress = await this.#thread.stop(then === "save");
    if (progress !== undefined) store.append(this.#key, progress);
  }

  #send(ticket: Ticket, asked: boolean): void {
    if (this.#closed) return ticket.abort?.();
    if (this.#held !== null) return void this.#held.push({ ...ticket, asked });
    const { call } = ticket;
    const failure = isRead(call) ? null : this.#options.vet(call);
    if (failure !== null) return ticket.reply(failure);
    const issued = this.#tickets.issue(call.type === "pardon" ? this.#announcing(ticket) : ticket);
    this.#thread.post({ type: "call", ticket: issued, call });
  }

  /** The ticket of a pardon, which also tells the guests if it is granted. */
  #announcing(ticket: Ticket): Ticket {
    return {
      ...ticket,
      reply: (failure) => {
        for (const guest of failure === null ? this.guests : []) guest.pardon();
        ticket.reply(failure);
      },
    };
  }

  #watch(side: "near" | "afar", demand: Demand): void {
    const demands = this.#demands;
    demands[side] = withoutKeys(demand);
    this.#thread.post({ type: "watch", demand: unite([demand, demands.near, demands.afar]) });
  }

  #watched(): boolean {
    return this.fanout.watched || !!this.outflow?.watched;
  }

  /** Wakes it if need be, and starts its grace afresh. */
  #wake(): void {
    if (this.asleep) this.#thread.post({ type: "awake", on: true });
    clearTimeout(this.#graceTimer);
    this.#graceTimer = setTimeout(() => {
      if (this.#watched()) return this.#wake();
      this.#graceTimer = undefined;
      this.#thread.post({ type: "awake", on: false });
      this.#options.onTurn();
    }, this.#options.graceMs);
  }

  #fail(message: string): void {
    if (this.#closed || this.failed) return;
    this.failed = true;
    this.hold();
    this.#tickets.abort();
    this.#options.onCrash(message);
  }

  /** While beats are held back, so are replies: the audience has yet to hear of their changes. */
  #release(): void {
    if (this.#beatsHeld === 0) this.#tickets.release();
  }

  #receive({ packet, replies, progress, timing, sentAt }: Beat): void {
    const { store, telemetry } = this.#options;
    const card = this.#tickets.cardIn(replies);
    // Even once it is closed, since its last checkpoint comes after these commands.
    if (progress !== undefined && !this.failed) store.append(this.#key, { ...progress, card });
    if (this.#closed) return;
    if (card !== undefined) {
      this.#record.card = card;
      for (const guest of this.guests) guest.relabel();
    }
    if (timing !== undefined) telemetry.beat(this.id, timing.busyMs, timing.onTime);
    this.fanout.ingest(packet);
    this.outflow?.publish(packet);
    this.#tickets.receive(replies);
    const lagging = sentAt !== undefined && Date.now() - sentAt > LAG_MS;
    if (lagging && ++this.#beatsHeld < MOST_BEATS_HELD) return;
    this.#beatsHeld = 0;
    this.fanout.deliver(() => this.#tickets.release());
  }
}
