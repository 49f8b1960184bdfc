import type { CupColumns } from "../../protocol/cup.ts";
import type { Metrics, Overview, Update } from "../../protocol/messages.ts";

/** The tiles that someone looks at, and those that someone needs a keyframe of, by level. */
export type TileSubscription = readonly { readonly tiles: number[]; readonly keys: number[] }[];

/** Who waits for a seat. */
export interface QueueState {
  /** In the order of waiting, which is rising. */
  readonly tickets: readonly number[];
  /** There are seats for so many of the first. */
  readonly called: number;
}

/** What an arena sends its readers after one turn of its loop, whether or not it ticked. */
export interface Packet {
  readonly tick: number;
  /** The chunks of every level that has a frame now. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** `INDEX_FIELDS` numbers for each tile: its level, then its `ChunkRanges`. */
  readonly index: Int32Array<ArrayBuffer>;
  readonly update?: Update;
  readonly metrics?: Metrics;
  readonly overview?: Overview;
  /** A cup's whole table, if that has changed. It goes to relays, and to no reader. */
  readonly cupTable?: CupColumns;
  /** In a scoped arena, four times a second: where the players' pieces and prey are. */
  readonly locations?: Int32Array;
  /** Once a second while anyone waits for a seat, and once more. */
  readonly queue?: QueueState;
  /** Agents in each tile of level 0. */
  readonly census?: Uint32Array;
  /**
   * Set if an edit of the model has given the stream other levels or channels. The update has them,
   * nothing is watched any more, and every reader has to start again.
   */
  readonly newLayout?: true;
}

export const INDEX_FIELDS = 6;

/** One tile in one frame. */
export interface Chunks {
  readonly agents: number;
  /** For whoever holds the tile's last frame. Missing if the tile was not encoded then. */
  readonly change?: Uint8Array;
  /** For anyone. Present only if it was asked for, or if there is no change. */
  readonly key?: Uint8Array;
}

/** A packet's chunks by level, then by tile. Levels with no frame in it are missing. */
export function chunksOf({ bytes, index }: Packet): (Map<number, Chunks> | undefined)[] {
  const levels: Map<number, Chunks>[] = [];
  const slice = (from: number, to: number) => to > from ? bytes.subarray(from, to) : undefined;
  for (let at = 0; at < index.length; at += INDEX_FIELDS) {
    (levels[index[at]] ??= new Map()).set(index[at + 1], {
      agents: index[at + 2],
      change: slice(index[at + 3], index[at + 4]),
      key: slice(index[at + 4], index[at + 5]),
    });
  }
  return levels;
}
