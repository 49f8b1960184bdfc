import { type ClientMessage, CLOSE } from "../../shared/protocol/messages.ts";
import { pack } from "../../shared/protocol/pack.ts";
import { backoffDelay } from "./backoff.ts";

/** The part of the standard WebSocket that `ReconnectingSocket` uses. */
export interface SocketLike {
  binaryType: string;
  readonly readyState: number;
  onopen: (() => void) | null;
  onmessage: ((event: { data: unknown }) => void) | null;
  onclose: ((event: { code: number; reason?: string }) => void) | null;
  onerror: (() => void) | null;
  send(bytes: Uint8Array): void;
  close(code?: number): void;
}

export interface SocketHandlers {
  open(): void;
  message(bytes: Uint8Array): void;
  /** The socket is gone. Returns whether to connect again. */
  lost(code: number, reason: string): boolean;
}

const OPEN = 1;
/** The close code of a connection that ended without a close frame. */
const ABNORMAL = 1006;
const HEARTBEAT_MS = 2000;
/** Counted in heartbeats, not time, so that a throttled or frozen tab keeps its connection. */
const SILENT_BEATS = 5;

/** A WebSocket that notices silence and comes back by itself. */
export class ReconnectingSocket {
  #socket: SocketLike | null = null;
  #failures = 0;
  #silence = 0;
  #retry: ReturnType<typeof setTimeout> | undefined;
  readonly #heartbeat: ReturnType<typeof setInterval>;
  readonly #dial: () => SocketLike;
  readonly #handlers: SocketHandlers;

  constructor(dial: () => SocketLike, handlers: SocketHandlers) {
    this.#dial = dial;
    this.#handlers = handlers;
    this.#connect();
    this.#heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
  }

  /** Sends a message if the socket is open, and drops it otherwise. */
  send(message: ClientMessage): void {
    if (this.#socket?.readyState === OPEN) this.#socket.send(pack(message));
  }

  /** Records that the connection works, so that the next backoff starts short. */
  settle(): void {
    this.#failures = 0;
    this.#beat();
  }

  /** Gives up the connection as if it had closed with this code, and starts another. */
  restart(code: number = CLOSE.malformed): void {
    if (this.#socket !== null) this.#lose(code);
  }

  /** Skips the rest of a backoff. */
  retryNow(): void {
    if (this.#retry !== undefined) this.#connect();
  }

  close(): void {
    clearInterval(this.#heartbeat);
    clearTimeout(this.#retry);
    this.#retry = undefined;
    this.#hangUp();
  }

  #connect(): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    this.#silence = 0;
    const socket = this.#socket = this.#dial();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#handlers.open();
    socket.onerror = () => {}; // A close event follows, and says more.
    socket.onclose = ({ code, reason }) => this.#lose(code, reason);
    socket.onmessage = ({ data }) => {
      this.#silence = 0;
      this.#handlers.message(new Uint8Array(data as ArrayBuffer));
    };
  }

  #beat(): void {
    if (this.#socket === null) return;
    if (++this.#silence > SILENT_BEATS) this.#lose(ABNORMAL);
    else this.send({ type: "ping", time: performance.now() });
  }

  #lose(code: number, reason = ""): void {
    this.#hangUp();
    // Set first, so that a handler which closes the socket cancels it.
    this.#retry = setTimeout(() => this.#connect(), backoffDelay(this.#failures++, Math.random()));
    if (!this.#handlers.lost(code, reason)) this.close();
  }

  #hangUp(): void {
    const socket = this.#socket;
    if (socket === null) return;
    this.#socket = null;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(1000);
  }
}
