import type { Agents, Floats } from "../engine/agents.ts";
import type { Space } from "../engine/model.ts";

/** The size of a world whose opposite edges are joined. */
export interface WrappingBox {
  readonly width: number;
  readonly height: number;
  /** 0 or absent in 2-D. */
  readonly depth?: number;
}

/** Points at one moment. Rows from 0 to `count` are in use, in any order. */
export interface Frame {
  readonly count: number;
  /** Whole numbers that follow a point from frame to frame. @default its row */
  readonly id?: ArrayLike<number>;
  /** A row with a coordinate that is not finite is missing, and counts for nothing. */
  readonly x: Floats;
  readonly y: Floats;
  /** Present in 3-D. */
  readonly z?: Floats;
  /** In lengths per second, or NaN where unknown. */
  readonly vx: Floats;
  readonly vy: Floats;
  readonly vz?: Floats;
  /** Present if the world wraps. Distances are then to the nearest image. */
  readonly box?: WrappingBox;
}

/** What a model's own velocities are multiplied by to give lengths per second. */
export function velocityScale(space: Space, stepsPerSecond: number): number {
  return space.stepTime * stepsPerSecond;
}

/**
 * A population as a frame, with velocities in lengths per second. Its ids and positions are views
 * that the next step overwrites.
 *
 * @example
 * const frame = frameOf(simulation.prey, model.space(params), model.info.stepsPerSecond);
 */
export function frameOf(agents: Agents, space: Space, stepsPerSecond: number): Frame {
  const { count, id, x, y, z } = agents;
  const scale = velocityScale(space, stepsPerSecond);
  const scaled = (column: Floats) => {
    const result = new Float64Array(count);
    for (let row = 0; row < count; row++) result[row] = column[row] * scale;
    return result;
  };
  const { width, height, depth, periodic } = space;
  return {
    count,
    id,
    x,
    y,
    z,
    vx: scaled(agents.vx),
    vy: scaled(agents.vy),
    vz: agents.vz && scaled(agents.vz),
    box: periodic ? { width, height, depth } : undefined,
  };
}
