import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { FrameDecoder } from "../../shared/protocol/frame_decoder.ts";
import type { FrameMessage, ServerMessage } from "../../shared/protocol/messages.ts";
import { unpack } from "../../shared/protocol/pack.ts";
import { Roster } from "../../shared/protocol/roster.ts";
import type { Scene } from "../../shared/protocol/scene.ts";
import type { ArenaClient } from "../net/client.ts";
import { MAX_GAP, speedOf } from "../render/playback/playback.ts";
import type { ReplayReader, ReplaySource, TimelineMark } from "./source.ts";

/** How far back a viewer can go, in sixtieths of a second. */
export const REWIND_SPAN = 60 * TICKS_PER_SECOND;
/** A minute at the most that a server sends is 9 MB. The rest is for keyframes and bookkeeping. */
const REWIND_BYTES = 16 * 1024 * 1024;
/** Roughly what the runtime spends on keeping one message, besides its bytes. */
const OVERHEAD_BYTES = 320;
/** A seek decodes at most this much. */
const SEGMENT_SPAN = 3 * TICKS_PER_SECOND;
/** No segment grows past this share of the limit, so that the oldest can go without much loss. */
const SEGMENT_SHARE = 1 / 16;

interface BufferedMessage {
  readonly bytes: Uint8Array;
  /** The position of each frame in it. */
  readonly positions: readonly number[];
}

/** A stretch of the stream that can be read without what came before. */
interface Segment {
  readonly from: number;
  /** The roster and a keyframe, made by the page itself. */
  readonly opening: readonly BufferedMessage[];
  readonly messages: BufferedMessage[];
  readonly marks: TimelineMark[];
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
  readonly #segments: Segment[] = [];
  #position = 0;
  #last: { readonly epoch: string; readonly time: number } | null = null;
  /** What the message that is being decoded has brought so far. */
  #positions: number[] = [];
  #marks: TimelineMark[] = [];
  #newestPiece = 0;

  constructor(private readonly client: ArenaClient, private readonly limit = REWIND_BYTES) {
    client.on("frame", (scene) => this.#measure(scene));
    client.on("roster", (roster) => this.#notePieces(roster));
    client.on("stream", (bytes) => this.#keep(bytes));
  }

  /** How far back it reaches, in sixtieths of a second. */
  get span(): number {
    return Math.min(REWIND_SPAN, this.#position - (this.#segments[0]?.from ?? this.#position));
  }

  /** What it holds now. That stays as it is, whatever arrives or is dropped afterwards. */
  source(): ReplaySource & { readonly marks: readonly TimelineMark[] } {
    const segments = this.#segments.map((segment) => ({
      ...segment,
      messages: [...segment.messages],
    }));
    const from = this.#position - this.span;
    return {
      from,
      to: this.#position,
      marks: segments.flatMap(({ marks }) => marks).filter(({ position }) => position >= from),
      open(position: number): ReplayReader {
        const rest = segments.slice(
          Math.max(0, segments.findLastIndex(({ from }) => from <= position)),
        );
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
    if (last === null || gap / speedOf(arena) > REWIND_SPAN) this.#drop(this.#segments.length);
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
    const segments = this.#segments;
    const segment = segments.at(-1);
    if (segment !== undefined) {
      segment.messages.push({ bytes, positions: this.#positions });
      segment.marks.push(...this.#marks);
      this.#count(segment, bytes);
    }
    this.#positions = [];
    this.#marks = [];
    const full = segment === undefined || this.#position - segment.from >= SEGMENT_SPAN ||
      segment.bytes >= this.limit * SEGMENT_SHARE;
    if (full) this.#begin();
    while (segments.length > 1 && segments[1].from <= this.#position - REWIND_SPAN) this.#drop(1);
    while (this.bytes > this.limit) this.#drop(1);
  }

  #begin(): void {
    const from = this.#position;
    const opening = this.client.recap().map((bytes) => ({ bytes, positions: [from] }));
    const segment = { from, opening, messages: [], marks: [], bytes: 0 };
    this.#segments.push(segment);
    for (const { bytes } of opening) this.#count(segment, bytes);
  }

  #count(segment: Segment, { length }: Uint8Array): void {
    segment.bytes += length + OVERHEAD_BYTES;
    this.bytes += length + OVERHEAD_BYTES;
  }

  #drop(segments: number): void {
    for (const { bytes } of this.#segments.splice(0, segments)) this.bytes -= bytes;
  }
}

/** Reads messages as the client did. They were whole then, and the first holds the roster. */
function readerOf(messages: readonly BufferedMessage[]): ReplayReader {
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
