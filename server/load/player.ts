import { WebSocket } from "ws";
import { clamp, TAU } from "../../shared/engine/math.ts";
import { Random } from "../../shared/engine/random.ts";
import { FrameDecoder } from "../../shared/protocol/frame_decoder.ts";
import type { ArenaInfo, ClientMessage, FrameMessage } from "../../shared/protocol/messages.ts";
import { PROTOCOL_VERSION, type Seat, type ServerMessage } from "../../shared/protocol/messages.ts";
import { pack, packInPlace, unpack } from "../../shared/protocol/pack.ts";
import { homeOf, type Point } from "../../shared/rules/homes.ts";
import { VIEW } from "./spectator.ts";

/** The most that a player turns between two messages, in radians. */
const TURN = 0.25;

/** How the commonest messages that a bot has no use for go on after their first byte. */
const IGNORED = ["update", "ranking", "overview", "metrics"].map((type) => pack({ type }).slice(1));

/** What all the players of one run have been answered. */
export class Answers {
  /** From each request to its answer, in milliseconds. */
  waits: number[] = [];
  refusals: Record<string, number> = {};

  clear(): void {
    [this.waits, this.refusals] = [[], {}];
  }
}

export interface PlayerRole {
  readonly number: number;
  /** Whether it decodes its frames. That costs more than all else it does, so only some do. */
  readonly decodes: boolean;
  readonly answers: Answers;
  readonly passcode?: string;
}

/** One simulated player with a view of their own, and what happened to it. */
export class Player {
  /** From dialling to the first frame, with a seat. Null until then. */
  joinMs: number | null = null;
  /** Why its connection failed or ended, or why it got no seat. */
  ending: string | null = null;
  /** The server's code for why it gave no seat, or `queued`. */
  refusal: string | null = null;
  /** Whether it was ever sent a damaged frame. */
  wrong = false;
  /** The tick of its latest frame message. */
  tick = 0;
  bytes = 0;
  readonly #role: PlayerRole;
  readonly #socket: WebSocket;
  readonly #random: Random;
  readonly #dialled = performance.now();
  /** When each unanswered request was sent, by its `seq`. */
  readonly #asked = new Map<number, number>();
  #info: ArenaInfo | null = null;
  #decoder: FrameDecoder | null = null;
  #seat: Seat | null = null;
  #seq = 0;
  #predator: number | null = null;
  /** The middle of its view, and where its predator was last said to be. */
  #at: Point = { x: 0, y: 0 };
  #seen: Point | null = null;
  #heading: number;

  constructor(url: string, role: PlayerRole) {
    this.#role = role;
    this.#random = new Random(role.number + 1);
    this.#heading = TAU * this.#random.next();
    const { passcode } = role;
    const hello = { type: "hello", version: PROTOCOL_VERSION, role: "player" } as const;
    this.#socket = new WebSocket(url, { perMessageDeflate: false })
      .on("open", () => this.#send({ ...hello, ...passcode && { passcode } }))
      .on("message", (data: Uint8Array) => this.#receive(data))
      .on("error", ({ message }) => this.ending ??= message)
      .on("close", (code) => this.ending ??= `closed with code ${code}`);
  }

  /** How long each of its unanswered requests has waited. */
  waiting(now: number): number[] {
    return [...this.#asked.values()].map((at) => now - at);
  }

  /** Places a predator somewhere in its view. */
  place(): void {
    if (this.#seat === null) return;
    const { width, height } = this.#info!.space;
    const near = (middle: number, span: number, most: number) =>
      clamp(middle + Math.min(span, most) * (this.#random.next() - 0.5), 0, most);
    const [x, y] = [near(this.#at.x, VIEW.width, width), near(this.#at.y, VIEW.height, height)];
    this.#asked.set(++this.#seq, performance.now());
    this.#send({ type: "place", seq: this.#seq, kind: "predator", x, y });
  }

  /** Turns its predator a little, and has its view follow, as a page's does. */
  steer(): void {
    if (this.#predator === null) return;
    this.#heading += TURN * (2 * this.#random.next() - 1);
    const [dx, dy] = [Math.cos(this.#heading), Math.sin(this.#heading)];
    this.#send({ type: "steer", id: this.#predator, dx, dy });
    if (this.#seen !== null) this.#look(this.#seen);
  }

  leave(): void {
    this.#socket.terminate();
  }

  #send(message: ClientMessage): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(packInPlace(message));
  }

  #look({ x, y }: Point): void {
    [this.#at, this.#seen] = [{ x, y }, null];
    this.#send({ type: "view", x: x - VIEW.width / 2, y: y - VIEW.height / 2, ...VIEW });
  }

  #turnAway(reason: string, message: string): void {
    this.ending ??= message;
    if (this.#seat === null) this.refusal ??= reason;
  }

  #receive(data: Uint8Array): void {
    this.bytes += data.length;
    if (IGNORED.some((start) => start.every((byte, at) => byte === data[at + 1]))) return;
    const message = unpack(data) as ServerMessage | FrameMessage;
    if (!(0 in message)) return this.#handle(message);
    this.tick = message[0];
    if (this.#seat !== null) this.joinMs ??= performance.now() - this.#dialled;
    if (this.#decoder?.decode(message, () => {}) === false) this.wrong = true;
  }

  #handle(message: ServerMessage): void {
    if (message.type === "welcome" || message.type === "sync") {
      this.#info = message.arena;
      this.#decoder = this.#role.decodes ? new FrameDecoder(message.arena) : null;
    }
    if ((message.type === "welcome" || message.type === "joined") && message.player !== null) {
      this.#seat = message.player;
      this.#look(homeOf(message.player.id, this.#info!.space));
    } else if (message.type === "rank" && message.x !== undefined) this.#seen = message as Point;
    else if (message.type === "queued") this.#turnAway("queued", "They were put in the queue.");
    else if (message.type === "error") this.#turnAway(message.reason, message.message);
    else if (message.type === "accepted" || message.type === "rejected") {
      const { waits, refusals } = this.#role.answers;
      waits.push(performance.now() - this.#asked.get(message.seq)!);
      this.#asked.delete(message.seq);
      if (message.type === "accepted") this.#predator = message.id;
      else refusals[message.reason] = (refusals[message.reason] ?? 0) + 1;
    }
  }
}
