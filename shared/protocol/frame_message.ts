import { BitWriter } from "./bits.ts";
import type { FrameMessage } from "./messages.ts";

/** One frame for one viewer: a chunk for each tile that they hold from now on. */
export interface Frame {
  readonly tick: number;
  readonly level: number;
  readonly chunks: readonly Uint8Array[];
}

const header = new BitWriter();

/** Joins frames, of which there is at least one, into a message. */
export function frameMessage(frames: readonly Frame[]): FrameMessage {
  const parts: Uint8Array[] = [];
  for (const { tick, level, chunks } of frames) {
    header.number(tick - frames[0].tick);
    header.number(level);
    header.number(chunks.length);
    parts.push(header.take(), ...chunks);
  }
  return [frames[0].tick, concat(parts)];
}

/** The parts, one after another. */
export function concat(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
