import { grown } from "../engine/agents.ts";
import { EventLog } from "../engine/events.ts";
import type { ChannelSpec } from "../engine/model.ts";
import type { ArenaInfo } from "./messages.ts";

/** One population as a frame shows it. Rows from 0 to `count` are in use, in no fixed order. */
export class SceneLayer {
  count = 0;
  id: Uint32Array = new Uint32Array(0);
  x: Float32Array = new Float32Array(0);
  y: Float32Array = new Float32Array(0);
  z: Float32Array = new Float32Array(0);
  /** Travel per tick. It comes from rounded positions, so smooth it before drawing a heading. */
  vx: Float32Array = new Float32Array(0);
  vy: Float32Array = new Float32Array(0);
  vz: Float32Array = new Float32Array(0);
  /** The row that this agent had in the frame before, or -1 if it was not in it. */
  previous: Int32Array = new Int32Array(0);
  /** 1 if it teleported or wrapped around since the frame before: do not draw the way between. */
  jumped: Uint8Array = new Uint8Array(0);
  /** The model's channels by name, such as `size`. */
  readonly fields: Record<string, Float32Array> = {};

  constructor(channels: readonly ChannelSpec[]) {
    for (const { name } of channels) this.fields[name] = new Float32Array(0);
  }

  /** Makes room for `count` rows. */
  reserve(count: number): void {
    if (count <= this.id.length) return;
    const length = 2 * count;
    this.id = grown(this.id, length);
    for (const name of ["x", "y", "z", "vx", "vy", "vz"] as const) {
      this[name] = grown(this[name], length);
    }
    this.previous = grown(this.previous, length);
    this.jumped = grown(this.jumped, length);
    for (const name in this.fields) this.fields[name] = grown(this.fields[name], length);
  }
}

/** One decoded frame. The decoder writes over it, so copy what you keep. */
export class Scene {
  tick = 0;
  /**
   * The moment that it shows, in ticks: that of the model's latest step, which is before `tick`
   * if the two rates differ. Interpolate by this. It runs on while a round's result is held.
   */
  time = 0;
  /** Its place in `ArenaInfo.levels`. */
  level = 0;
  readonly prey: SceneLayer;
  readonly predators: SceneLayer;
  readonly obstacles: SceneLayer;
  /** Captures since the frame before: where, and by which predator (`actor`). */
  readonly captures: EventLog = new EventLog();

  constructor({ channels }: Pick<ArenaInfo, "channels">) {
    this.prey = new SceneLayer(channels.prey);
    this.predators = new SceneLayer(channels.predators);
    this.obstacles = new SceneLayer(channels.obstacles);
  }
}
