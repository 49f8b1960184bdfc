import type { AgentKind, PieceKind } from "../../shared/engine/model.ts";
import type { CupLine } from "../../shared/protocol/cup.ts";
import type { AnswerValue, LessonView } from "../../shared/protocol/lesson.ts";
import {
  type Answer,
  type ClientMessage,
  CLOSE,
  type FrameMessage,
  type LessonRequest,
  type Noted,
  PROTOCOL_VERSION,
  RESET_REASON,
  type Seat,
  type ServerMessage,
  type Standing,
} from "../../shared/protocol/messages.ts";
import { unpack } from "../../shared/protocol/pack.ts";
import type { Rank, Ranking } from "../../shared/protocol/ranking.ts";
import type { Roster } from "../../shared/protocol/roster.ts";
import type { Scene } from "../../shared/protocol/scene.ts";
import type { Rect } from "../../shared/protocol/tiling.ts";
import { judgePlacement, type Verdict } from "../../shared/rules/placement.ts";
import { CupPart } from "./cup_part.ts";
import { Emitter } from "./emitter.ts";
import { Outbox, type Request } from "./outbox.ts";
import { ReconnectingSocket, type SocketLike } from "./reconnecting_socket.ts";
import { Replica } from "./replica.ts";
import { ResendQueue } from "./resend.ts";
import { Seating } from "./seating.ts";
import type { ClientEvents, ClientOptions, Interruption, Status } from "./types.ts";

const FINAL: Readonly<Record<number, Status>> = {
  [CLOSE.version]: "outdated",
  [CLOSE.arena_closed]: "gone",
  [CLOSE.passcode]: "refused",
};
/** The close codes after which a player comes back as a spectator. */
const UNSEATING: readonly number[] = [CLOSE.replaced, CLOSE.kicked, CLOSE.banned];
const ENDED = { reason: "closed", message: "The connection has ended." } as const;

const STANDING: readonly ServerMessage["type"][] = ["welcome", "sync", "update"];

/** The WebSocket address of an arena, given the address of the server's page. */
function socketUrl(address: string | URL, arena: string): string {
  const page = new URL(address);
  page.pathname = page.pathname.replace(/\/?$/, "/");
  const url = new URL(`api/arenas/${encodeURIComponent(arena)}/ws`, page);
  return url.href.replace(/^http/, "ws");
}

/** A connection to one arena that decodes its frames and survives drops and restarts. */
export class ArenaClient extends Emitter<ClientEvents> {
  status: Status = "connecting";
  /** In a scoped arena, the latest of each. Null elsewhere, and `rank` for a spectator. */
  ranking: Ranking | null = null;
  rank: Rank | null = null;
  /** Why the latest connection, or attempt at one, ended. Null until one has. */
  interruption: Interruption | null = null;

  readonly #socket: ReconnectingSocket;
  #readyAt = 0;
  #view: Rect | null = null;
  #streaming = true;
  readonly #replica = new Replica();
  readonly #seating: Seating;
  readonly #cup: CupPart;
  readonly #outbox = new Outbox();
  /** Each of these is safe to apply twice. */
  readonly #lessonRequests = new ResendQueue<LessonRequest, Noted["outcome"]>();
  readonly #send = (message: ClientMessage): void => this.#socket.send(message);

  /** @param address The address of the server's page, such as `http://localhost:8080`. */
  constructor(address: string | URL, options: ClientOptions = {}) {
    super();
    const { arena = "main", role = "spectator", name, resume, passcode } = options;
    const Socket = options.WebSocket ?? WebSocket;
    const url = socketUrl(address, arena);
    this.#seating = new Seating({ role, name, resume }, {
      send: this.#send,
      onSeat: (seat) => {
        if (seat === null) this.rank = null;
        this.emit("seat", seat);
      },
      onQueue: (place) => this.emit("queued", place),
      onRename: (name) => this.emit("rename", name),
    });
    this.#cup = new CupPart(options.voter, {
      send: this.#send,
      onVote: (option) => this.emit("vote", option),
      onPlace: (line) => this.emit("cupPlace", line),
    });
    for (const event of ["roster", "seat", "status"] as const) {
      this.on(event, () => this.#followCup());
    }
    this.#socket = new ReconnectingSocket(() => new Socket(url) as SocketLike, {
      open: () => {
        this.emit("open", undefined);
        this.#send({
          type: "hello",
          version: PROTOCOL_VERSION,
          passcode,
          ...this.#seating.identity,
        });
      },
      message: (bytes) => this.#receive(bytes),
      lost: (code, reason) => this.#lost(code, reason),
    });
  }

  /** The arena's description, players and pieces. Null until the first welcome. */
  get roster(): Roster | null {
    return this.#replica.roster;
  }

  /** The latest frame. Null until the first. */
  get scene(): Scene | null {
    return this.#replica.scene;
  }

  /** Null while this client is a spectator. */
  get seat(): Seat | null {
    return this.#seating.seat;
  }

  /** This client's place in the queue for a seat, from 1. Null unless it waits. */
  get queuePlace(): number | null {
    return this.#seating.queuePlace;
  }

  /** What makes another client the same player, or gives it the same place in the queue. */
  get resume(): string | undefined {
    return this.#seating.identity.resume;
  }

  /** Asks to become a player. A `seat` or an `error` event follows. */
  join(identity: { name?: string; resume?: string } = {}): void {
    this.#seating.join(identity);
  }

  /** Stops being a player, and watches on. `join` returns as the same one. */
  leave(): void {
    if (!this.#seating.playing) return;
    this.#seating.unseat();
    this.#socket.restart(CLOSE.replaced);
  }

  /**
   * Asks for another name, now or when the connection is back. The server may refuse or alter it:
   * `seat` has the outcome at the `rename` event with null.
   */
  rename(name: string): void {
    if (!this.#seating.playing) return this.#sendLive({ type: "rename", name });
    this.#seating.askName(name);
    this.#flush();
  }

  /** The name that was asked for, until the server has answered. */
  get pendingName(): string | null {
    return this.#seating.pendingName;
  }

  /** What the server would answer to this placement now. Null before the first frame. */
  preview(kind: PieceKind, x: number, y: number, option?: string): Verdict | null {
    if (this.roster === null || this.scene === null) return null;
    const { arena, pieces, players } = this.roster;
    const board = { ...arena, tick: this.tick, pieces, players, obstacles: this.scene.obstacles };
    const { seat } = this;
    const placer = seat && { ...players.get(seat.id), id: seat.id, readyAt: this.#readyAt };
    return judgePlacement(board, placer, kind, x, y, option);
  }

  /** The latest tick heard of. */
  get tick(): number {
    return this.#replica.tick;
  }

  /** Ticks until this player may place again. */
  get cooldown(): number {
    return this.roster?.arena.paused ? 0 : Math.max(0, this.#readyAt - this.tick);
  }

  /**
   * Places a piece. If the connection drops first, the request is sent again and still applies
   * once. By the time it is accepted, the piece is in the roster.
   *
   * @param option For a predator, one of the arena's `predatorOptions`.
   */
  place(kind: PieceKind, x: number, y: number, option?: string): Promise<Answer> {
    const chosen = option === undefined ? {} : { option };
    return this.#request((seq) => ({ type: "place", seq, kind, x, y, ...chosen }));
  }

  remove(id: number): Promise<Answer> {
    return this.#request((seq) => ({ type: "remove", seq, id }));
  }

  /** Asks for a prey to steer. An accepted answer has its id, and so has the player's `prey`. */
  adopt(): Promise<Answer> {
    return this.#request((seq) => ({ type: "adopt", seq }));
  }

  /**
   * Holds a direction for a creature of this player's own. `0, 0` lets go, and so does a second
   * without any call. Up to twenty a second is plenty. Nothing is sent while the connection is down.
   *
   * @param dash Starts a dash, if the player has the energy and is not dashing.
   */
  steer(kind: AgentKind, id: number, dx: number, dy: number, dz = 0, dash = false): void {
    const more = { ...dz !== 0 && { dz }, ...kind === "prey" && { kind }, ...dash && { dash } };
    this.#sendLive({ type: "steer", id, dx, dy, ...more });
  }

  /**
   * Answers a step of the lesson in `roster.lesson`: with the number of an option, some text, or the
   * results of this player's points. If the connection drops first, it is sent again.
   */
  answer(
    { run, step }: Pick<LessonView, "run" | "step">,
    value: AnswerValue,
  ): Promise<Noted["outcome"]> {
    return this.#ask((ticket) => ({ type: "answer", ticket, run, step, value }));
  }

  /** Tells the host this player's real name, if the arena's `realNames` setting asks for it. */
  giveRealName(name: string): Promise<Noted["outcome"]> {
    return this.#ask((ticket) => ({ type: "realName", ticket, name }));
  }

  /** This player's own answers. With `summary`, also their rounds and the class's trials. */
  notebook(summary = false): Promise<Noted["outcome"]> {
    return this.#ask((ticket) => ({ type: "notebook", ticket, summary }));
  }

  /**
   * Votes for an option of `roster.cup.ballot`, counted from 0, in place of any earlier choice. A
   * spectator may too. The vote counts while this client stays, and outlasts a dropped connection.
   */
  vote(option: number): void {
    this.#cup.choose(this.roster?.cup ?? null, option);
    this.#followCup();
  }

  /** This client's choice in the present ballot. If the server refuses a change, it goes back. */
  get ownVote(): number | null {
    return this.#cup.option;
  }

  /** The place in the cup of the player that this client is, or last was. Null without points. */
  get cupPlace(): CupLine | null {
    return this.#cup.place;
  }

  /** Names the part of the world to send. At most ten times a second is plenty. */
  setView(view: Rect): void {
    this.#view = view;
    this.#sendLive({ type: "view", ...view });
  }

  /** Stops or restarts the stream. A player stays in the arena meanwhile. */
  setStreaming(on: boolean): void {
    this.#streaming = on;
    this.#sendLive({ type: "stream", on });
  }

  /** Asks why an agent moves as it does, up to ten times a second. An `inspection` event follows. */
  inspect(kind: AgentKind, id: number): void {
    this.#sendLive({ type: "inspect", kind, id });
  }

  /** Messages from which a reader who missed all so far can follow the coming `stream` events. */
  recap(): Uint8Array[] {
    return this.#replica.recap();
  }

  /** Tries to connect at once if the client is waiting to. */
  retryNow(): void {
    this.#socket.retryNow();
  }

  close(): void {
    this.#socket.close();
    this.#setStatus("closed");
  }

  get #ended(): boolean {
    return ["outdated", "refused", "gone", "closed"].includes(this.status);
  }

  #followCup(): void {
    if (this.status === "live") this.#cup.follow(this.roster!.cup, this.seat?.id);
  }

  #sendLive(message: ClientMessage): void {
    if (this.status === "live") this.#send(message);
  }

  #request(make: (seq: number) => Request): Promise<Answer> {
    const answer = this.#outbox.add(make);
    this.#flush();
    return answer;
  }

  #ask(make: (ticket: number) => LessonRequest): Promise<Noted["outcome"]> {
    const outcome = this.#lessonRequests.add(make);
    this.#flush();
    return outcome;
  }

  #setStatus(status: Status): void {
    if (status === this.status || this.#ended) return;
    this.status = status;
    this.#flush();
    this.emit("status", status);
  }

  #lost(code: number, reason: string): boolean {
    for (const part of [this.#seating, this.#outbox, this.#lessonRequests, this.#cup]) {
      part.unsend();
    }
    const unseated = UNSEATING.includes(code);
    this.interruption = unseated ? "unseated" : reason === RESET_REASON ? "reset" : "lost";
    this.#setStatus(FINAL[code] ?? "reconnecting");
    if (unseated && this.#seating.playing) this.#seating.unseat();
    if (!this.#ended) this.emit("retry", code);
    return !this.#ended;
  }

  #receive(bytes: Uint8Array): void {
    let message: ServerMessage | FrameMessage;
    try {
      message = unpack(bytes) as ServerMessage | FrameMessage;
    } catch {
      return this.#socket.restart();
    }
    if (typeof message !== "object" || message === null) return this.#socket.restart();
    if (!(0 in message)) {
      this.#handle(message);
      if (STANDING.includes(message.type)) this.emit("stream", bytes);
      return;
    }
    const intact = this.#replica.decode(message, (scene) => this.emit("frame", scene));
    if (intact) this.emit("stream", bytes);
    else this.#socket.restart();
  }

  #handle(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        return this.#welcome(message);
      case "sync":
        this.#adopt(message);
        return this.#followName();
      case "joined":
        this.#sit(message.player);
        return this.#flush();
      case "update":
        return this.#update(message);
      case "renamed":
        return this.#seating.renamed(message.name);
      case "card":
        return this.emit("card", message);
      case "noted":
        return void this.#lessonRequests.settle(message.ticket, message.outcome);
      case "voted":
      case "cupPlace":
        return this.#cup.receive(message);
      case "pardon":
        return this.emit("pardon", undefined);
      case "queued":
        this.#seating.queue(message.place, message.resume);
        return this.#flush();
      case "ranking":
        return this.emit("ranking", this.ranking = message);
      case "rank":
        return this.emit("rank", this.rank = message);
      case "accepted":
      case "rejected":
        return this.#answer(message);
      case "pong":
        return this.emit("latency", performance.now() - message.time);
      case "metrics":
        return this.emit("metrics", message);
      case "overview":
        return this.emit("overview", message);
      case "inspection":
        return this.emit("inspection", message);
      case "error":
        if (this.#seating.refusesJoin(message)) {
          this.#seating.unseat();
          this.#flush();
        }
        return this.emit("error", message);
    }
  }

  #welcome(message: Extract<ServerMessage, { type: "welcome" }>): void {
    this.#adopt(message);
    if (message.player !== null) this.#sit(message.player);
    this.#socket.settle();
    if (this.#view !== null) this.#send({ type: "view", ...this.#view });
    if (!this.#streaming) this.#send({ type: "stream", on: false });
    this.#setStatus("live");
  }

  #adopt(standing: Standing): void {
    const roster = this.#replica.reset(standing);
    if (!standing.arena.scoped) this.ranking = this.rank = null;
    this.emit("roster", roster);
  }

  #update(update: Extract<ServerMessage, { type: "update" }>): void {
    if (this.roster === null) return;
    this.#replica.update(update);
    this.#followName();
    this.emit("roster", this.roster);
  }

  #followName(): void {
    const own = this.seat && this.roster?.players.get(this.seat.id);
    if (own) this.#seating.takeName(own.name);
  }

  #sit(seat: Seat): void {
    this.#outbox.renumber(seat);
    this.#readyAt = seat.readyAt;
    this.#seating.sit(seat);
  }

  /** Sends what waits, unless a seat is still to come. */
  #flush(): void {
    if (this.#ended) {
      this.#outbox.abandon((seq) => ({ type: "rejected", seq, ...ENDED }));
      this.#lessonRequests.abandon(() => ({ type: "error", ...ENDED }));
    } else if (this.status === "live" && !this.#seating.joining) {
      this.#outbox.flush(this.#send, this.seat?.resume);
      this.#lessonRequests.flush(this.#send, this.seat?.resume);
      this.#seating.flush();
    }
  }

  #answer(answer: Answer): void {
    const request = this.#outbox.settle(answer.seq, answer);
    if (answer.type === "accepted" && request?.type !== "remove" && request && this.roster) {
      this.#readyAt = answer.tick + this.roster.arena.limits.cooldown;
    }
  }
}
