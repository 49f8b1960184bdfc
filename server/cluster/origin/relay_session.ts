import type { CommandOf } from "../../../shared/arena/commands.ts";
import type { Participant } from "../../../shared/runtime/arena_handle.ts";
import { newConnection, type Seated, takeSeat } from "../../../shared/runtime/arena_handle.ts";
import type { Call, LeaveQueue, Replies, Reply } from "../../../shared/runtime/calls.ts";
import type { CloseReason, Ending } from "../../../shared/runtime/close_reasons.ts";
import { fromRows } from "../../../shared/runtime/input_rows.ts";
import type { ArenaLabels } from "../../../shared/runtime/journal.ts";
import type { RunningArena } from "../../../shared/runtime/running_arena.ts";
import type { TileSubscription } from "../../../shared/runtime/stream/packet.ts";
import {
  type ForwardedReply,
  type OriginMessage,
  type RelayMessage,
  type Sequenced,
  SILENT_HEARTBEATS,
} from "../bus/messages.ts";
import type { NatsPublisher, RelayAudience } from "./nats_publisher.ts";

/** A player at a relay. */
interface RemoteSeat extends Seated {
  /** The relay's number for their connection, and the arena's. */
  readonly theirs: number;
  readonly connection: number;
}

export interface RelaySessionServices {
  readonly arena: RunningArena;
  readonly publisher: NatsPublisher;
  send(message: Sequenced<OriginMessage>): void;
  onEnd(): void;
}

/** The server's end of a link: it acts in one arena for all of one relay's clients. */
export class RelaySession implements Participant, RelayAudience {
  demand: TileSubscription = [];
  spectators = 0;
  watching = false;
  readonly #services: RelaySessionServices;
  readonly #seats = new Map<number, RemoteSeat>();
  /** What takes each of its clients out of the queue, by the relay's number for their connection. */
  readonly #waiting = new Map<number, LeaveQueue>();
  /** Replies that go together, once all that are due have been given. */
  #replies: ForwardedReply[] = [];
  #labels: ArenaLabels;
  #sent = 0;
  #heard = 1;
  #silence = 0;
  #ended = false;

  constructor(readonly link: number, services: RelaySessionServices) {
    const { arena, publisher } = this.#services = services;
    const [standing, { census }] = [arena.mirror.standing(), arena.mirror];
    const labels = this.#labels = arena.labels;
    arena.participants.add(this);
    publisher.add(this);
    this.#send({
      type: "opened",
      card: labels,
      standing,
      census: [...census],
      beat: publisher.published,
    });
    if (standing.cup) this.#send({ type: "cupTable", table: arena.mirror.cupPlaces.columns });
  }

  get players(): number {
    return this.#seats.size;
  }

  get arena(): RunningArena {
    return this.#services.arena;
  }

  receive({ number, body }: Sequenced<RelayMessage>): void {
    // Nothing after a loss is applied, so a player's requests never overtake each other.
    if (number !== this.#heard++) return this.dismiss("lost");
    const { arena, publisher } = this.#services;
    this.#silence = 0;
    switch (body.type) {
      case "heartbeat": {
        const turned = this.watching !== body.watching;
        ({ spectators: this.spectators, watching: this.watching } = body);
        arena.ballotBox.report(this, body.votes);
        if (turned) arena.audienceChanged();
        return this.#send({ type: "heartbeat" });
      }
      case "demand":
        return publisher.want(this, body.demand);
      case "batch":
        for (const [ticket, call] of body.calls) this.#call(ticket, call);
        for (const input of fromRows(body.inputs)) {
          if (this.#seats.has(input.player)) arena.steer(input);
        }
        return;
      case "close":
        return this.dismiss("lost");
    }
  }

  /** Call at each heartbeat. */
  visit(): void {
    if (++this.#silence > SILENT_HEARTBEATS) this.dismiss("lost");
  }

  relabel(): void {
    const labels = this.arena.labels;
    if (labels !== this.#labels) this.#send({ type: "card", card: this.#labels = labels });
  }

  pardon(): void {
    this.#send({ type: "pardon" });
  }

  dismiss(why: Ending | "lost"): void {
    if (this.#ended) return;
    this.#send({ type: "end", why });
    this.#ended = true;
    for (const player of this.#seats.keys()) this.#unseat(player);
    for (const leave of this.#waiting.values()) this.arena.submit(leave);
    this.arena.participants.delete(this);
    this.arena.ballotBox.withdraw(this);
    this.#services.publisher.delete(this);
    this.#services.onEnd();
  }

  #call(ticket: number, call: Call): void {
    const { arena } = this;
    const answer = (reply: Reply) => this.#reply([ticket, reply]);
    const abort = () => this.#reply([ticket]);
    switch (call.type) {
      case "join":
        return this.#join(call, answer, abort);
      case "leave":
        if (this.#seats.get(call.player)?.theirs === call.connection) this.#unseat(call.player);
        return answer(null);
      case "leaveQueue": {
        const leave = this.#waiting.get(call.connection);
        this.#waiting.delete(call.connection);
        return leave ? arena.submit(leave, answer, abort) : abort();
      }
      case "inspect":
        return arena.submit(call, answer, abort);
      case "lesson":
      case "rename":
      case "place":
      case "adopt":
      case "remove": {
        const seat = call.player === null ? null : this.#seats.get(call.player);
        // They have lost their seat since, and its next holder may use the same `seq`.
        if (seat === undefined) return abort();
        return arena.submit(call, answer, abort);
      }
      default:
        return abort();
    }
  }

  #join(
    call: CommandOf<"join">,
    answer: (outcome: Replies["join"]) => void,
    abort: () => void,
  ): void {
    const connection = this.#waiting.get(call.connection)?.connection ?? newConnection();
    this.arena.submit({ ...call, connection }, (outcome) => {
      this.#waiting.delete(call.connection);
      if (outcome.type === "waiting") {
        const leave = { type: "leaveQueue", waited: outcome.ticket, connection } as const;
        if (this.#ended) this.arena.submit(leave);
        else this.#waiting.set(call.connection, leave);
      }
      if (outcome.type !== "admitted") return answer(outcome);
      const { id: player } = outcome.seat;
      const seat: RemoteSeat = {
        theirs: call.connection,
        connection,
        dismiss: (why: CloseReason | "restarting") => {
          if (this.#seats.get(player) !== seat) return;
          this.#send({ type: "dismiss", player, why });
          this.#unseat(player);
        },
      };
      takeSeat(this.arena, player, seat);
      this.#seats.set(player, seat);
      if (this.#ended) this.#unseat(player);
      else answer(outcome);
    }, abort);
  }

  #unseat(player: number): void {
    const { arena } = this;
    const seat = this.#seats.get(player)!;
    this.#seats.delete(player);
    if (arena.seats.get(player) === seat) arena.seats.delete(player);
    arena.submit({ type: "leave", player, connection: seat.connection });
  }

  #reply(reply: ForwardedReply): void {
    if (this.#replies.push(reply) === 1) queueMicrotask(() => this.#flush());
  }

  #flush(): void {
    const replies = this.#replies;
    this.#replies = [];
    if (replies.length > 0) this.#transmit({ type: "replies", replies });
  }

  #send(body: OriginMessage): void {
    this.#flush();
    this.#transmit(body);
  }

  #transmit(body: OriginMessage): void {
    if (this.#ended) return;
    const { arena, publisher, send } = this.#services;
    send({
      arena: arena.id,
      link: this.link,
      number: this.#sent++,
      after: publisher.published,
      body,
    });
  }
}
