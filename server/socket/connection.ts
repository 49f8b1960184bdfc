import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import { RateLimit } from "../../shared/runtime/rate_limit.ts";
import type { Session } from "../../shared/runtime/session.ts";
import type { Channel } from "../../shared/runtime/transport.ts";
import { pongFrame } from "./framing.ts";
import type { Watchdog, Watched } from "./watchdog.ts";

const MESSAGES_PER_SECOND = 60;
const MESSAGE_BURST = 120;
/** A client that leaves this much unread, even after it was skipped, is cut off. */
const MAX_BACKLOG_BYTES = 512 * 1024;
/** In the watchdog's rounds, of a second each. */
const HELLO_ROUNDS = 6;
const PING_ROUNDS = 10;
const SILENT_ROUNDS = 30;
const CLOSING_ROUNDS = 3;
/** RFC 6455's code for a kind of data that the endpoint does not take. */
const UNSUPPORTED_DATA = 1003;

/** The socket half of a session: only binary messages, at a fair rate, from a live peer get through. */
export class Connection implements Channel, Watched {
  readonly session: Session;
  readonly #socket: WebSocket;
  readonly #stream: Duplex;
  readonly #watchdog: Watchdog;
  readonly #rate = new RateLimit(MESSAGES_PER_SECOND, MESSAGE_BURST);
  #ended = false;
  #rounds = 0;
  #silentRounds = 0;

  /** @param stream The connection under `socket`, which must not use compression. */
  constructor(
    socket: WebSocket,
    stream: Duplex,
    watchdog: Watchdog,
    open: (channel: Channel) => Session,
  ) {
    this.#socket = socket;
    this.#stream = stream;
    this.#watchdog = watchdog;
    const session = this.session = open(this);
    watchdog.add(this);
    socket.on("message", (data, binary) => {
      if (!this.#heard()) return;
      if (binary) session.receive(data as Uint8Array);
      else session.expel("malformed", "Send MessagePack in binary frames.", UNSUPPORTED_DATA);
    });
    socket.on("ping", (data) => this.#heard() && session.reply(pongFrame(data)));
    socket.on("pong", () => this.#heard());
    // By now `ws` has sent the close code that fits, such as 1009 for a message that is too large.
    socket.on("error", () => this.#end());
    socket.on("close", () => {
      watchdog.delete(this);
      this.#end();
    });
  }

  get backlog(): number {
    return this.#stream.writableLength;
  }

  write(frames: Uint8Array): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (this.backlog > MAX_BACKLOG_BYTES) this.#socket.terminate();
    else this.#stream.write(frames);
  }

  close(code: number, reason: string): void {
    this.#socket.close(code, reason);
    this.#end();
  }

  visit(): void {
    this.#rounds++;
    if (++this.#silentRounds > (this.#ended ? CLOSING_ROUNDS : SILENT_ROUNDS)) {
      this.#socket.terminate();
    } else if (this.#ended) return;
    else if (!this.session.greeted && this.#rounds >= HELLO_ROUNDS) {
      this.session.expel("hello_timeout", "No hello came in time.");
    } else if (this.#rounds % PING_ROUNDS === 0) this.#socket.ping();
  }

  #end(): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#silentRounds = 0;
    this.session.end();
  }

  /** Counts anything that the peer sent, and returns whether to act on it. */
  #heard(): boolean {
    if (this.#ended) return false;
    this.#silentRounds = 0;
    const now = performance.now();
    if (this.#rate.allow(now) || this.#watchdog.stalled(now)) return true;
    this.session.expel("flooding", `Send at most ${MESSAGES_PER_SECOND} messages a second.`);
    return false;
  }
}
