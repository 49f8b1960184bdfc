import { BitWriter } from "./bits.ts";
import type { FrameMessage } from "./messages.ts";
import { packInPlace } from "./pack.ts";

/** One frame for one viewer: a chunk for each tile that they hold from now on. */
export interface Frame {
  readonly tick: number;
  readonly level: number;
  readonly chunks: readonly Uint8Array[];
}

const out = new BitWriter();

function write(frames: readonly Frame[]): BitWriter {
  for (const { tick, level, chunks } of frames) {
    out.number(tick - frames[0].tick);
    out.number(level);
    out.number(chunks.length);
    out.align();
    for (const chunk of chunks) out.bytes(chunk);
  }
  return out;
}

/** Joins frames, of which there is at least one, into a message. */
export function frameMessage(frames: readonly Frame[]): FrameMessage {
  return [frames[0].tick, write(frames).take()];
}

/** The same message as `packInPlace` gives it, with no copy made on the way. */
export function packFrames(frames: readonly Frame[]): Uint8Array {
  return packInPlace([frames[0].tick, write(frames).lend()]);
}

export function bytesIn(parts: readonly Uint8Array[]): number {
  return parts.reduce((bytes, { length }) => bytes + length, 0);
}

/** The parts, one after another, in `bytes`, which has just the room for them. */
export function concat(
  parts: readonly Uint8Array[],
  bytes: Uint8Array = new Uint8Array(bytesIn(parts)),
): Uint8Array {
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
