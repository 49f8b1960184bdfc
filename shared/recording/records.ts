/** What a recording's records hold. */
import type { LoggedCommand } from "../arena/commands.ts";
import type { ModelInfo, PieceKind } from "../engine/model.ts";
import { concat } from "../protocol/frame_message.ts";
import type { FrameMessage, Metrics, Standing, Update } from "../protocol/messages.ts";
import { KIND, viewOf, writeRecord } from "./format.ts";

export const HASH_BYTES = 8;
export const MAX_TITLE_LENGTH = 200;
/** With the limit on agents, this bounds the memory that decoding any file takes. */
export const MAX_FRAME_BYTES: number = 512 * 1024;
export const MAX_FRAME_AGENTS = 100_000;

/** Why a recording of tracks is not simulated, as the end of a sentence. */
export const NOT_SIMULATED = "it holds imported tracks, which no model here made";

/** What a recording of imported tracks says of them. */
export interface TracksInfo {
  readonly layout: string;
  /** Predators included. */
  readonly animals: number;
  readonly frames: number;
  readonly timeUnit: "s" | "frame";
  readonly lengthUnit: string | null;
  /** The tracks' time, in `timeUnit`, that passes in one second of play. */
  readonly pace: number;
  /** Added to a position in a frame, it gives the position in the tracks: x, y and z. */
  readonly origin: readonly number[];
  /** Over all frames, from the exact positions. */
  readonly measures: Readonly<Record<string, number | null>>;
  readonly notes: readonly string[];
}

export interface Header {
  readonly title: string;
  /** When it was saved, in milliseconds since 1970. */
  readonly createdAt: number;
  /** The version of the engine that simulated it. */
  readonly engine: number;
  /** The model as it was then. Nothing in playing a recording asks the registry. */
  readonly model: ModelInfo;
  /** The text of a model file at the first tick. Each edit is in an update. */
  readonly source?: string;
  /** Present if it was imported from tracks. It then has no checkpoint, and its hashes are zero. */
  readonly tracks?: TracksInfo;
  /** The first and last tick that were saved. A truncated file ends sooner. */
  readonly from: number;
  readonly to: number;
  /** The level of detail of its frames, as a place in `ArenaInfo.levels`. */
  readonly level: number;
  /** The same in a sentence. */
  readonly detail: string;
}

/** Something to show on a timeline. */
export interface Mark {
  readonly tick: number;
  /** The kind of piece that was placed, or a capture. */
  readonly kind: PieceKind | "capture";
  /** Whose it was, and their name at the time. Null for a wild predator's capture. */
  readonly player: number | null;
  readonly name: string | null;
  readonly x: number;
  readonly y: number;
  /** Captures in quick succession share the first one's mark. */
  readonly count: number;
}

export type Sync = { readonly type: "sync" } & Standing;
export type Message = Sync | Update | Metrics | FrameMessage;
export type TimedMessage = readonly [tick: number, message: Message];

/** All that happened in a short run of ticks. */
export interface Reel {
  /** Its first tick. */
  readonly tick: number;
  /** Playing can start at a reel whose first message is a `sync`: its first frame is a keyframe. */
  readonly messages: readonly TimedMessage[];
  readonly commands: readonly LoggedCommand[];
  readonly marks: readonly Mark[];
  /** The world's hash at each of its ticks, once that tick's commands have been applied. */
  readonly hashes: Uint8Array;
}

/** An arena's state at a tick, once that tick's commands have been applied. */
export interface SavedState {
  readonly tick: number;
  readonly hash: string;
  /** An encoded `Checkpoint`. */
  readonly bytes: Uint8Array;
}

export function isFrame(message: Message): message is FrameMessage {
  return Array.isArray(message);
}

export function hashToBytes(hash: string): Uint8Array {
  const bytes = new Uint8Array(HASH_BYTES);
  viewOf(bytes).setBigUint64(0, BigInt(`0x${hash}`));
  return bytes;
}

/** The hash at a place in a run of them. */
export function hashIn(hashes: Uint8Array, index: number): string {
  return viewOf(hashes).getBigUint64(index * HASH_BYTES).toString(16).padStart(2 * HASH_BYTES, "0");
}

const STATE_LEAD = 8 + HASH_BYTES;

export function writeState({ tick, hash, bytes }: SavedState): Uint8Array {
  const lead = new Uint8Array(8);
  viewOf(lead).setBigUint64(0, BigInt(tick));
  return writeRecord(KIND.checkpoint, concat([lead, hashToBytes(hash), bytes]));
}

export function readState(payload: Uint8Array): SavedState | null {
  if (payload.length < STATE_LEAD) return null;
  const tick = Number(viewOf(payload).getBigUint64(0));
  return { tick, hash: hashIn(payload, 1), bytes: payload.subarray(STATE_LEAD) };
}
