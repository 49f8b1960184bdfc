import { WebSocket } from "ws";
import {
  type ArenaInfo,
  type ClientMessage,
  PROTOCOL_VERSION,
  type ServerMessage,
} from "../../shared/protocol/messages.ts";
import { pack, unpack } from "../../shared/protocol/pack.ts";
import type { Rect } from "../../shared/protocol/tiling.ts";
import type { OverloadMonitor } from "./overload_monitor.ts";
import type { DecodedState, SharedDecoder } from "./shared_decoder.ts";

/** MessagePack's mark for an array of two, which only a frame message begins with. */
const FRAME_MARK = 0x92;

/** What a page on a laptop shows at full size. */
export const VIEW = { width: 1400, height: 1000 };

export interface SpectatorRole {
  /** For frames of the whole arena, or of `view` if there is one. */
  readonly decoder: SharedDecoder;
  readonly view: Rect | null;
  /** Whether it stops reading after its first frame. */
  readonly stalls: boolean;
  readonly strain: OverloadMonitor;
  readonly passcode?: string;
}

/** One simulated spectator, and what happened to it. */
export class Spectator {
  /** From dialling to the first decoded frame. Null until then. */
  joinMs: number | null = null;
  /** Why its connection failed or ended. */
  ending: string | null = null;
  /** Whether it ever decoded something that was damaged, or that another spectator did not. */
  wrong = false;
  /** The tick of its latest frame. */
  tick = 0;
  bytes = 0;
  /** The most that it received in one second of the clock. */
  peakBytes = 0;
  readonly stalls: boolean;
  readonly #part: SpectatorRole;
  readonly #socket: WebSocket;
  readonly #dialled = performance.now();
  #info: ArenaInfo | null = null;
  /** `waiting` leaves frames unread until the server starts the stream afresh. */
  #point: DecodedState | null | "waiting" = null;
  #second = 0;
  #bytesBefore = 0;

  constructor(url: string, part: SpectatorRole) {
    this.#part = part;
    this.stalls = part.stalls;
    this.#socket = new WebSocket(url, { perMessageDeflate: false })
      .on("open", () => this.#greet())
      .on("message", (data: Uint8Array) => this.#receive(data))
      .on("error", ({ message }) => this.ending ??= message)
      .on("close", (code) => this.ending ??= `closed with code ${code}`);
  }

  /** Keeps a stalled spectator from being taken for dead, which would spare the server. */
  keepAlive(): void {
    if (this.#socket.isPaused && this.ending === null) this.#socket.pong();
  }

  leave(): void {
    this.#socket.terminate();
  }

  #send(message: ClientMessage): void {
    this.#socket.send(pack(message));
  }

  #greet(): void {
    const { passcode } = this.#part;
    this.#send({
      type: "hello",
      version: PROTOCOL_VERSION,
      role: "spectator",
      ...passcode && { passcode },
    });
    // Frames do not say which view they are of, so the stream starts again once it is named.
    if (this.#part.view !== null) this.#restart();
  }

  #restart(): void {
    const { view } = this.#part;
    this.#point = "waiting";
    this.#send({ type: "stream", on: false });
    if (view !== null) this.#send({ type: "view", ...view });
    this.#send({ type: "stream", on: true });
  }

  #receive(data: Uint8Array): void {
    const now = performance.now();
    const second = Math.floor(now / 1000);
    if (second !== this.#second) this.#bytesBefore = this.bytes;
    this.#second = second;
    this.bytes += data.length;
    this.peakBytes = Math.max(this.peakBytes, this.bytes - this.#bytesBefore);
    if (this.wrong || this.#part.strain.overwhelmed(now)) return;
    try {
      if (data[0] === FRAME_MARK) this.#follow(data, now);
      else this.#handle(unpack(data) as ServerMessage);
    } catch {
      this.wrong = true;
    }
  }

  #handle(message: ServerMessage): void {
    if (message.type === "welcome" || message.type === "sync") this.#info = message.arena;
    if (message.type === "sync") this.#point = null;
  }

  #follow(message: Uint8Array, now: number): void {
    if (this.#point === "waiting") return;
    const outcome = this.#info && this.#part.decoder.advance(this.#info, this.#point, message);
    if (outcome === "lost") return this.#restart();
    if (outcome === null || outcome === "wrong") return void (this.wrong = true);
    this.#point = outcome;
    this.tick = outcome.tick;
    this.joinMs ??= now - this.#dialled;
    if (this.stalls) this.#socket.pause();
  }
}
