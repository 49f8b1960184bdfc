import { grown } from "../../../shared/engine/agents.ts";
import { EventLog } from "../../../shared/engine/events.ts";

/** The `owner` of a body that belongs to no player. */
export const WILD = -1;

/** The channels that are drawn just as they arrive. */
export const RAW_CHANNELS = [
  "slow",
  "target",
  "aiming",
  "aimX",
  "aimY",
  "misses",
  "group",
  "alarm",
  "hidden",
  "isolated",
  "fixed",
] as const;
export type RawChannel = typeof RAW_CHANNELS[number];

/** One population, ready to draw. Rows from 0 to `count` are in use. */
export class Bodies {
  count = 0;
  id: Uint32Array = new Uint32Array(0);
  x: Float32Array = new Float32Array(0);
  y: Float32Array = new Float32Array(0);
  z: Float32Array = new Float32Array(0);
  /** Travel per tick, smoothed. */
  vx: Float32Array = new Float32Array(0);
  vy: Float32Array = new Float32Array(0);
  vz: Float32Array = new Float32Array(0);
  /** Below 1 while the body fades in or out. */
  alpha: Float32Array = new Float32Array(0);
  /** The radius, in world units. */
  size: Float32Array = new Float32Array(0);
  /** Those of the raw channels that the model has. */
  rawChannels: Partial<Record<RawChannel, Float32Array>> = {};
  /** A player's id, or `WILD`. */
  owner: Int32Array = new Int32Array(0);
  /** Its row in the frame before, or -1. */
  from: Int32Array = new Int32Array(0);
  /** 1 if the way from that row to this one must not be drawn. */
  jumped: Uint8Array = new Uint8Array(0);

  /** Makes room for `count` rows. */
  reserve(count: number): void {
    if (count <= this.id.length) return;
    const length = Math.ceil(1.25 * count) + 16;
    for (const name of ["x", "y", "z", "vx", "vy", "vz", "alpha", "size"] as const) {
      this[name] = grown(this[name], length);
    }
    this.id = grown(this.id, length);
    for (const name of RAW_CHANNELS) {
      this.rawChannels[name] &&= grown(this.rawChannels[name], length);
    }
    this.owner = grown(this.owner, length);
    this.from = grown(this.from, length);
    this.jumped = grown(this.jumped, length);
  }

  /** The row that holds `id`, or -1. */
  rowOf(id: number): number {
    const row = this.id.indexOf(id);
    return row < this.count ? row : -1;
  }
}

/** The world at one moment: a frame as it was received, or a blend of two. */
export class PlaybackFrame {
  /** The model's time, in ticks with a fraction. */
  tick = 0;
  readonly prey: Bodies = new Bodies();
  readonly predators: Bodies = new Bodies();
  readonly obstacles: Bodies = new Bodies();
  /** Captures that have yet to be shown. */
  readonly captures: EventLog = new EventLog();
}
