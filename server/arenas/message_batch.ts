/**
 * A loop thread's messages as one. Nearly all are ticks with nothing but numbers and bytes, which
 * cross to another thread far more cheaply in two arrays than as objects with arrays of their own.
 */
import type { Receipt, TickResult } from "../../shared/runtime/calls.ts";
import type { Packet } from "../../shared/runtime/stream/packet.ts";
import type { Addressed, FromSlot } from "./worker_messages.ts";

/** The numbers of a tick, before those of its packet's index. NaN stands for one that is absent. */
const COLUMNS = 8;
const NO_BYTES = new Uint8Array(0);
const NO_INDEX = new Int32Array(0);

/** What a tick has beside its numbers and bytes. */
interface Extras {
  readonly type: "extras";
  readonly result: Partial<TickResult>;
  readonly packet: Partial<Packet>;
  readonly replies: Receipt[];
}

export interface MessageBatch {
  readonly slots: number[];
  /** Null for a tick with no extras. */
  readonly messages: (Exclude<FromSlot, TickResult> | Extras | null)[];
  readonly numbers: Float64Array<ArrayBuffer>;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

function hasAny(fields: Record<string, unknown>): boolean {
  for (const name in fields) if (fields[name] !== undefined) return true;
  return false;
}

export function encodeBatch(addressed: readonly Addressed<FromSlot>[]): MessageBatch {
  let [numberCount, byteCount] = [0, 0];
  for (const [, message] of addressed) {
    if (message.type !== "tick") continue;
    numberCount += COLUMNS + message.packet.index.length;
    byteCount += message.packet.bytes.length;
  }
  const [numbers, allBytes] = [new Float64Array(numberCount), new Uint8Array(byteCount)];
  let [at, byte] = [0, 0];
  const messages = addressed.map(([, message]): MessageBatch["messages"][number] => {
    if (message.type !== "tick") return message;
    const { type: _, packet: whole, replies, timing, sentAt, nextTick, ...result } = message;
    const { tick, bytes, index, ...packet } = whole;
    numbers[at++] = tick;
    numbers[at++] = bytes.length;
    numbers[at++] = index.length;
    numbers[at++] = timing?.busyMs ?? NaN;
    numbers[at++] = Number(timing?.onTime);
    numbers[at++] = sentAt ?? NaN;
    numbers[at++] = nextTick?.at ?? NaN;
    numbers[at++] = nextTick?.periodMs ?? NaN;
    numbers.set(index, at);
    allBytes.set(bytes, byte);
    at += index.length;
    byte += bytes.length;
    const plain = replies.length === 0 && !hasAny(result) && !hasAny(packet);
    return plain ? null : { type: "extras", result, packet, replies };
  });
  return { slots: addressed.map(([slot]) => slot), messages, numbers, bytes: allBytes };
}

export function decodeBatch(batch: MessageBatch): Addressed<FromSlot>[] {
  const { slots, messages, numbers, bytes } = batch;
  let [at, byte] = [0, 0];
  return messages.map((message, place) => {
    if (message !== null && message.type !== "extras") return [slots[place], message];
    const row = at;
    const [byteCount, indexCount] = [numbers[row + 1], numbers[row + 2]];
    const [busyMs, sentAt, dueAt] = [numbers[row + 3], numbers[row + 5], numbers[row + 6]];
    const index = indexCount > 0 ? new Int32Array(indexCount) : NO_INDEX;
    at += COLUMNS;
    for (let i = 0; i < indexCount; i++) index[i] = numbers[at++];
    // A sleeping arena keeps its last packets, and an empty one must not keep the batch with it.
    const own = byteCount > 0 ? bytes.subarray(byte, byte += byteCount) : NO_BYTES;
    const result: TickResult = {
      type: "tick",
      packet: { tick: numbers[row], bytes: own, index, ...message?.packet },
      replies: message?.replies ?? [],
      timing: Number.isNaN(busyMs) ? undefined : { busyMs, onTime: numbers[row + 4] === 1 },
      sentAt: Number.isNaN(sentAt) ? undefined : sentAt,
      nextTick: Number.isNaN(dueAt) ? undefined : { at: dueAt, periodMs: numbers[row + 7] },
      ...message?.result,
    };
    return [slots[place], result];
  });
}
