import { Buffer } from "node:buffer";
import { pack } from "../../shared/protocol/pack.ts";
import type { FrameMessage, ServerMessage } from "../../shared/protocol/messages.ts";

const FINAL_BINARY = 0x82;
const FINAL_PONG = 0x8a;

/**
 * A message as the bytes of a whole WebSocket frame (RFC 6455, section 5.2). Framing it once lets
 * the same buffer go to every socket, and lets several messages share one write.
 */
export function onWire(message: ServerMessage | FrameMessage): Buffer {
  return framed(FINAL_BINARY, pack(message));
}

/** The whole frame that answers a WebSocket ping. */
export function pongOnWire(payload: Uint8Array): Buffer {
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
