import { Buffer } from "node:buffer";
import { bytesIn, concat } from "../../shared/protocol/frame_message.ts";
import type { Transport } from "../../shared/runtime/transport.ts";

// A crowd's messages are cut from this pool, and at its default of 8 KiB it lasts only a few.
Buffer.poolSize = 64 * 1024;

const FINAL_BINARY = 0x82;
const FINAL_PONG = 0x8a;

/** Whole WebSocket frames (RFC 6455, section 5.2), so that one buffer can go to every socket. */
export const WEBSOCKET: Transport = {
  frame: (message) => framed(FINAL_BINARY, message),
  // `Buffer.concat` takes several times as long.
  join: (frames) => concat(frames, Buffer.allocUnsafe(bytesIn(frames))),
};

/** The whole frame that answers a WebSocket ping. */
export function pongFrame(payload: Uint8Array): Buffer {
  return framed(FINAL_PONG, payload);
}

function framed(first: number, payload: Uint8Array): Buffer {
  const { length } = payload;
  const header = length < 126 ? 2 : length < 65536 ? 4 : 10;
  const bytes = Buffer.allocUnsafe(header + length);
  bytes[0] = first;
  bytes[1] = header === 2 ? length : header === 4 ? 126 : 127;
  if (header === 4) bytes.writeUInt16BE(length, 2);
  if (header === 10) bytes.writeBigUInt64BE(BigInt(length), 2);
  bytes.set(payload, header);
  return bytes;
}
