// The build without `eval`, so that the page's content security policy can forbid it.
// @ts-types="msgpackr"
import { Packr } from "msgpackr/index-no-eval";
import { BitWriter } from "./bits.ts";

const OPTIONS = {
  useRecords: false,
  variableMapSize: true,
  skipValues: [undefined],
  int64AsType: "number" as const,
};
const packr = new Packr(OPTIONS);

/** Encodes a message as plain MessagePack, in bytes of its own. */
export function pack(message: unknown): Uint8Array<ArrayBuffer> {
  return new Uint8Array(packr.pack(message));
}

/** As `pack`, but a part of a larger buffer, for a caller that copies it at once. */
export function packInPlace(message: unknown): Uint8Array {
  return packr.pack(message);
}

const ARRAY_16 = 0xdc;
const spliced = new BitWriter();
const packedNames = new Map<string, Uint8Array>();

/**
 * As `packInPlace`, with further fields: lists of values that are packed already. An empty list is
 * left out. The next call changes the bytes. There may be 15 fields in all, and 65,535 in a list.
 */
export function packWithLists(
  message: object,
  lists: Readonly<Record<string, readonly Uint8Array[]>>,
): Uint8Array {
  spliced.bytes(packr.pack(message));
  let added = 0;
  for (const name in lists) {
    const values = lists[name];
    if (values.length === 0) continue;
    added++;
    if (!packedNames.has(name)) packedNames.set(name, pack(name));
    spliced.bytes(packedNames.get(name)!);
    spliced.bits((ARRAY_16 << 16) | values.length, 24);
    for (const value of values) spliced.bytes(value);
  }
  const bytes = spliced.lend();
  // A small map's first byte ends in the number of its fields.
  bytes[0] += added;
  return bytes;
}

/** Decodes one whole MessagePack value, and throws on anything else. */
export function unpack(bytes: Uint8Array): unknown {
  return packr.unpack(bytes);
}
