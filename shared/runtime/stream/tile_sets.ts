import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import type { ArenaInfo } from "../../protocol/messages.ts";
import { type Level, type Rect, tilesIn } from "../../protocol/tiling.ts";
import type { Chunks, TileSubscription } from "./packet.ts";

/** What a view may cost each second once it is running. The rest of the cap is for keyframes. */
const STEADY_BYTES = 80_000;
/** What it may cost in its first second, keyframes and all. */
const OPENING_BYTES = 124_000;
/** What a level of one tile may cost each second, since panning over it needs no keyframes. */
const SETTLED_BYTES = 112_000;
const BYTES_PER_CHUNK = 4;
/** A view moves to a finer level only if that fits with this much to spare, so it does not flap. */
const HEADROOM = 0.85;
/** What an agent is taken to cost until its level has been measured: each axis, and a keyframe. */
const FIRST_GUESS_BYTES = { axis: 0.3, key: 5.5 };
/** How many frames of each kind a measurement is smoothed over. Keyframes are few. */
const MEMORY = { change: 30, key: 2 };
/** The time over which an unwatched level's measurement fades. */
const FORGETTING_SECONDS = 20;
/** A level is measured only on frames with enough agents to outweigh the chunks' own bytes. */
const FEWEST_TO_MEASURE = 200;

/** A rectangle of tiles at one level. Everyone who watches the same tiles shares one. */
export interface TileSet {
  readonly name: string;
  readonly level: number;
  readonly tiles: readonly number[];
  users: number;
}

/** Chooses the tiles for each view, and keeps track of which are in use. */
export class TileSets {
  /** Agents in each tile of level 0. */
  census: Uint32Array;
  /** Bytes a second of control messages that go to everyone, and so are not there for frames. */
  chatter = 0;
  /** In real time, so it follows the speed that the host has set. */
  packetsPerSecond: number = TICKS_PER_SECOND;
  readonly #levels: readonly Level[];
  readonly #guess: { change: number; key: number };
  readonly #bytesPerAgent: { change: number; key: number }[];
  readonly #inUse = new Map<string, TileSet>();
  /** For each level, how many tile sets in use have each tile. */
  readonly #watched: Map<number, number>[];
  readonly #keys: Set<number>[];
  #changed = false;

  constructor({ levels, space }: Pick<ArenaInfo, "levels" | "space">, census: Uint32Array) {
    this.#levels = levels;
    this.census = census;
    const { axis, key } = FIRST_GUESS_BYTES;
    this.#guess = { change: axis * (space.depth > 0 ? 3 : 2), key };
    this.#bytesPerAgent = levels.map(() => ({ ...this.#guess }));
    this.#watched = levels.map(() => new Map());
    this.#keys = levels.map(() => new Set());
  }

  /** How many different tile sets are in use. */
  get size(): number {
    return this.#inUse.size;
  }

  /**
   * The finest tile set that covers a view within the byte budget. Release it when done.
   *
   * @param current The level that the reader has now, if any.
   * @param finest The finest level to consider.
   */
  choose(view: Rect, current: number | undefined, finest: number): TileSet {
    const last = this.#levels.length - 1;
    for (let level = Math.min(finest, last);; level++) {
      const tiles = tilesIn(this.#levels[level], view);
      const allowed = current !== undefined && level < current ? HEADROOM : 1;
      if (level < last && this.#weight(level, tiles, level === current) > allowed) continue;
      const name = `${level}/${tiles[0]}/${tiles.at(-1)}`;
      return this.retain(this.#inUse.get(name) ?? { name, level, tiles, users: 0 });
    }
  }

  retain(tileSet: TileSet): TileSet {
    if (tileSet.users++ === 0) {
      this.#inUse.set(tileSet.name, tileSet);
      this.#count(tileSet, 1);
    }
    return tileSet;
  }

  release(tileSet: TileSet | null): void {
    if (tileSet === null || --tileSet.users > 0) return;
    this.#inUse.delete(tileSet.name);
    this.#count(tileSet, -1);
  }

  /** Asks for a keyframe of each tile that `wanted` has and `held` has not. */
  requestKeys(held: TileSet | null, wanted: TileSet): void {
    for (const tile of wanted.tiles) {
      if (!holds(held, wanted.level, tile)) this.#keys[wanted.level].add(tile);
    }
    this.#changed = true;
  }

  /** Learns what agents really cost at a level, from one of its frames. */
  measure(level: number, tiles: ReadonlyMap<number, Chunks>): void {
    const cost = this.#bytesPerAgent[level];
    for (const kind of ["change", "key"] as const) {
      let agents = 0;
      let bytes = 0;
      for (const chunks of tiles.values()) {
        const chunk = chunks[kind];
        if (chunk === undefined) continue;
        agents += chunks.agents;
        bytes += Math.max(0, chunk.length - BYTES_PER_CHUNK);
      }
      if (agents >= FEWEST_TO_MEASURE) cost[kind] += (bytes / agents - cost[kind]) / MEMORY[kind];
    }
  }

  /**
   * Call at each packet. A level that nobody watches is not measured, so without this one bad spell
   * could rule it out for good.
   */
  forget(): void {
    const packets = FORGETTING_SECONDS * this.packetsPerSecond;
    this.#bytesPerAgent.forEach((cost, level) => {
      if (this.#watched[level].size > 0) return;
      for (const kind of ["change", "key"] as const) {
        cost[kind] -= Math.max(0, cost[kind] - this.#guess[kind]) / packets;
      }
    });
  }

  /** What the arena should encode from now on, or null if that has not changed. */
  takeSubscription(): TileSubscription | null {
    if (!this.#changed) return null;
    this.#changed = false;
    return this.#watched.map((tiles, level) => {
      const keys = [...this.#keys[level]].filter((tile) => tiles.has(tile));
      this.#keys[level].clear();
      return { tiles: [...tiles.keys()], keys };
    });
  }

  #count({ level, tiles }: TileSet, change: 1 | -1): void {
    const watched = this.#watched[level];
    const before = watched.size;
    for (const tile of tiles) {
      const users = (watched.get(tile) ?? 0) + change;
      if (users > 0) watched.set(tile, users);
      else watched.delete(tile);
    }
    this.#changed ||= watched.size !== before;
  }

  /** The share of the budget that these tiles would take, for one who is at their level or not. */
  #weight(index: number, tiles: readonly number[], staying: boolean): number {
    const level = this.#levels[index];
    const base = this.#levels[0];
    const ratio = Math.round(level.side / base.side);
    const first = tiles[0];
    const last = tiles[tiles.length - 1];
    const left = (first % level.columns) * ratio;
    const right = Math.min(base.columns, (last % level.columns + 1) * ratio);
    const bottom = Math.min(base.rows, (Math.floor(last / level.columns) + 1) * ratio);
    let agents = 0;
    for (let row = Math.floor(first / level.columns) * ratio; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        agents += this.census[row * base.columns + column];
      }
    }
    agents /= level.stride;
    const { change, key } = this.#bytesPerAgent[index];
    const frame = agents * change + tiles.length * BYTES_PER_CHUNK;
    const steady = (frame * this.packetsPerSecond) / level.period + this.chatter;
    const opening = (steady + agents * key) / OPENING_BYTES;
    if (level.columns * level.rows > 1) return Math.max(steady / STEADY_BYTES, opening);
    return Math.max(steady / SETTLED_BYTES, staying ? 0 : opening);
  }
}

/** Whether a tile set has this tile of this level. */
export function holds(tileSet: TileSet | null, level: number, tile: number): boolean {
  return tileSet !== null && tileSet.level === level && tileSet.tiles.includes(tile);
}
