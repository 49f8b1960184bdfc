import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { FrameDecoder } from "../../shared/protocol/frame_decoder.ts";
import type { FrameMessage, ServerMessage } from "../../shared/protocol/messages.ts";
import { unpack } from "../../shared/protocol/pack.ts";
import { Roster } from "../../shared/protocol/roster.ts";
import type { Scene } from "../../shared/protocol/scene.ts";
import type { ArenaClient } from "../net/client.ts";
import { MAX_GAP, speedOf } from "../render/playback/playback.ts";
import type { Mark, Reel, ReelReader } from "./reel.ts";

/** How far back a viewer can go, in sixtieths of a second. */
export const REWIND_SPAN = 60 * TICKS_PER_SECOND;
/** A minute at the most that a server sends is 9 MB. The rest is for keyframes and bookkeeping. */
export const REWIND_BYTES = 16 * 1024 * 1024;
/** Roughly what the runtime spends on keeping one message, besides its bytes. */
const OVERHEAD_BYTES = 320;
/** A seek decodes at most this much. */
const PART_SPAN = 3 * TICKS_PER_SECOND;
/** No part grows past this share of the limit, so that the oldest can go without much loss. */
const PART_SHARE = 1 / 16;

interface Kept {
  readonly bytes: Uint8Array;
  /** The position of each frame in it. */
  readonly positions: readonly number[];
}

/** A stretch of the stream that can be read without what came before. */
interface Part {
  readonly from: number;
  /** The standing and a keyframe, made by the page itself. */
  readonly opening: readonly Kept[];
  readonly messages: Kept[];
  readonly marks: Mark[];
  bytes: number;
}

/**
 * Keeps the bytes that a client received in the last minute. Its positions count the time for
 * which the arena was seen to run, so a pause or an outage takes no room, and slow motion stays
 * slow. The server knows nothing of it.
 */
export class RewindBuffer {
  /** What it holds now, with an allowance for bookkeeping. */
  bytes = 0;
  readonly #parts: Part[] = [];
  #position = 0;
  #last: { readonly epoch: string; readonly time: number } | null = null;
  /** What the message that is being decoded has brought so far. */
  #positions: number[] = [];
  #marks: Mark[] = [];
  #newestPiece = 0;

  constructor(private readonly client: ArenaClient, private readonly limit = REWIND_BYTES) {
    client.on("frame", (scene) => this.#measure(scene));
    client.on("roster", (roster) => this.#notePieces(roster));
    client.on("stream", (bytes) => this.#keep(bytes));
  }

  /** How far back it reaches, in sixtieths of a second. */
  get span(): number {
    return Math.min(REWIND_SPAN, this.#position - (this.#parts[0]?.from ?? this.#position));
  }

  /** What it holds now. That stays as it is, whatever arrives or is dropped afterwards. */
  reel(): Reel & { readonly marks: readonly Mark[] } {
    const parts = this.#parts.map((part) => ({ ...part, messages: [...part.messages] }));
    const from = this.#position - this.span;
    return {
      from,
      to: this.#position,
      marks: parts.flatMap(({ marks }) => marks).filter(({ position }) => position >= from),
      open(position: number): ReelReader {
        const rest = parts.slice(Math.max(0, parts.findLastIndex(({ from }) => from <= position)));
        return readerOf([rest[0]?.opening ?? [], ...rest.map(({ messages }) => messages)].flat());
      },
    };
  }

  #measure({ time, captures }: Scene): void {
    const { arena } = this.client.roster!;
    const last = this.#last;
    const gap = last?.epoch === arena.epoch ? time - last.time : -1;
    this.#last = { epoch: arena.epoch, time };
    // What came before so long an absence is no part of the last minute.
    if (last === null || gap / speedOf(arena) > REWIND_SPAN) this.#drop(this.#parts.length);
    else if (gap >= 0 && gap <= MAX_GAP) this.#position += gap / speedOf(arena);
    else this.#marks.push({ position: ++this.#position, kind: "break" });
    if (captures.count > 0) this.#marks.push({ position: this.#position, kind: "capture" });
    this.#positions.push(this.#position);
  }

  #notePieces({ arena, pieces }: Roster): void {
    const known = arena.epoch === this.#last?.epoch ? this.#newestPiece : null;
    this.#newestPiece = known ?? 0;
    for (const { id, kind, born } of pieces.values()) {
      this.#newestPiece = Math.max(this.#newestPiece, id);
      if (known === null || id <= known || born) continue;
      this.#marks.push({ position: this.#position, kind });
    }
  }

  #keep(bytes: Uint8Array): void {
    const parts = this.#parts;
    const part = parts.at(-1);
    if (part !== undefined) {
      part.messages.push({ bytes, positions: this.#positions });
      part.marks.push(...this.#marks);
      this.#count(part, bytes);
    }
    this.#positions = [];
    this.#marks = [];
    const full = part === undefined || this.#position - part.from >= PART_SPAN ||
      part.bytes >= this.limit * PART_SHARE;
    if (full) this.#begin();
    while (parts.length > 1 && parts[1].from <= this.#position - REWIND_SPAN) this.#drop(1);
    while (this.bytes > this.limit) this.#drop(1);
  }

  #begin(): void {
    const from = this.#position;
    const opening = this.client.recap().map((bytes) => ({ bytes, positions: [from] }));
    const part = { from, opening, messages: [], marks: [], bytes: 0 };
    this.#parts.push(part);
    for (const { bytes } of opening) this.#count(part, bytes);
  }

  #count(part: Part, { length }: Uint8Array): void {
    part.bytes += length + OVERHEAD_BYTES;
    this.bytes += length + OVERHEAD_BYTES;
  }

  #drop(parts: number): void {
    for (const { bytes } of this.#parts.splice(0, parts)) this.bytes -= bytes;
  }
}

/** Reads messages as the client did. They were whole then, and the first holds the standing. */
function readerOf(messages: readonly Kept[]): ReelReader {
  let next = 0;
  let roster: Roster;
  let decoder: FrameDecoder;
  return {
    read(show): boolean {
      if (next === messages.length) return false;
      const { bytes, positions } = messages[next++];
      const message = unpack(bytes) as ServerMessage | FrameMessage;
      if (0 in message) {
        let frame = 0;
        decoder.decode(message, (scene) => show(positions[frame++], scene, roster));
      } else if (message.type === "update") {
        roster.apply(message);
        if (message.arena) decoder.retune(message.arena);
      } else if (message.type === "welcome" || message.type === "sync") {
        roster = new Roster(message);
        decoder = new FrameDecoder(message.arena);
      }
      return true;
    },
  };
}
