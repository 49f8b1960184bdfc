import { LAYERS } from "../engine/model.ts";
import type { ArenaInfo } from "./messages.ts";
import { type Level, tileMiddle } from "./tiling.ts";
import { Track } from "./track.ts";

/** What the frame codec needs to know about an arena. */
export type StreamInfo = Pick<ArenaInfo, "space" | "channels" | "levels" | "stepsPerSecond">;

/** Equal for two descriptions if frames of the one can follow on from those of the other. */
export function layoutOf({ channels, levels, space, stepsPerSecond }: StreamInfo): string {
  return JSON.stringify([channels, levels, space.depth > 0, space.stepTime, stepsPerSecond]);
}

/** One tile of one level, as encoder and decoder both hold it. */
export class Tile {
  /** In the order of `LAYERS`. */
  readonly tracks: readonly Track[];
  /** What the tracks' positions count from, for each axis, in grid steps. */
  readonly middle: readonly number[];

  constructor({ space, channels }: StreamInfo, level: Level, readonly number: number) {
    const axes = space.depth > 0 ? [0, 1, 2] : [0, 1];
    this.tracks = LAYERS.map((layer) => new Track(axes.length, channels[layer].length));
    this.middle = axes.map((axis) => tileMiddle(level, number, axis));
  }
}
