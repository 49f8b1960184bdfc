/** The measures of a decoded frame, live or recorded. It asks nothing more of a server. */
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import {
  type Frame,
  measureFrame,
  type MeasureName,
  type MeasureOptions,
  type MeasureValues,
} from "../measures/mod.ts";
import type { ArenaInfo } from "../protocol/messages.ts";
import type { Scene } from "../protocol/scene.ts";

/** The measures that an even sample of the prey estimates. It would bias the others. */
const SAMPLED: readonly MeasureName[] = [
  "polarization",
  "milling",
  "speed",
  "radius",
  "correlationLength",
];
const OF_VELOCITY: readonly MeasureName[] = [
  "polarization",
  "milling",
  "speed",
  "correlationLength",
];
/** On a coarse grid, a shorter travel from frame to frame, in cells, is mostly rounding. */
const LEAST_TRAVEL = 2;

export interface SceneOptions extends MeasureOptions {
  /** Of more prey than this, a sample is taken by id. @default no limit */
  readonly most?: number;
}

export interface SceneReading {
  /** Null where the frame does not hold enough to tell. */
  readonly values: MeasureValues;
  /** How many prey were measured. */
  readonly count: number;
  /** Whether those were a sample, so that neighbours and groups have no value. */
  readonly sampled: boolean;
  /** Whether positions were too coarse to give velocities. */
  readonly coarse: boolean;
  /** Whether the world is in tiles, of which the frame may hold only some. */
  readonly tiled: boolean;
}

/** The prey whose ids are multiples of `stride`. One that has just come or jumped has no velocity. */
function frameOfScene({ prey }: Scene, { space }: ArenaInfo, stride: number): Frame {
  const rows: number[] = [];
  for (let row = 0; row < prey.count; row++) if (prey.id[row] % stride === 0) rows.push(row);
  const taken = (column: ArrayLike<number>) => Float64Array.from(rows, (row) => column[row]);
  const velocity = (column: ArrayLike<number>) =>
    Float64Array.from(
      rows,
      (row) => prey.previous[row] < 0 || prey.jumped[row] ? NaN : column[row] * TICKS_PER_SECOND,
    );
  return {
    count: rows.length,
    id: taken(prey.id),
    x: taken(prey.x),
    y: taken(prey.y),
    vx: velocity(prey.vx),
    vy: velocity(prey.vy),
    ...space.depth > 0 && { z: taken(prey.z), vz: velocity(prey.vz) },
    ...space.periodic && { box: space },
  };
}

export function measureScene(
  scene: Scene,
  arena: ArenaInfo,
  names: readonly MeasureName[],
  { most = Infinity, ...options }: SceneOptions = {},
): SceneReading {
  const level = arena.levels[scene.level];
  let thinning = 1;
  while (scene.prey.count / thinning > most) thinning *= 2;
  const stride = level.stride * thinning;
  const frame = frameOfScene(scene, arena, stride);
  const sampled = stride > 1;
  const speed = level.grid > arena.space.grid ? measureFrame(frame, ["speed"]).speed : null;
  const coarse = speed !== null &&
    speed * level.period / TICKS_PER_SECOND < LEAST_TRAVEL * level.grid;
  const known = names.filter((name) =>
    !(sampled && !SAMPLED.includes(name)) && !(coarse && OF_VELOCITY.includes(name))
  );
  const found = measureFrame(frame, known, options);
  const values = Object.fromEntries(names.map((name) => [name, found[name] ?? null]));
  return { values, count: frame.count, sampled, coarse, tiled: level.columns * level.rows > 1 };
}
