import { CupPlaces } from "../../../shared/cup/places.ts";
import type { Input } from "../../../shared/protocol/input.ts";
import type { ArenaHandle, Participant, Seated } from "../../../shared/runtime/arena_handle.ts";
import { BallotBox } from "../../../shared/runtime/ballot_box.ts";
import { type Call, refusalOf, type Replies } from "../../../shared/runtime/calls.ts";
import type { Ending } from "../../../shared/runtime/close_reasons.ts";
import { InputBuffer } from "../../../shared/runtime/input_buffer.ts";
import type { ArenaLabels } from "../../../shared/runtime/journal.ts";
import { RateLimit } from "../../../shared/runtime/rate_limit.ts";
import { Broadcaster } from "../../../shared/runtime/stream/broadcaster.ts";
import { ArenaMirror } from "../../../shared/runtime/stream/mirror.ts";
import { SYSTEM_CLOCK } from "../../clock.ts";
import { runtimeServices } from "../../socket/runtime.ts";
import type { Telemetry } from "../../telemetry.ts";
import { type Bus, unreachable } from "../bus/bus.ts";
import {
  type OriginMessage,
  packetOf,
  packetSubject,
  type RelayedPacket,
  type RelayMessage,
} from "../bus/messages.ts";
import { SubscriptionPacer } from "../bus/pacer.ts";
import { Batcher } from "./batcher.ts";
import { OriginLink } from "./origin_link.ts";
import type { Peer } from "./peers.ts";

/** In heartbeats: how long spectators wait for a broken link, and an empty arena is kept. */
const BROKEN_HEARTBEATS = 8;
const EMPTY_HEARTBEATS = 4;
/** Packets that arrive in a burst go out together, up to this many. */
const MOST_PACKETS_HELD = 6;
/** What one relay's clients may ask of an arena without a seat, inspections above all. */
const ONLOOKERS_CALLS_PER_SECOND = 360;

export interface RemoteArenaServices {
  readonly bus: Bus;
  readonly telemetry: Telemetry;
  readonly bundle?: number;
  onGap(): void;
  onLag(seconds: number): void;
}

interface OpenCall {
  reply(reply: never): void;
  abort?(): void;
}

/** An arena of another server, as this process's sessions see it. */
export class RemoteArena implements ArenaHandle {
  /** These three are there once `ready` has resolved. */
  labels!: ArenaLabels;
  mirror!: ArenaMirror;
  broadcaster!: Broadcaster;
  readonly ballotBox: BallotBox = new BallotBox(() => this.mirror);
  readonly participants: Set<Participant> = new Set();
  readonly seats: Map<number, Seated> = new Map();
  /** Null between a loss and the next try. */
  link: OriginLink | null = null;
  ended = false;
  readonly #services: RemoteArenaServices;
  readonly #tickets = new Map<number, OpenCall>();
  readonly #pacer = new SubscriptionPacer((subscription) =>
    this.#send({ type: "demand", demand: subscription })
  );
  readonly #batcher = new Batcher((batch) => this.#send(batch));
  readonly #inputs = new InputBuffer(SYSTEM_CLOCK, (inputs) => this.#batcher.steer(inputs));
  readonly #onlookers = new RateLimit(ONLOOKERS_CALLS_PER_SECOND, ONLOOKERS_CALLS_PER_SECOND);
  readonly #unsubscribe: () => void;
  readonly #waiting: PromiseWithResolvers<void>[] = [];
  /** Answers that wait until the players have been sent the packets before them. */
  readonly #due: (() => void)[] = [];
  /** When each packet that has yet to go out was published. */
  readonly #held: number[] = [];
  #planned = false;
  #nextTicket = 0;
  #watching = false;
  #triedAtOnce = false;
  #brokenFor = 0;
  #emptyFor = 0;
  #draining = false;

  constructor(readonly id: string, readonly peer: Peer, services: RemoteArenaServices) {
    this.#services = services;
    const subject = packetSubject(peer.node, id);
    this.#unsubscribe = services.bus.listen<RelayedPacket>(
      subject,
      (packet) => this.link?.receivePacket(packet),
    );
    this.#dial();
  }

  /** Whether no call awaits its answer. */
  get settled(): boolean {
    return this.#tickets.size === 0;
  }

  /** Resolves once it is in step with the arena. Rejects with a 503 if it ends first. */
  ready(): Promise<void> {
    this.#emptyFor = 0;
    if (this.link?.open) return Promise.resolve();
    const waiter = Promise.withResolvers<void>();
    this.#waiting.push(waiter);
    return waiter.promise;
  }

  steer(input: Input): void {
    this.#inputs.add(input);
  }

  submit<C extends Call>(
    call: C,
    reply: (reply: Replies[C["type"]]) => void = () => {},
    abort?: () => void,
  ): void {
    const onlooker = call.type === "inspect" || ("seq" in call && call.player === null);
    if (onlooker && !(this.link?.open && this.#onlookers.allow(performance.now()))) {
      const refusal = call.type === "inspect" ? null : refusalOf(call, "busy", "Try again soon.");
      return reply(refusal as Replies[C["type"]]);
    }
    if (!this.link?.open || this.#draining) return abort?.();
    this.#tickets.set(this.#nextTicket, { abort, reply });
    this.#batcher.call([this.#nextTicket++, call]);
  }

  /** Only the first watcher is news. The others are counted at the next heartbeat. */
  audienceChanged(): void {
    if (!this.#watching && this.broadcaster.watched) this.#report();
  }

  /** Call at each heartbeat. */
  visit(): void {
    this.#triedAtOnce = false;
    this.#emptyFor = this.participants.size + this.#waiting.length > 0 ? 0 : this.#emptyFor + 1;
    this.#brokenFor = this.link?.open ? 0 : this.#brokenFor + 1;
    if (this.#emptyFor > EMPTY_HEARTBEATS || this.#brokenFor > BROKEN_HEARTBEATS) {
      return this.end("restarting");
    }
    // A standing may be large and slow to come, so a try is not given up at the next heartbeat.
    if (this.link === null || (!this.link.open && this.#brokenFor % 3 === 0)) return this.#dial();
    this.#report();
    this.link.visit();
  }

  /**
   * Gives the link up. Players are sent away, since only their own pages know which requests to
   * send again. Spectators stay, and start afresh from the next link's standing.
   */
  break(): void {
    if (this.link?.open) this.#services.onGap();
    this.#hangUp();
    for (const seat of [...this.seats.values()]) seat.dismiss("restarting");
    if (this.#triedAtOnce) return;
    this.#triedAtOnce = true;
    this.#dial();
  }

  /** From now on no call goes out. Their senders repeat them wherever they connect next. */
  drain(): void {
    this.#draining = true;
  }

  end(why: Ending): void {
    if (this.ended) return;
    this.ended = true;
    this.#deliver();
    for (const client of this.participants) client.dismiss(why);
    this.#hangUp();
    this.#unsubscribe();
    for (const waiter of this.#waiting.splice(0)) waiter.reject(unreachable());
  }

  #dial(): void {
    if (!this.#services.bus.connected || !this.peer.live) return;
    this.link = new OriginLink(this.#services.bus, this.peer.node, this.id, {
      message: (message) => this.#receive(message),
      packet: (packet) => this.#ingest(packet),
      broken: () => this.break(),
    });
  }

  #hangUp(): void {
    this.#deliver();
    this.#batcher.flush();
    this.link?.send({ type: "close" });
    this.link = null;
    const tickets = [...this.#tickets.values()];
    this.#tickets.clear();
    for (const { abort } of tickets) abort?.();
  }

  #send(message: RelayMessage): void {
    if (this.link?.open) this.link.send(message);
  }

  #report(): void {
    if (!this.link?.open) return;
    const watching = this.#watching = this.broadcaster.watched;
    this.link.send({
      type: "heartbeat",
      spectators: this.broadcaster.spectators.size,
      watching,
      votes: this.ballotBox.totals,
    });
  }

  #receive(message: OriginMessage): void {
    switch (message.type) {
      case "opened":
        return this.#open(message);
      case "card":
        return this.#relabel(message.card);
      case "cupTable":
        return void (this.mirror.cupPlaces = new CupPlaces(message.table));
      case "pardon":
        return this.#plan(() => this.participants.forEach((client) => client.pardon()));
      case "replies":
        return this.#plan(() => {
          for (const [ticket, ...reply] of message.replies) {
            const call = this.#tickets.get(ticket);
            this.#tickets.delete(ticket);
            if (reply.length > 0) call?.reply(reply[0] as never);
            else call?.abort?.();
          }
        });
      case "dismiss":
        return this.#plan(() => this.seats.get(message.player)?.dismiss(message.why));
      case "end":
        return this.end(message.why === "lost" ? "restarting" : message.why);
    }
  }

  #open({ card: labels, standing, census }: Extract<OriginMessage, { type: "opened" }>): void {
    const { telemetry, bundle } = this.#services;
    const counts = Uint32Array.from(census);
    const mirror = this.mirror ??= new ArenaMirror(standing, counts);
    const watch = this.#pacer.want.bind(this.#pacer);
    this.broadcaster ??= new Broadcaster(mirror, runtimeServices(telemetry, bundle), watch);
    if (standing.arena.epoch !== mirror.info.epoch) return this.end("restarting");
    mirror.restart(standing, counts);
    this.broadcaster.restart();
    this.#relabel(labels);
    this.#report();
    for (const waiter of this.#waiting.splice(0)) waiter.resolve();
  }

  #relabel(labels: ArenaLabels): void {
    this.labels = labels;
    for (const client of this.participants) client.relabel();
  }

  #ingest(packet: RelayedPacket): void {
    this.broadcaster.ingest(this.mirror.apply(packetOf(packet), packet.spectators));
    if (this.#held.push(packet.at) >= MOST_PACKETS_HELD) this.#deliver();
    else this.#plan();
  }

  #plan(answer?: () => void): void {
    if (answer) this.#due.push(answer);
    if (this.#planned) return;
    this.#planned = true;
    queueMicrotask(() => {
      this.#planned = false;
      this.#deliver();
    });
  }

  #deliver(): void {
    const answer = () => this.#due.splice(0).forEach((answer) => answer());
    if (this.#held.length === 0) return answer();
    const held = this.#held.splice(0);
    this.broadcaster.deliver(answer);
    for (const at of held) this.#services.onLag(Math.max(0, Date.now() - at) / 1000);
  }
}
