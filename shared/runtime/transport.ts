/** How the runtime's messages reach clients: over WebSockets, or through a message port. */
import { concat } from "../protocol/frame_message.ts";

/**
 * Turns messages into the bytes of one kind of connection. A message is framed once, however many
 * clients get it, and frames that are joined go out in one write.
 */
export interface Transport {
  frame(message: Uint8Array): Uint8Array;
  join(frames: readonly Uint8Array[]): Uint8Array;
}

/** The sending half of one client's connection. */
export interface Channel {
  /** Bytes that were written and have not gone out yet. */
  readonly backlog: number;
  /** Takes whole frames. Does nothing once it is closed. */
  write(frames: Uint8Array): void;
  /** Takes a WebSocket's close code and reason. */
  close(code: number, reason: string): void;
}

/** What a host may want to count. */
export interface RuntimeMetrics {
  /** These change too often for a call each. */
  readonly traffic: { bytes: number; writes: number; skips: number };
  refusal(reason: string): void;
  /** @param onTime Whether the tick ended before the next was due. */
  tick(arena: string, busyMs: number, onTime: boolean): void;
}

const HEADER_BYTES = 4;

/** For connections that carry plain bytes: each message has its length in front. */
export const LENGTH_PREFIXED: Transport = {
  frame(message) {
    const bytes = new Uint8Array(HEADER_BYTES + message.length);
    new DataView(bytes.buffer).setUint32(0, message.length);
    bytes.set(message, HEADER_BYTES);
    return bytes;
  },
  join: concat,
};

/** The messages in one write of `LENGTH_PREFIXED` frames. */
export function* messagesIn(frames: Uint8Array): Generator<Uint8Array> {
  const view = new DataView(frames.buffer, frames.byteOffset, frames.length);
  for (let at = 0; at < frames.length;) {
    const start = at + HEADER_BYTES;
    at = start + view.getUint32(at);
    yield frames.subarray(start, at);
  }
}
