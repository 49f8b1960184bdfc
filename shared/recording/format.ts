/** A recording's container: a signature, a version, then records that each carry a checksum. */
import { InputError } from "../engine/errors.ts";
import { pack, unpack } from "../protocol/pack.ts";
import { isPlainMessage } from "../protocol/plain_scan.ts";
import { crc32 } from "./crc32.ts";

/** Version 2 adds model files, and 3 tracks. A recording is written as the first that holds it. */
export const RECORDING_VERSION = 3;
export const RECORDING_EXTENSION = ".hoik";
export const MAX_RECORDING_BYTES: number = 128 * 2 ** 20;
/** The most in a record that is decoded. A checkpoint is passed on as it is, and may be larger. */
export const MAX_RECORD_BYTES: number = 4 * 2 ** 20;

/** What is decoded from a file at once. A full arena's checkpoint has about 150,000 values. */
export const NESTING = { deepest: 16, mostValues: 1_000_000 } as const;

/** A reader passes over kinds that it does not know. */
export const KIND = { header: 1, checkpoint: 2, reel: 3, end: 4 } as const;

/** As in PNG, the odd bytes show up a transfer that took the file for text. */
const SIGNATURE = [0x89, 0x48, 0x4f, 0x49, 0x4b, 0x0d, 0x0a, 0x1a];
export const PREAMBLE_BYTES: number = SIGNATURE.length + 2;
/** A record's length and kind come before its payload, and its checksum after. */
const LEAD = 5;
const TRAIL = 4;

export interface FileRecord {
  readonly kind: number;
  readonly payload: Uint8Array;
  /** Where the next record starts. */
  readonly end: number;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** What a recording starts with. */
export function preamble(version: number = RECORDING_VERSION): Uint8Array {
  return Uint8Array.of(...SIGNATURE, version >> 8, version & 0xff);
}

/** Whether a file that starts with these bytes says that it is a recording. */
export function hasSignature(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, at) => bytes[at] === byte);
}

/** Throws an `InputError` unless a file that starts with these bytes is one that can be read. */
export function checkPreamble(bytes: Uint8Array): void {
  const foreign = SIGNATURE.some((byte, at) => at < bytes.length && bytes[at] !== byte);
  if (foreign || bytes.length === 0) {
    const what = foreign ? "not a Hoik Arena recording" : "empty";
    throw new InputError(`This file is ${what}.`, "not_a_recording");
  }
  if (bytes.length < PREAMBLE_BYTES) throw unplayable("truncated");
  const version = viewOf(bytes).getUint16(SIGNATURE.length);
  if (version === 0) throw unplayable("damaged");
  if (version > RECORDING_VERSION) {
    throw new InputError(
      `This recording is in format ${version}, and this Hoik Arena reads up to format ` +
        `${RECORDING_VERSION}. Upgrade to open it.`,
      "newer_version",
    );
  }
}

/** Throws an `InputError` for a file of more bytes than a recording may have. */
export function checkSize(bytes: number): void {
  if (bytes <= MAX_RECORDING_BYTES) return;
  const message = `This file is too large: a recording holds at most ${
    MAX_RECORDING_BYTES / 2 ** 20
  } MiB.`;
  throw new InputError(message, "too_large");
}

export function unplayable(why: "truncated" | "damaged"): InputError {
  const message = `This recording is ${why} before its first frame, so there is nothing to play.`;
  return new InputError(message, "damaged");
}

export function writeRecord(kind: number, payload: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(LEAD + payload.length + TRAIL);
  const view = viewOf(bytes);
  view.setUint32(0, payload.length);
  view.setUint8(4, kind);
  bytes.set(payload, LEAD);
  view.setUint32(bytes.length - TRAIL, crc32(bytes.subarray(0, -TRAIL)));
  return bytes;
}

/** A record whose payload is MessagePack. */
export function packRecord(kind: number, value: unknown): Uint8Array {
  return writeRecord(kind, pack(value));
}

/** The record that starts at `at`, as a view of the file. No length in it is taken on trust. */
export function readRecord(bytes: Uint8Array, at: number): FileRecord | "truncated" | "damaged" {
  if (at + LEAD + TRAIL > bytes.length) return "truncated";
  const view = viewOf(bytes);
  const length = view.getUint32(at);
  const end = at + LEAD + length + TRAIL;
  if (end > bytes.length) return length > MAX_RECORDING_BYTES ? "damaged" : "truncated";
  if (view.getUint32(end - TRAIL) !== crc32(bytes.subarray(at, end - TRAIL))) return "damaged";
  return { kind: bytes[at + 4], payload: bytes.subarray(at + LEAD, end - TRAIL), end };
}

/** The value in a payload, or undefined if that is not plain MessagePack of a bounded size. */
export function unpackPayload(payload: Uint8Array): unknown {
  if (payload.length > MAX_RECORD_BYTES || !isPlainMessage(payload, NESTING)) return undefined;
  try {
    return unpack(payload);
  } catch {
    return undefined;
  }
}
