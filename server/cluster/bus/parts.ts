/** Cuts a message into parts that NATS will carry, and puts them together again. */
import { Buffer } from "node:buffer";
import { PROTOCOL_VERSION } from "../../../shared/protocol/messages.ts";

/** Raise it with any change to `messages.ts` or to the header. */
export const CLUSTER_VERSION = 2;
/** The two versions, the sender's name, the message's number, this part's, and how many. */
const AT = { sender: 2, number: 10, part: 14, parts: 18, body: 22 };
/** Senders whose unfinished message is kept. Each has at most one, since its parts are in a row. */
const MOST_UNFINISHED = 64;

/** @param sender Eight bytes in hexadecimal. */
export function cut(body: Uint8Array, sender: string, number: number, most: number): Buffer[] {
  const room = most - AT.body;
  const count = Math.max(1, Math.ceil(body.length / room));
  return Array.from({ length: count }, (_, part) => {
    const slice = body.subarray(part * room, (part + 1) * room);
    const bytes = Buffer.allocUnsafe(AT.body + slice.length);
    bytes.set([CLUSTER_VERSION, PROTOCOL_VERSION]);
    bytes.write(sender, AT.sender, "hex");
    bytes.writeUInt32BE(number >>> 0, AT.number);
    bytes.writeUInt32BE(part, AT.part);
    bytes.writeUInt32BE(count, AT.parts);
    bytes.set(slice, AT.body);
    return bytes;
  });
}

/** Whether this program can read a part. */
export function readable(part: Uint8Array): boolean {
  return part.length >= AT.body && part[0] === CLUSTER_VERSION && part[1] === PROTOCOL_VERSION;
}

/** Gathers the parts that come on one subscription. A message that lacks one is lost whole. */
export class Reassembler {
  readonly #unfinished = new Map<string, { number: number; slices: Uint8Array[] }>();

  /** Returns the message that this part completes, if it does. */
  add(data: Uint8Array): { sender: string; body: Uint8Array } | null {
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
    const sender = bytes.toString("hex", AT.sender, AT.number);
    const [number, part] = [bytes.readUInt32BE(AT.number), bytes.readUInt32BE(AT.part)];
    const begun = part === 0 ? { number, slices: [] } : this.#unfinished.get(sender);
    this.#unfinished.delete(sender);
    if (begun?.number !== number || begun.slices.length !== part) return null;
    if (begun.slices.push(bytes.subarray(AT.body)) === bytes.readUInt32BE(AT.parts)) {
      return { sender, body: Buffer.concat(begun.slices) };
    }
    if (this.#unfinished.set(sender, begun).size > MOST_UNFINISHED) {
      this.#unfinished.delete(this.#unfinished.keys().next().value!);
    }
    return null;
  }
}
