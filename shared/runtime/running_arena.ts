import type { Command } from "../arena/commands.ts";
import type { ResultsUpdate } from "../arena/results.ts";
import { InputError } from "../engine/errors.ts";
import type { Input } from "../protocol/input.ts";
import type { LessonView } from "../protocol/lesson.ts";
import type { Failure } from "../protocol/messages.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { ArenaHandle, Participant, Seated } from "./arena_handle.ts";
import { BallotBox } from "./ballot_box.ts";
import { type ArenaStart, type Call, isRead, type LoopPort, type Replies } from "./calls.ts";
import type { LessonCall, Started, TickResult } from "./calls.ts";
import type { Clock } from "./clock.ts";
import type { Ending } from "./close_reasons.ts";
import { InputBuffer } from "./input_buffer.ts";
import { toRows } from "./input_rows.ts";
import type { ArenaLabels, Journal } from "./journal.ts";
import { type PendingCall, PendingCalls } from "./pending_calls.ts";
import { PERIOD_MS } from "./schedule.ts";
import { SeatQueue } from "./seat_queue.ts";
import { Broadcaster } from "./stream/broadcaster.ts";
import type { SharedLoad } from "./stream/bundling.ts";
import { ArenaMirror } from "./stream/mirror.ts";
import type { Packet, TileSubscription } from "./stream/packet.ts";
import { unite, withoutKeys } from "./stream/subscriptions.ts";
import type { RuntimeMetrics, Transport } from "./transport.ts";

/** A tick that waited this long has another behind it, and the two can go out together. */
const LAG_MS = 1.5 * PERIOD_MS;
const MOST_TICKS_HELD = 6;
const GRACE_MS = 5000;
const NO_LESSONS = {
  type: "error",
  reason: "no_lesson",
  message: "Lessons need a server.",
} as const;

/** The arena ended before it could answer. */
export class ArenaClosed extends Error {
  override readonly name = "ArenaClosed";
}

/** Carries an arena's packets to readers whom other processes serve. */
export interface RelayPublisher {
  readonly players: number;
  readonly spectators: number;
  /** Whether any of them would miss it if the arena slept. */
  readonly watched: boolean;
  publish(packet: Packet): void;
}

/** What a host gives all its arenas and sessions. */
export interface RuntimeServices {
  readonly clock: Clock;
  readonly transport: Transport;
  readonly metrics?: RuntimeMetrics;
  /** Ticks in each message to spectators. By default it follows their number. */
  readonly bundle?: number;
  readonly load?: SharedLoad;
  /** How long an arena goes on with nobody watching, in milliseconds. @default 5000 */
  readonly graceMs?: number;
}

/** What keeps an arena's lesson, and outlasts its runs. */
export interface LessonListener {
  /** Never rejects. */
  answer(call: LessonCall): Promise<Replies["lesson"]>;
  /** Told of a tick that brings results. */
  observe(result: Pick<TickResult, "trial" | "batch">): void;
}

/** What keeps an arena's cup, and outlasts its runs. */
export interface CupListener {
  attach(arena: RunningArena): void;
  detach(arena: RunningArena): void;
  /** Shown each packet before the mirror takes it. Returns it with any news of the cup. */
  pass(arena: RunningArena, packet: Packet, results?: ResultsUpdate): Packet;
}

export interface RunningArenaOptions extends RuntimeServices {
  readonly journal: Journal;
  readonly lesson?: LessonListener;
  readonly cup?: CupListener;
  /** Whether it starts asleep, and not with its time of grace. @default false */
  readonly asleep?: boolean;
  /** Why the host has no room for what a command asks, if it has none. */
  vet?(command: Command): Failure | null;
  /** Called when it falls asleep or wakes, and when its parameters change. */
  onLoadChange?(): void;
  /** Called if its loop throws or hangs. Calls are then held until `stop`. */
  onFailure(message: string): void;
}

/**
 * One run of an arena, as seen from outside its tick loop: it passes calls in, and packets, replies
 * and journal batches out. A reset or a recovery makes another.
 */
export class RunningArena implements ArenaHandle {
  readonly mirror: ArenaMirror;
  readonly broadcaster: Broadcaster;
  readonly ballotBox: BallotBox = new BallotBox(() => this.mirror);
  readonly participants: Set<Participant> = new Set();
  readonly seats: Map<number, Seated> = new Map();
  relays: RelayPublisher | null = null;
  /** Its loop threw or hung. */
  failed = false;
  readonly #loop: LoopPort;
  readonly #options: RunningArenaOptions;
  readonly #pending = new PendingCalls((command) => this.submit(command));
  readonly #inputs: InputBuffer;
  readonly #queue: SeatQueue;
  readonly #stopListening: () => void;
  /** Calls that wait while it is being replaced. A successor takes over those that were `asked`. */
  #held: (PendingCall & { asked: boolean })[] | null = null;
  /** The tiles that its own readers look at, and those that the relays' do. */
  readonly #tiles: Record<"own" | "relayed", TileSubscription> = { own: [], relayed: [] };
  #ticksHeld = 0;
  /** Null while it sleeps. */
  #cancelGrace: (() => void) | null = null;
  #closed = false;

  constructor(
    public labels: ArenaLabels,
    loop: LoopPort,
    { standing, census }: Started,
    options: RunningArenaOptions,
  ) {
    this.#loop = loop;
    this.#options = options;
    this.#inputs = new InputBuffer(
      options.clock,
      (inputs) => loop.post({ type: "inputs", rows: toRows(inputs) }),
    );
    this.#queue = new SeatQueue(this, options.clock);
    this.mirror = new ArenaMirror(standing, census);
    this.broadcaster = new Broadcaster(this.mirror, options, (tiles) => this.watch("own", tiles));
    options.cup?.attach(this);
    loop.listener = {
      ticked: (result) => this.#receive(result),
      answered: (replies) => {
        this.#pending.receive(replies);
        this.#release();
      },
      failed: (message) => this.#fail(message),
    };
    this.#stopListening = options.journal.listen({
      durable: (commands) => {
        this.#pending.durable = commands;
        this.#release();
      },
      trouble: (message, stuck) => {
        loop.post({ type: "refuse", message });
        this.#pending.stuck = stuck ? message : null;
        this.#release();
      },
      refused: (message) => this.#fail(`Its changes could not be stored: ${message}`),
    });
    if (!options.asleep) this.#wake();
  }

  get id(): string {
    return this.labels.id;
  }

  /** A sleeping arena does not tick, but applies commands and answers reads. */
  get asleep(): boolean {
    return this.#cancelGrace === null;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Whether no call awaits its reply. */
  get settled(): boolean {
    return this.#pending.settled;
  }

  /** How many are connected, here and at relays. */
  get audience(): { players: number; spectators: number } {
    const { broadcaster: { players, spectators }, relays } = this;
    return {
      players: players.size + (relays?.players ?? 0),
      spectators: spectators.size + (relays?.spectators ?? 0),
    };
  }

  /** Says which tiles one part of the audience needs. */
  watch(readers: "own" | "relayed", subscription: TileSubscription): void {
    const tiles = this.#tiles;
    tiles[readers] = withoutKeys(subscription);
    this.#loop.post({ type: "watch", tiles: unite([subscription, tiles.own, tiles.relayed]) });
  }

  /** Tells everyone how the lesson stands. */
  showLesson(view: LessonView | null): void {
    if (!this.#closed) this.#loop.post({ type: "lesson", view });
  }

  audienceChanged(): void {
    if (this.#closed) return;
    if (!this.asleep) this.#wake();
    else if (this.#watched()) {
      this.#wake();
      this.#options.onLoadChange?.();
    }
  }

  steer(input: Input): void {
    if (!this.#closed) this.#inputs.add(input);
  }

  submit<C extends Call>(
    call: C,
    reply: (reply: Replies[C["type"]]) => void = () => {},
    abort?: () => void,
  ): void {
    const answer = reply as PendingCall["reply"];
    const [screened, onReply] = call.type === "join"
      ? this.#queue.screen(call, answer)
      : [call, answer];
    this.#send({ call: screened, reply: onReply as PendingCall["reply"], abort }, false);
  }

  /**
   * Like `submit`. Rejects with `ArenaClosed` if the arena ends first.
   *
   * @param labels Become the arena's if the call, a command, is accepted.
   */
  ask<C extends Call>(call: C, labels?: ArenaLabels): Promise<Replies[C["type"]]> {
    return new Promise((resolve, reject) => {
      const abort = () => reject(new ArenaClosed("The arena has closed."));
      this.#send({ call, labels, reply: resolve as PendingCall["reply"], abort }, true);
    });
  }

  /** Applies a host's command. Throws an `InputError` if the arena refuses it. */
  async command(command: Command, labels?: ArenaLabels): Promise<void> {
    // A player who has lost their seat may be in the queue, which knows them only by their key.
    const key = command.type === "expel" && !this.#queue.empty && !this.seats.has(command.player) &&
      (await this.ask({ type: "records" })).find(({ id }) => id === command.player)?.key;
    const outcome = await this.ask(command, labels);
    if (outcome?.type === "error") throw new InputError(outcome.message, outcome.reason);
    if (key) this.#queue.remove(key);
  }

  /** Keeps further calls back, until it stops. */
  hold(): void {
    this.#held ??= [];
  }

  /**
   * Has `begin` start a new world for the same people. Calls wait meanwhile, since whoever joined
   * now would be missing from it. Throws an `InputError` if the scenario's world cannot be made.
   */
  async handOver<T>(scenario: Scenario, begin: (start: ArenaStart) => Promise<T>): Promise<T> {
    if (this.failed) return await begin({ scenario });
    const successor = this.ask({ type: "successor", scenario });
    this.hold();
    try {
      const checkpoint = await successor;
      if ("reason" in checkpoint) throw new InputError(checkpoint.message, checkpoint.reason);
      return await begin({ checkpoint });
    } finally {
      const held = this.failed ? null : this.#held;
      if (held !== null) this.#held = null;
      for (const pending of held ?? []) this.#send(pending, pending.asked);
    }
  }

  /**
   * Ends this run, and resolves once its loop is gone.
   *
   * @param then The run that takes its place, or "save" to hand the journal a last checkpoint.
   */
  async stop(why: Ending, then?: RunningArena | "save"): Promise<void> {
    const held = this.#held ?? [];
    this.#held = null;
    this.#closed = true;
    this.#cancelGrace?.();
    this.#inputs.flush();
    this.#stopListening();
    this.#options.cup?.detach(this);
    if (then instanceof RunningArena) then.#queue.inherit(this.#queue);
    for (const participant of this.participants) participant.dismiss(why);
    this.#pending.abort();
    for (const pending of held) {
      if (pending.asked && then instanceof RunningArena) then.#send(pending, true);
      else pending.abort?.();
    }
    const batch = await this.#loop.stop(then === "save");
    if (batch !== undefined) this.#options.journal.append(batch);
  }

  #send(pending: PendingCall, asked: boolean): void {
    if (this.#closed) return pending.abort?.();
    const { call } = pending;
    if (call.type === "leaveQueue") {
      this.#queue.leave(call);
      return pending.reply(null);
    }
    if (call.type === "lesson") {
      return void (this.#options.lesson?.answer(call).then(pending.reply) ??
        pending.reply(NO_LESSONS));
    }
    if (this.#held !== null) return void this.#held.push({ ...pending, asked });
    const failure = isRead(call) ? null : this.#options.vet?.(call);
    if (failure) return pending.reply(failure);
    const ticket = this.#pending.issue(
      call.type === "pardon" ? this.#announcing(pending) : pending,
    );
    this.#loop.post({ type: "call", ticket, call });
  }

  /** A pardon that also tells the participants, if it is granted. */
  #announcing(pardon: PendingCall): PendingCall {
    return {
      ...pardon,
      reply: (failure) => {
        if (failure === null) this.participants.forEach((participant) => participant.pardon());
        pardon.reply(failure);
      },
    };
  }

  #watched(): boolean {
    return this.broadcaster.watched || !!this.relays?.watched;
  }

  /** Wakes it if need be, and starts its time of grace afresh. */
  #wake(): void {
    const { clock, graceMs = GRACE_MS } = this.#options;
    if (this.asleep) this.#loop.post({ type: "awake", on: true });
    this.#cancelGrace?.();
    this.#cancelGrace = clock.after(graceMs, () => {
      if (this.#watched()) return this.#wake();
      this.#cancelGrace = null;
      this.#loop.post({ type: "awake", on: false });
      this.#options.onLoadChange?.();
    });
  }

  #fail(message: string): void {
    if (this.#closed || this.failed) return;
    this.failed = true;
    this.hold();
    this.#pending.abort();
    this.#options.onFailure(message);
  }

  /** While ticks are held back, so are replies: the readers have yet to hear of their changes. */
  #release(): void {
    if (this.#ticksHeld === 0) this.#pending.release();
  }

  #receive({ packet, replies, batch, trial, timing, sentAt, nextTick }: TickResult): void {
    this.#inputs.nextTick = nextTick;
    const { journal, metrics, clock } = this.#options;
    const labels = this.#pending.labelsIn(replies);
    // Even once it is closed, since its last checkpoint comes after these commands.
    if (batch !== undefined && !this.failed) journal.append({ ...batch, labels });
    if (this.#closed) return;
    if (labels !== undefined) {
      this.labels = labels;
      for (const participant of this.participants) participant.relabel();
    }
    packet = this.#options.cup?.pass(this, packet, batch?.results) ?? packet;
    if (timing !== undefined) metrics?.tick(this.id, timing.busyMs, timing.onTime);
    const queue = this.#queue.review();
    if (queue) packet = { ...packet, queue };
    this.broadcaster.ingest(this.mirror.apply(packet, this.audience.spectators));
    this.relays?.publish(packet);
    if (packet.update?.arena) this.#options.onLoadChange?.();
    this.#pending.receive(replies);
    if (trial ?? batch?.results) this.#options.lesson?.observe({ trial, batch });
    const lagging = sentAt !== undefined && clock.date() - sentAt > LAG_MS;
    if (lagging && ++this.#ticksHeld < MOST_TICKS_HELD) return;
    this.#ticksHeld = 0;
    this.broadcaster.deliver(() => this.#pending.release());
  }
}
