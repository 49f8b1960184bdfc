import type { Agents } from "../engine/agents.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { CAPTURE, EventLog } from "../engine/events.ts";
import { IdMap } from "../engine/id_map.ts";
import { type LayerName, LAYERS } from "../engine/model.ts";
import { type BitWriter, zigzag } from "./bits.ts";
import { type StreamInfo, Tile } from "./tile.ts";
import { type Level, tileAt } from "./tiling.ts";
import { Track } from "./track.ts";

/** Whole numbers on the wire stay within this, however far an agent strays. */
const LIMIT = 2 ** 27;
/** More flashes than this in one tile of one frame could not be told apart. */
export const MOST_CAPTURES = 32;

type Ids = { has(id: number): boolean };

/** What a frame is made from. */
export type Populations = Readonly<Record<LayerName, Agents>>;

/** Where one tile's chunks lie in the encoder's output. An empty range means no such chunk. */
export interface ChunkRanges {
  readonly tile: number;
  readonly agents: number;
  readonly start: number;
  /** The change ends, and the keyframe starts, here. */
  readonly split: number;
  readonly end: number;
}

class WatchedTile extends Tile {
  /** The coming frame's agents, in the order of `LAYERS`. */
  readonly next = this.tracks.map(({ axes, channels }) => new Track(axes, channels));
  /** Rows of the level's capture log. */
  readonly captures: number[] = [];
  /** Nobody can hold this tile yet. */
  fresh = true;
  needsKey = true;
}

function whole(value: number): number {
  return (Math.abs(value) <= LIMIT ? Math.floor(value + 0.5) : Math.sign(value) * LIMIT) | 0;
}

/** Encodes the watched tiles of one level: each once per frame, whoever is watching. */
export class LevelEncoder {
  readonly #info: StreamInfo;
  readonly #level: Level;
  #watched: WatchedTile[] = [];
  #byNumber: (WatchedTile | null)[];
  readonly #captures = new EventLog();
  readonly #rows = new IdMap();

  constructor(info: StreamInfo, readonly index: number) {
    this.#info = info;
    this.#level = info.levels[index];
    this.#byNumber = new Array(this.#level.columns * this.#level.rows).fill(null);
  }

  get idle(): boolean {
    return this.#watched.length === 0;
  }

  get owesKey(): boolean {
    return this.#watched.some((tile) => tile.needsKey);
  }

  /** Sets which tiles are watched, and for which of them someone waits for a keyframe. */
  watch(tiles: readonly number[], keys: readonly number[]): void {
    const next = tiles.map((number) =>
      this.#byNumber[number] ?? new WatchedTile(this.#info, this.#level, number)
    );
    for (const tile of this.#watched) this.#byNumber[tile.number] = null;
    for (const tile of next) this.#byNumber[tile.number] = tile;
    for (const number of keys) this.#byNumber[number]!.needsKey = true;
    this.#watched = next;
  }

  /** Keeps a step's captures for the next frame. */
  note(events: EventLog, pinned: Ids): void {
    if (this.idle) return;
    const { kind, actor, subject, x, y, z } = events;
    for (let row = 0; row < events.count; row++) {
      if (kind[row] !== CAPTURE) continue;
      if (actor[row] % this.#level.stride !== 0 && !pinned.has(actor[row])) continue;
      this.#captures.add(CAPTURE, actor[row], subject[row], x[row], y[row], z[row]);
    }
  }

  /**
   * Writes one frame's chunks.
   *
   * @param pinned The ids of the predators and obstacles that no sample leaves out.
   * @param adopted The same for prey.
   */
  encode(
    out: BitWriter,
    world: Populations,
    pinned: Ids,
    adopted: Ids | null = null,
  ): ChunkRanges[] {
    LAYERS.forEach((name, layer) => this.#gather(world[name], layer, layer > 0 ? pinned : adopted));
    const log = this.#captures;
    for (let row = 0; row < log.count; row++) {
      const tile = this.#byNumber[tileAt(this.#level, log.x[row], log.y[row])];
      if (tile !== null && tile.captures.length < MOST_CAPTURES) tile.captures.push(row);
    }
    const ranges = this.#watched.map((tile) => this.#encodeTile(out, tile));
    log.count = 0;
    return ranges;
  }

  /** Rounds every agent that is in a watched tile into that tile's coming frame. */
  #gather(agents: Agents, layer: number, pinned: Ids | null): void {
    const level = this.#level;
    const byNumber = this.#byNumber;
    const { space, stepsPerSecond } = this.#info;
    const { count, id, x, y, z, vx, vy, vz } = agents;
    const channels = this.#info.channels[LAYERS[layer]];
    const fields = channels.map(({ name }) => agents.fields[name]);
    const skipped = level.stride - 1;
    const axes = space.depth > 0 ? 3 : 2;
    const scale = 1 / level.grid;
    const travel = (scale * space.stepTime * stepsPerSecond * level.period) / TICKS_PER_SECOND;
    let number = -1, track: Track | undefined, middleX = 0, middleY = 0;
    for (let row = 0; row < count; row++) {
      if ((id[row] & skipped) !== 0 && !pinned?.has(id[row])) continue;
      const across = x[row], down = y[row];
      const inside = tileAt(level, across, down);
      // Large flocks are sorted by place, so most agents are in the tile of the one before.
      if (inside !== number) {
        const tile = byNumber[number = inside];
        track = tile?.next[layer];
        middleX = tile?.middle[0] ?? 0;
        middleY = tile?.middle[1] ?? 0;
      }
      if (track === undefined) continue;
      const at = track.append();
      const { records } = track;
      records[at] = id[row];
      records[at + 1] = whole(across * scale) - middleX;
      records[at + 2] = whole(down * scale) - middleY;
      records[at + axes + 1] = whole(vx[row] * travel);
      records[at + axes + 2] = whole(vy[row] * travel);
      if (z !== undefined && vz !== undefined) {
        records[at + 3] = whole(z[row] * scale);
        records[at + 6] = whole(vz[row] * travel);
      }
      for (let n = 0; n < fields.length; n++) {
        records[at + 2 * axes + 1 + n] = whole(fields[n][row] / channels[n].step);
      }
    }
  }

  #encodeTile(out: BitWriter, tile: WatchedTile): ChunkRanges {
    const start = out.length;
    // A fresh tile's change is a change from nothing, which is its keyframe.
    out.number(tile.number);
    out.bits(+tile.fresh, 1);
    tile.tracks.forEach((track, layer) => track.writeChange(out, tile.next[layer], this.#rows));
    this.#writeCaptures(out, tile);
    const split = tile.fresh ? start : out.length;
    if (tile.needsKey && !tile.fresh) {
      out.number(tile.number);
      out.bits(1, 1);
      for (const track of tile.tracks) track.writeKey(out);
      this.#writeCaptures(out, tile);
    }
    let agents = 0;
    for (const next of tile.next) {
      agents += next.count;
      next.count = 0;
    }
    tile.fresh = tile.needsKey = false;
    tile.captures.length = 0;
    return { tile: tile.number, agents, start, split, end: out.length };
  }

  /** Ends a chunk. */
  #writeCaptures(out: BitWriter, tile: WatchedTile): void {
    const { actor, x, y, z } = this.#captures;
    out.number(tile.captures.length);
    for (const row of tile.captures) {
      out.number(actor[row]);
      tile.middle.forEach((middle, axis) => {
        out.number(zigzag(whole([x, y, z][axis][row] / this.#level.grid) - middle));
      });
    }
    out.align();
  }
}
