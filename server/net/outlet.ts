import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import type { ServerMessage } from "../../shared/protocol/messages.ts";
import type { Traffic } from "../telemetry.ts";
import { ByteMeter } from "./byte_meter.ts";
import { onWire } from "./wire.ts";

/** No client is sent more than this in any second. */
export const MAX_BYTES_PER_SECOND = 150_000;
/** The part of that which is kept for answers, since those cannot wait or be left out. */
const ANSWER_BYTES = 15_000;
/** The rest, for the stream and inspections. */
export const STREAM_BYTES = MAX_BYTES_PER_SECOND - ANSWER_BYTES;
/** The part of the answers' share that is kept for the last answer, a refusal and the close. */
const FAREWELL_BYTES = 2000;
/** A client that leaves this much unread, even after it was skipped, is cut off. */
const MAX_BACKLOG_BYTES = 512 * 1024;

/** The sending half of one WebSocket. */
export class Outlet {
  readonly #meter = new ByteMeter();
  readonly #socket: WebSocket;
  readonly #stream: Duplex;
  readonly #traffic: Traffic;

  /** @param stream The connection under `socket`, which must not use compression. */
  constructor(socket: WebSocket, stream: Duplex, traffic: Traffic) {
    this.#socket = socket;
    this.#stream = stream;
    this.#traffic = traffic;
  }

  /** Bytes that the operating system has not taken yet. */
  get backlog(): number {
    return this.#stream.writableLength;
  }

  /** Bytes that the stream and inspections may still take in this second. */
  spare(now: number): number {
    return STREAM_BYTES - this.#meter.recent(now);
  }

  /** Writes whole WebSocket frames, as `onWire` makes them. */
  write(bytes: Uint8Array, now: number = performance.now()): void {
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    if (this.backlog > MAX_BACKLOG_BYTES) return this.#socket.terminate();
    this.#meter.add(bytes.length, now);
    this.#traffic.bytes += bytes.length;
    this.#traffic.writes++;
    this.#stream.write(bytes);
  }

  send(message: ServerMessage): void {
    this.write(onWire(message));
  }

  /** Whether the client has asked for so many answers that the next might pass the cap. */
  exhausted(now: number): boolean {
    return this.spare(now) + ANSWER_BYTES < FAREWELL_BYTES;
  }
}
