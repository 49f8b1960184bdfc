import type { WebSocket } from "ws";
import type { Outcomes } from "../../shared/arena/commands.ts";
import {
  type Answer,
  type ClientMessage,
  CLOSE,
  RESET_REASON,
  type Seat,
  type ServerMessage,
} from "../../shared/protocol/messages.ts";
import type { Unreadable } from "../../shared/protocol/parse.ts";
import { cleanName } from "../../shared/rules/names.ts";
import type { Ending, Guest } from "../arena/live_arena.ts";
import { log } from "../log.ts";
import type { ArenaCard } from "../store/records.ts";
import type { Telemetry } from "../telemetry.ts";
import { type Access, PASSCODE_REFUSALS } from "./access.ts";
import type { Caller } from "./caller.ts";
import { Connection } from "./connection.ts";
import { type Farewell, FAREWELLS } from "./farewells.ts";
import { HttpError } from "./http_error.ts";
import { isSealed, keyOf, newSecret, resumeOf, secretOf } from "./identity.ts";
import type { Occupancy } from "./occupancy.ts";
import { RateLimit } from "./rate_limit.ts";
import { newConnection, type Seated, takeSeat } from "./seating.ts";
import type { Throttle } from "./throttle.ts";
import type { Stage } from "./venue.ts";
import type { Viewer } from "./viewer.ts";
import type { Watchdog } from "./watchdog.ts";
import { onWire } from "./wire.ts";

type Of<Type> = Extract<ClientMessage, { type: Type }>;

/** RFC 6455's code for a server that is going down. */
const GOING_AWAY = 1001;
/** Messages kept while a join is under way. The rate limit lets in no more in a second. */
const MAX_QUEUED = 180;

export interface SessionServices {
  readonly watchdog: Watchdog;
  readonly telemetry: Telemetry;
  readonly access: Access;
  readonly occupancy: Occupancy;
  /** Null for the host, who never waits. */
  readonly joins: Throttle | null;
}

/** One client's stay in an arena: turns their messages into calls, and the answers into replies. */
export class Session implements Guest, Seated {
  player: number | null = null;
  readonly #number = newConnection();
  readonly #caller: Caller;
  readonly #arena: Stage;
  readonly #services: SessionServices;
  readonly #connection: Connection;
  readonly #inspections = new RateLimit(12, 12);
  readonly #renames = new RateLimit(1, 5);
  /** A passcode, a pass or the host token. */
  #passcode: string | undefined;
  /** The arena's card as the client last knew it. Null until they are let in. */
  #card: ArenaCard | null = null;
  #viewer: Viewer | null = null;
  /** What came while a hello or a join was under way, to be handled in order after it. */
  #queue: (ClientMessage | Unreadable)[] | null = null;
  /** Resolves once the latest hello or join has been answered. */
  #answered: Promise<void> = Promise.resolve();
  #gone = false;

  /** @param passcode What the request for the socket offered, in case its hello offers none. */
  constructor(
    socket: WebSocket,
    caller: Caller,
    arena: Stage,
    services: SessionServices,
    passcode?: string,
  ) {
    this.#caller = caller;
    this.#arena = arena;
    this.#services = services;
    this.#passcode = passcode;
    this.#connection = new Connection(socket, caller.line, services, {
      message: (message) => this.#handle(message),
      closed: () => this.#leave(),
    });
    services.occupancy.onEviction(caller, () => this.dismiss("crowded"));
    arena.guests.add(this);
  }

  dismiss(why: Farewell | Ending): void {
    if (why === "reset") return this.#connection.close(GOING_AWAY, RESET_REASON);
    if (why === "restarting") return this.#connection.close(GOING_AWAY, "going away");
    const { reason, message, code } = FAREWELLS[why];
    this.#connection.expel(reason, message, code);
  }

  relabel(): void {
    const [known, { card }] = [this.#card, this.#arena];
    if (known === null || known === card) return;
    this.#card = card;
    const { title, visibility, lock } = card;
    const relocked = lock !== known.lock || visibility !== known.visibility;
    if (relocked && !this.#services.access.opensAtOnce(card, this.#passcode)) {
      this.dismiss("relocked");
    } else if (relocked || title !== known.title) this.#tell({ type: "card", title, visibility });
  }

  pardon(): void {
    if (this.#card !== null && this.player === null) this.#tell({ type: "pardon" });
  }

  /** Sends news, but never ahead of the answer to a hello or a join that came before it. */
  #tell(news: ServerMessage): void {
    this.#answered.then(() => this.#gone || this.#connection.answer(news));
  }

  #handle(message: ClientMessage | Unreadable): void {
    if (this.#gone) return;
    const connection = this.#connection;
    const arena = this.#arena;
    if (this.#queue !== null) {
      if (this.#queue.push(message) > MAX_QUEUED) {
        connection.expel("flooding", "Wait for a welcome.");
      }
      return;
    }
    switch (message.type) {
      case "unreadable":
        return connection.refuse(message.reason, message.message, message.seq);
      case "hello":
        if (this.#card !== null) return connection.refuse("invalid", "Say hello only once.");
        this.#services.occupancy.mark(this.#caller, "greeted");
        return this.#holdFor(this.#greet(message));
      case "join":
        if (this.player !== null) return connection.refuse("invalid", "You are a player already.");
        return this.#holdFor(this.#join(message));
      case "rename":
        return this.#rename(cleanName(message.name));
      case "place":
      case "remove":
        return arena.submit({ ...message, player: this.player }, (answer) => this.#answer(answer));
      case "view":
        return arena.fanout.setView(this.#viewer!, message);
      case "stream":
        arena.fanout.setStreaming(this.#viewer!, message.on);
        return this.#stir();
      case "inspect":
        return this.#inspect(message);
      case "ping":
        return connection.answer({ type: "pong", time: message.time });
    }
  }

  /** Keeps further messages until some work is done. */
  #holdFor(work: Promise<void>): void {
    const queue: (ClientMessage | Unreadable)[] = this.#queue = [];
    this.#answered = work.then(() => {
      this.#queue = null;
      for (const message of queue) this.#handle(message);
    }).catch((error) => {
      if (!(error instanceof HttpError)) log.error({ err: error }, "A session failed.");
      this.dismiss("restarting");
    });
  }

  async #greet(hello: Of<"hello">): Promise<void> {
    const { access } = this.#services;
    const passcode = this.#passcode = hello.passcode || this.#passcode;
    const { card } = this.#arena;
    const verdict = isSealed(hello.resume, card.lock, passcode)
      ? "open"
      : await access.judge(this.#caller, card, passcode);
    if (this.#gone) return;
    // The passcode may have changed while this one waited to be tried.
    if (card.lock !== this.#arena.card.lock) return this.#greet(hello);
    if (verdict !== "open") {
      return this.#connection.expel(verdict, PASSCODE_REFUSALS[verdict].message, CLOSE.passcode);
    }
    this.#card = this.#arena.card;
    if (hello.role === "player") await this.#join(hello);
    else this.#sit(null);
  }

  async #join(request: { name?: string; resume?: string }): Promise<void> {
    const { joins } = this.#services;
    if (joins !== null && !await joins.turn(this.#caller)) return this.dismiss("too_many_joins");
    if (this.#gone) return;
    const outcome = await this.#askForSeat(request);
    if (outcome === null) return this.dismiss("restarting");
    if (outcome.type !== "error" || this.#gone) return;
    this.#sit(null);
    this.#connection.refuse(outcome.reason, outcome.message);
  }

  /** Seats the client if the arena agrees. Resolves to its answer, or to null if it ends first. */
  #askForSeat(request: { name?: string; resume?: string }): Promise<Outcomes["join"] | null> {
    const arena = this.#arena;
    const old = request.resume === undefined ? undefined : secretOf(request.resume);
    const fresh = newSecret();
    const name = cleanName(request.name ?? "");
    const keys = { returning: old === undefined ? undefined : keyOf(old), key: keyOf(fresh) };
    return new Promise((resolve) => {
      arena.submit({ type: "join", connection: this.#number, name, ...keys }, (outcome) => {
        resolve(outcome);
        if (outcome.type !== "admitted") return;
        const { seat, returned } = outcome;
        this.player = seat.id;
        takeSeat(arena.seats, seat.id, this);
        if (this.#gone) return this.#leave();
        const resume = resumeOf(returned ? old! : fresh, arena.card.lock, this.#passcode);
        this.#sit({ ...seat, resume });
      }, () => resolve(null));
    });
  }

  #sit(seat: Seat | null): void {
    const { fanout } = this.#arena;
    if (this.#viewer === null) this.#viewer = fanout.attach(this.#connection.outlet, seat);
    else if (seat !== null) {
      fanout.promote(this.#viewer);
      this.#connection.answer({ type: "joined", player: seat });
    }
    this.#stir();
  }

  /** Tells those who keep count that the client's part has changed. */
  #stir(): void {
    const use = this.player !== null ? "playing" : this.#viewer!.streaming ? "watching" : "idle";
    this.#services.occupancy.mark(this.#caller, use);
    this.#arena.stir();
  }

  #answer(answer: Answer): void {
    if (answer.type === "rejected") {
      return this.#connection.refuse(answer.reason, answer.message, answer.seq);
    }
    this.#connection.answer(answer);
  }

  #rename(name: string): void {
    const connection = this.#connection;
    const { player } = this;
    if (player === null) return connection.refuse("spectator", "Join as a player first.");
    const answer = (failure: { reason: string; message: string } | null) => {
      if (failure !== null) connection.refuse(failure.reason, failure.message);
      const now = this.#arena.fanout.roster.players.get(player);
      if (now !== undefined) connection.answer({ type: "renamed", name: now.name });
    };
    if (name === "") answer({ reason: "invalid", message: "A name needs a visible character." });
    else if (!this.#renames.allow(performance.now())) {
      answer({ reason: "too_fast", message: "Wait a moment before you change your name again." });
    } else this.#arena.submit({ type: "rename", player, name }, answer);
  }

  #inspect(request: Of<"inspect">): void {
    const connection = this.#connection;
    if (!this.#inspections.allow(performance.now())) {
      return connection.refuse("too_fast", "Inspect at most ten times a second.");
    }
    this.#arena.submit(request, (reply) => {
      const bytes = reply && onWire(reply);
      if (bytes && bytes.length < connection.outlet.spare(performance.now())) {
        connection.outlet.write(bytes);
      } else connection.refuse("busy", "There is no room for that inspection now.");
    });
  }

  #leave(): void {
    const arena = this.#arena;
    const { player } = this;
    this.#gone = true;
    this.#services.occupancy.mark(this.#caller, "idle");
    arena.guests.delete(this);
    if (this.#viewer !== null) arena.fanout.detach(this.#viewer);
    if (player !== null) {
      if (arena.seats.get(player) === this) arena.seats.delete(player);
      arena.submit({ type: "leave", player, connection: this.#number });
    }
    if (this.#card !== null) arena.stir();
  }
}
