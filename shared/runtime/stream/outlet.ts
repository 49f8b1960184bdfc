import type { Channel, RuntimeMetrics } from "../transport.ts";
import { ByteMeter } from "./byte_meter.ts";

/** No client is sent more than this in any second. */
export const MAX_BYTES_PER_SECOND = 150_000;
/** The part of that which is kept for answers, since those cannot wait or be left out. */
const ANSWER_BYTES = 15_000;
/** The rest, for the stream and inspections. */
export const STREAM_BYTES = MAX_BYTES_PER_SECOND - ANSWER_BYTES;
/** The part of the answers' share that is kept for the last answer, a refusal and the close. */
const CLOSING_BYTES = 2000;

/** A client's channel, with the count of what it has been sent against the byte cap. */
export class Outlet {
  readonly #meter = new ByteMeter();
  readonly #traffic: RuntimeMetrics["traffic"] | undefined;

  constructor(readonly channel: Channel, traffic?: RuntimeMetrics["traffic"]) {
    this.#traffic = traffic;
  }

  /** Bytes that the stream and inspections may still take in this second. */
  spare(now: number): number {
    return STREAM_BYTES - this.#meter.recent(now);
  }

  /** Writes whole frames of the transport. */
  write(frames: Uint8Array, now: number): void {
    this.#meter.add(frames.length, now);
    if (this.#traffic !== undefined) {
      this.#traffic.bytes += frames.length;
      this.#traffic.writes++;
    }
    this.channel.write(frames);
  }

  /** Whether the client has asked for so many answers that the next might pass the cap. */
  exhausted(now: number): boolean {
    return this.spare(now) + ANSWER_BYTES < CLOSING_BYTES;
  }
}
