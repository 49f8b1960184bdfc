import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import { bytesIn, type Frame, packFrames } from "../../protocol/frame_message.ts";
import type { Transport } from "../transport.ts";
import type { Chunks } from "./packet.ts";
import { holds, type TileSet } from "./tile_sets.ts";

/** Packets kept, up to normal speed. A reader who is further behind starts again from the present. */
const KEPT = 64;

/** One packet, ready to be cut into messages. */
export interface FramedPacket {
  readonly tick: number;
  readonly levels: readonly (ReadonlyMap<number, Chunks> | undefined)[];
  /** Control messages for everyone, framed. */
  readonly notes: readonly Uint8Array[];
  /** Framed, for those who have named a view. */
  readonly overview?: Uint8Array;
  /** Framed metrics that a crowd goes without. */
  readonly extra?: Uint8Array;
}

/** What a reader gets beside frames and notes. */
export interface Extras {
  readonly overview: boolean;
  readonly extra: boolean;
}

/** What one write brings a reader. */
export interface Delivery {
  /** Framed messages, and their bytes in all. */
  readonly parts: readonly Uint8Array[];
  readonly length: number;
  /** Whether it moves them on to the tile set that they want. */
  readonly switches: boolean;
  /** The parts in one buffer, once a reader has needed that. */
  joined: Uint8Array | null;
}

/** A delivery, with what it was made for. */
interface Made extends Delivery, Extras {
  readonly from: number;
  readonly held: TileSet | null;
}

/** The latest packets, and the writes that are made from them. Readers alike share one buffer. */
export class PacketRing {
  /** The number of the next packet to come. */
  next = 0;
  readonly #transport: Transport;
  readonly #entries = new Map<number, FramedPacket>();
  /** Those that end with the latest packet, by the tile set that is wanted. */
  #deliveries = new Map<TileSet | null, Made[]>();

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  add(entry: FramedPacket, packetsPerSecond: number): void {
    const kept = KEPT * Math.max(1, packetsPerSecond / TICKS_PER_SECOND);
    this.#entries.set(this.next++, entry);
    while (this.#entries.size > kept) this.#entries.delete(this.next - this.#entries.size);
    if (this.#deliveries.size > 0) this.#deliveries = new Map();
  }

  has(packet: number): boolean {
    return packet >= this.next - this.#entries.size;
  }

  /**
   * Everything since packet `from` for a reader who holds one tile set and wants another, or the
   * same. They change over at the first frame that has keyframes of all the tiles they lack.
   */
  delivery(from: number, held: TileSet | null, wanted: TileSet | null, extras: Extras): Delivery {
    let alike = this.#deliveries.get(wanted);
    if (alike === undefined) this.#deliveries.set(wanted, alike = []);
    for (const made of alike) {
      if (
        made.from === from && made.held === held && made.overview === extras.overview &&
        made.extra === extras.extra
      ) return made;
    }
    const made = this.#make(from, held, wanted, extras);
    alike.push(made);
    return made;
  }

  /** One buffer with a reader's own framed messages, and then a delivery. */
  write(own: readonly Uint8Array[], delivery: Delivery): Uint8Array {
    const { parts } = delivery;
    if (own.length > 0) return this.#transport.join(own.concat(parts));
    return delivery.joined ??= parts.length === 1 ? parts[0] : this.#transport.join(parts);
  }

  #make(from: number, held: TileSet | null, wanted: TileSet | null, extras: Extras): Made {
    const parts: Uint8Array[] = [];
    const frames: Frame[] = [];
    let current = held;
    for (let packet = from; packet < this.next; packet++) {
      const entry = this.#entries.get(packet)!;
      for (const note of entry.notes) parts.push(note);
      if (extras.extra && entry.extra) parts.push(entry.extra);
      if (extras.overview && entry.overview) parts.push(entry.overview);
      let frame = current === wanted ? null : frameOf(entry, current, wanted);
      if (frame !== null) current = wanted;
      else frame = frameOf(entry, current, current);
      if (frame !== null) frames.push(frame);
    }
    if (frames.length > 0) parts.push(this.#transport.frame(packFrames(frames)));
    const { overview, extra } = extras;
    const switches = current !== held;
    return { parts, length: bytesIn(parts), switches, joined: null, from, held, overview, extra };
  }
}

/** The frame that takes a reader from `held` to `wanted`, if this packet has what it needs. */
function frameOf(entry: FramedPacket, held: TileSet | null, wanted: TileSet | null): Frame | null {
  const tiles = wanted && entry.levels[wanted.level];
  if (!tiles) return null;
  const chunks: Uint8Array[] = [];
  for (const tile of wanted.tiles) {
    const both = tiles.get(tile);
    const kept = held === wanted || holds(held, wanted.level, tile);
    const chunk = kept ? both?.change ?? both?.key : both?.key;
    if (chunk !== undefined) chunks.push(chunk);
    // A held tile is missing only if the arena had just stopped encoding it. It returns as a key.
    else if (!kept) return null;
  }
  return { tick: entry.tick, level: wanted.level, chunks };
}
