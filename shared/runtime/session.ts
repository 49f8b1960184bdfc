import type { Waiting } from "../arena/commands.ts";
import { courseOf } from "../protocol/input.ts";
import { type ClientMessage, CLOSE, RESET_REASON } from "../protocol/messages.ts";
import type { LessonRequest, Noted, Seat, ServerMessage } from "../protocol/messages.ts";
import { pack } from "../protocol/pack.ts";
import { parseClientMessage, type Unreadable } from "../protocol/parse.ts";
import { homeOf } from "../rules/homes.ts";
import { cleanName } from "../rules/names.ts";
import { type ArenaHandle, newConnection, type Participant, takeSeat } from "./arena_handle.ts";
import type { Seated } from "./arena_handle.ts";
import type { VotingAddress } from "./ballot_box.ts";
import type { Replies } from "./calls.ts";
import { CLOSE_REASONS, type CloseReason, type Ending } from "./close_reasons.ts";
import { CupRequests } from "./cup_requests.ts";
import type { ArenaLabels } from "./journal.ts";
import { RateLimit } from "./rate_limit.ts";
import type { RuntimeServices } from "./running_arena.ts";
import { placeIn } from "./seat_queue.ts";
import { Outlet } from "./stream/outlet.ts";
import type { Reader } from "./stream/reader.ts";
import type { Channel } from "./transport.ts";

type Of<Type> = Extract<ClientMessage, { type: Type }>;
type JoinRequest = { name?: string; resume?: string };
type Identity = ReturnType<AccessPolicy["identify"]>;
type JoinRefusal = { readonly reason: string; readonly message: string };

/** RFC 6455's code for a server that is going down. */
const GOING_AWAY = 1001;
/** Messages kept while a join is under way. A socket's rate limit lets in no more in a second. */
const MAX_QUEUED = 180;

/** What a client is doing with its connection. */
export type Activity = "greeted" | "idle" | "watching" | "playing";

/** The host's decisions about one client: whether they may enter and join, and who they are. */
export interface AccessPolicy {
  /** Without it, every vote has its full weight. */
  readonly votesFrom?: VotingAddress;
  /** Resolves to why a hello is refused, or to null. */
  admit(labels: ArenaLabels, hello: Of<"hello">): Promise<JoinRefusal | null>;
  /** Whether what admitted the client also opens the arena under new labels, and any new lock. */
  stillAdmits(labels: ArenaLabels, relocked: boolean): boolean;
  /** Why the client may only watch, if so. */
  refuseJoin?(labels: ArenaLabels): JoinRefusal | null;
  /** Waits for the client's turn to join, and resolves to whether it came. */
  joinTurn(): Promise<boolean>;
  /** The key that a `resume` stands for, a key for a new player, and the `resume` to give them. */
  identify(resume: string | undefined): {
    readonly returning?: string;
    readonly key: string;
    resume(returned: boolean, labels: ArenaLabels): string;
  };
  onActivity?(activity: Activity): void;
  /** Called if one of these methods throws. The client is then told to connect again. */
  onError?(error: unknown): void;
}

/** One client's connection to an arena: turns their messages into calls, and replies into messages. */
export class Session implements Participant, Seated {
  player: number | null = null;
  /** Whether it has had its first message, which must be a hello. */
  greeted = false;
  readonly #number = newConnection();
  readonly #arena: ArenaHandle;
  readonly #channel: Channel;
  readonly #outlet: Outlet;
  readonly #policy: AccessPolicy;
  readonly #services: RuntimeServices;
  readonly #inspections = new RateLimit(12, 12);
  readonly #renames = new RateLimit(1, 5);
  readonly #cup: CupRequests;
  readonly #lessonRequests = new RateLimit(2, 20);
  /** The arena's labels as the client last knew them. Null until they are let in. */
  #labels: ArenaLabels | null = null;
  #reader: Reader | null = null;
  /** What came while a hello or a join was under way, to be handled in order after it. */
  #queue: (ClientMessage | Unreadable)[] | null = null;
  /** Resolves once the latest hello or join has been answered. */
  #answered: Promise<void> = Promise.resolve();
  /** Their ticket, while they wait for a seat. */
  #ticket: number | undefined;
  #ended = false;

  constructor(
    arena: ArenaHandle,
    channel: Channel,
    policy: AccessPolicy,
    services: RuntimeServices,
  ) {
    this.#arena = arena;
    this.#channel = channel;
    this.#outlet = new Outlet(channel, services.metrics?.traffic);
    this.#policy = policy;
    this.#cup = new CupRequests(arena, policy.votesFrom);
    this.#services = services;
    arena.participants.add(this);
  }

  /** Takes one message from the client. */
  receive(bytes: Uint8Array): void {
    const message = parseClientMessage(bytes);
    if (message.type === "unreadable" && (message.reason !== "invalid" || !this.greeted)) {
      const reason = message.reason === "version" ? "version" : "malformed";
      return this.expel(reason, message.message);
    }
    if (!this.greeted && message.type !== "hello") {
      return this.expel("malformed", 'The first message must be "hello".');
    }
    this.greeted = true;
    this.#handle(message);
  }

  /** Sends a frame that the client asked for. It can neither wait nor be left out. */
  reply(frame: Uint8Array): void {
    const now = this.#services.clock.now();
    if (this.#outlet.exhausted(now)) this.expel("flooding", "Ask for fewer answers at once.");
    else this.#outlet.write(frame, now);
  }

  /** Sends a typed refusal, and closes, by default with the code of that reason. */
  expel(reason: keyof typeof CLOSE, message: string): void;
  expel(reason: string, message: string, code: number): void;
  expel(reason: string, message: string, code: number = CLOSE[reason as keyof typeof CLOSE]): void {
    if (this.#ended) return;
    const { metrics, clock } = this.#services;
    metrics?.refusal(reason);
    this.#outlet.write(this.#frame({ type: "error", reason, message }), clock.now());
    this.#close(code, reason);
  }

  dismiss(why: CloseReason | Ending): void {
    if (why === "reset") return this.#close(GOING_AWAY, RESET_REASON);
    if (why === "restarting") return this.#close(GOING_AWAY, "going away");
    const { reason, message, code } = CLOSE_REASONS[why];
    this.expel(reason, message, code);
  }

  /** Call when the connection has ended. */
  end(): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#policy.onActivity?.("idle");
    this.#arena.participants.delete(this);
    this.#cup.end();
    if (this.#reader !== null) this.#arena.broadcaster.detach(this.#reader);
    this.#leaveQueue();
    this.#unseat();
  }

  relabel(): void {
    const [known, { labels }] = [this.#labels, this.#arena];
    if (known === null || known === labels) return;
    this.#labels = labels;
    const { title, visibility, lock } = labels;
    const relocked = lock !== known.lock || visibility !== known.visibility;
    if (!this.#policy.stillAdmits(labels, relocked)) this.dismiss("relocked");
    else if (relocked || title !== known.title) this.#tell({ type: "card", title, visibility });
  }

  pardon(): void {
    if (this.#labels !== null && this.player === null) this.#tell({ type: "pardon" });
  }

  #close(code: number, reason: string): void {
    this.#channel.close(code, reason);
    this.end();
  }

  #frame(message: ServerMessage): Uint8Array {
    return this.#services.transport.frame(pack(message));
  }

  #answer(message: ServerMessage): void {
    if (message.type === "error" || message.type === "rejected") {
      this.#services.metrics?.refusal(message.reason);
    }
    if (this.#reader !== null) this.#arena.broadcaster.flush(this.#reader);
    this.reply(this.#frame(message));
  }

  #refuse(reason: string, message: string, seq?: number): void {
    const refusal = seq === undefined
      ? { type: "error" as const }
      : { type: "rejected" as const, seq };
    this.#answer({ ...refusal, reason, message });
  }

  /** Sends news, but never ahead of the answer to a hello or a join that came before it. */
  #tell(news: ServerMessage): void {
    this.#answered.then(() => this.#ended || this.#answer(news));
  }

  #handle(message: ClientMessage | Unreadable): void {
    if (this.#ended) return;
    const arena = this.#arena;
    if (this.#queue !== null) {
      if (this.#queue.push(message) > MAX_QUEUED) this.expel("flooding", "Wait for a welcome.");
      return;
    }
    switch (message.type) {
      case "unreadable":
        return this.#refuse(message.reason, message.message, message.seq);
      case "hello":
        if (this.#labels !== null) return this.#refuse("invalid", "Say hello only once.");
        this.#policy.onActivity?.("greeted");
        return this.#holdFor(this.#greet(message));
      case "join":
        if (this.player !== null) return this.#refuse("invalid", "You are a player already.");
        return this.#ticket === undefined ? this.#holdFor(this.#join(message)) : undefined;
      case "rename":
        return this.#rename(cleanName(message.name));
      case "steer":
        return this.#steer(message);
      case "place":
      case "remove":
      case "adopt":
        return arena.submit({ ...message, player: this.player }, (answer) => this.#answer(answer));
      case "answer":
      case "realName":
      case "notebook":
        return this.#askLesson(message);
      case "vote":
      case "cupPlace":
        return this.#cup.answer(message, this.#services.clock.now())
          .forEach((answer) => this.#answer(answer));
      case "view":
        return arena.broadcaster.setView(this.#reader!, message);
      case "stream":
        arena.broadcaster.setStreaming(this.#reader!, message.on);
        return this.#report();
      case "inspect":
        return this.#inspect(message);
      case "ping":
        return this.#answer({ type: "pong", time: message.time });
    }
  }

  /** Keeps further messages until some work is done. */
  #holdFor(work: Promise<void>): void {
    const queue: (ClientMessage | Unreadable)[] = this.#queue = [];
    this.#answered = work.then(() => {
      this.#queue = null;
      for (const message of queue) this.#handle(message);
    }).catch((error) => {
      this.#policy.onError?.(error);
      this.dismiss("restarting");
    });
  }

  async #greet(hello: Of<"hello">): Promise<void> {
    const { labels } = this.#arena;
    const refusal = await this.#policy.admit(labels, hello);
    if (this.#ended) return;
    // The passcode may have changed while this one waited to be tried.
    if (labels.lock !== this.#arena.labels.lock) return this.#greet(hello);
    if (refusal !== null) return this.expel(refusal.reason, refusal.message, CLOSE.passcode);
    // So may the moderators.
    if (!this.#policy.stillAdmits(this.#arena.labels, false)) return this.dismiss("relocked");
    this.#labels = this.#arena.labels;
    if (hello.role === "player") await this.#join(hello);
    else this.#welcome(null);
  }

  async #join(request: JoinRequest): Promise<void> {
    const called = this.#ticket !== undefined;
    if (!called && !await this.#policy.joinTurn()) return this.dismiss("too_many_joins");
    if (this.#ended) return;
    const identity = this.#policy.identify(request.resume || undefined);
    const outcome = await this.#askForSeat(request, identity);
    if (outcome === null) return this.dismiss("restarting");
    this.#ticket = outcome.type === "waiting" ? outcome.ticket : undefined;
    if (this.#ended) return this.#leaveQueue();
    if (outcome.type === "admitted") return;
    this.#welcome(null);
    if (outcome.type === "error") this.#answer(outcome);
    else {
      const resume = identity.resume(identity.returning !== undefined, this.#arena.labels);
      this.#wait({ ...request, resume }, outcome);
    }
  }

  /** Tells the client of their place in the queue as it changes, and joins when they are called. */
  #wait(request: JoinRequest, { ticket, place: first }: Waiting): void {
    const reader = this.#reader!;
    let told = first;
    this.#answer({ type: "queued", place: first, resume: request.resume });
    reader.onQueue = (queue) => {
      const place = placeIn(queue, ticket);
      if (place <= queue.called) {
        reader.onQueue = null;
        this.#holdFor(this.#join(request));
      } else if (place !== told) this.#answer({ type: "queued", place: told = place });
    };
  }

  #leaveQueue(): void {
    if (this.#ticket !== undefined) {
      this.#arena.submit({ type: "leaveQueue", waited: this.#ticket, connection: this.#number });
    }
  }

  /** Seats the client if the arena agrees. Resolves to its answer, or to null if it ends first. */
  #askForSeat(
    request: JoinRequest,
    { resume, ...keys }: Identity,
  ): Promise<Replies["join"] | null> {
    const arena = this.#arena;
    const refusal = this.#policy.refuseJoin?.(arena.labels);
    if (refusal) return Promise.resolve({ type: "error", ...refusal });
    const name = cleanName(request.name ?? "");
    return new Promise((resolve) => {
      arena.submit(
        { type: "join", connection: this.#number, name, ...keys },
        (outcome) => {
          resolve(outcome);
          if (outcome.type !== "admitted") return;
          this.player = outcome.seat.id;
          takeSeat(arena, this.player, this);
          if (this.#ended) this.#unseat();
          else this.#welcome({ ...outcome.seat, resume: resume(outcome.returned, arena.labels) });
        },
        () => resolve(null),
      );
    });
  }

  #welcome(seat: Seat | null): void {
    const { broadcaster, mirror: { info } } = this.#arena;
    if (seat !== null && info.scoped) seat = { ...seat, home: homeOf(seat.id, info.space) };
    if (this.#reader === null) this.#reader = broadcaster.attach(this.#outlet, seat);
    else if (seat !== null) {
      broadcaster.promote(this.#reader, seat.id);
      this.#answer({ type: "joined", player: seat });
    }
    this.#report();
  }

  /** Tells the host and the arena what the client is doing now. */
  #report(): void {
    const spectating = this.#reader!.streaming ? "watching" : "idle";
    this.#policy.onActivity?.(this.player === null ? spectating : "playing");
    this.#arena.audienceChanged();
  }

  #steer({ id, dx, dy, dz = 0, kind = "predator", dash = false }: Of<"steer">): void {
    const { player } = this;
    if (player === null) return;
    const course = courseOf(dx, dy, dz, this.#arena.mirror.info.space.depth === 0);
    this.#arena.steer({ player, kind, id, course, dash });
  }

  #rename(name: string): void {
    const { player } = this;
    if (player === null) return this.#refuse("spectator", "Join as a player first.");
    const answer = (refusal: JoinRefusal | null) => {
      if (refusal !== null) this.#refuse(refusal.reason, refusal.message);
      const now = this.#arena.mirror.roster.players.get(player);
      if (now !== undefined) this.#answer({ type: "renamed", name: now.name });
    };
    if (name === "") answer({ reason: "invalid", message: "A name needs a visible character." });
    else if (!this.#renames.allow(this.#services.clock.now())) {
      answer({ reason: "too_fast", message: "Wait a moment before you change your name again." });
    } else this.#arena.submit({ type: "rename", player, name }, answer);
  }

  #askLesson(request: LessonRequest): void {
    const { player } = this;
    const answer = (outcome: Noted["outcome"]) =>
      this.#answer({ type: "noted", ticket: request.ticket, outcome });
    if (player === null) {
      answer({ type: "error", reason: "spectator", message: "Join as a player first." });
    } else if (!this.#lessonRequests.allow(this.#services.clock.now())) {
      answer({ type: "error", reason: "too_fast", message: "Wait a moment, and try again." });
    } else this.#arena.submit({ type: "lesson", player, request }, answer);
  }

  #inspect(request: Of<"inspect">): void {
    const { clock } = this.#services;
    if (!this.#inspections.allow(clock.now())) {
      return this.#refuse("too_fast", "Inspect at most ten times a second.");
    }
    this.#arena.submit(request, (reply) => {
      const [frame, now] = [reply && this.#frame(reply), clock.now()];
      if (frame && frame.length < this.#outlet.spare(now)) this.#outlet.write(frame, now);
      else this.#refuse("busy", "There is no room for that inspection now.");
    });
  }

  #unseat(): void {
    const { player } = this;
    const arena = this.#arena;
    if (player !== null) {
      if (arena.seats.get(player) === this) arena.seats.delete(player);
      arena.submit({ type: "leave", player, connection: this.#number });
    }
    if (this.#labels !== null) arena.audienceChanged();
  }
}
