// The build without `eval`, so that the page's content security policy can forbid it.
// @ts-types="msgpackr"
import { Packr } from "msgpackr/index-no-eval";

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

/** Decodes one whole MessagePack value, and throws on anything else. */
export function unpack(bytes: Uint8Array): unknown {
  return packr.unpack(bytes);
}
