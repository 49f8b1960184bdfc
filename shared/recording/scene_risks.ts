/** Risk by place in the group, from decoded frames. It asks nothing more of a server. */
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { type Exposures, type Frame, Measurer, RISKS } from "../measures/mod.ts";
import { shortest } from "../measures/points.ts";
import { MOST_CAPTURES } from "../protocol/level_encoder.ts";
import type { ArenaInfo } from "../protocol/messages.ts";
import type { Scene, SceneLayer } from "../protocol/scene.ts";

/** The time spent in each place is counted from one frame in this many ticks. */
const EXPOSURE_TICKS = 12;

/** Why frames say nothing of risk: they hold a sample of the prey, or not all of the captures. */
export type RiskGap = "sampled" | "crowded";

/** A copy of a frame's prey. Its velocities are travel per tick. */
interface Before extends Required<Omit<Frame, "box">>, Pick<Frame, "box"> {
  readonly tick: number;
  readonly time: number;
}

function copyOf({ prey, tick, time }: Scene, { space }: ArenaInfo): Before {
  const { count } = prey;
  const [x, y, z, vx, vy, vz] = [prey.x, prey.y, prey.z, prey.vx, prey.vy, prey.vz]
    .map((column) => column.slice(0, count));
  const box = space.periodic ? space : undefined;
  return { tick, time, count, id: prey.id.slice(0, count), x, y, z, vx, vy, vz, box };
}

function moves({ count, vx, vy, vz }: SceneLayer): boolean {
  for (let row = 0; row < count; row++) if (vx[row] || vy[row] || vz[row]) return true;
  return false;
}

/**
 * The ids of those caught since the frame before. A frame says where each capture was, and its
 * victim is the prey whose way passed nearest. One that is still there must be nearer by a step
 * than one that has gone or jumped, since in most models a victim does.
 */
function victimsIn({ prey, captures, time }: Scene, before: Before, step: number): Set<number> {
  const stayed = new Uint8Array(before.count);
  for (let row = 0; row < prey.count; row++) {
    if (prey.previous[row] >= 0 && !prey.jumped[row]) stayed[prey.previous[row]] = 1;
  }
  const { id, x, y, z, vx, vy, vz, box } = before;
  const victims = new Set<number>();
  for (let capture = 0; capture < captures.count; capture++) {
    let victim = -1, least = Infinity;
    for (let row = 0; row < before.count; row++) {
      const dx = shortest(captures.x[capture] - x[row], box?.width ?? 0);
      const dy = shortest(captures.y[capture] - y[row], box?.height ?? 0);
      const dz = shortest(captures.z[capture] - z[row], box?.depth ?? 0);
      const along = (dx * vx[row] + dy * vy[row] + dz * vz[row]) /
        (vx[row] ** 2 + vy[row] ** 2 + vz[row] ** 2 || 1);
      const ticks = Math.max(0, Math.min(along, time - before.time));
      const square = (dx - ticks * vx[row]) ** 2 + (dy - ticks * vy[row]) ** 2 +
        (dz - ticks * vz[row]) ** 2;
      const distance = Math.sqrt(square) + stayed[row] * step;
      if (distance < least && !(victims.has(id[row]) && stayed[row])) {
        [victim, least] = [row, distance];
      }
    }
    if (victim >= 0) victims.add(id[victim]);
  }
  return victims;
}

/** Counts the captures in each place, and the time that prey spent there, over a stream's frames. */
export class SceneRisks {
  /** Why the latest frame that could not be counted was not, until one is. */
  gap: RiskGap | null = null;
  readonly #measurer = new Measurer(RISKS);
  #before: Before | null = null;
  /** Ticks that are not yet counted as time in any place. */
  #uncounted = 0;

  /** @param most With more prey than this in a frame, it is passed over. */
  constructor(private readonly most = Infinity) {}

  /** Takes every frame in turn. The time over frames that were skipped does not count. */
  add(scene: Scene, arena: ArenaInfo): void {
    const { stride, period } = arena.levels[scene.level];
    const before = this.#before;
    const sampled = stride > 1 || scene.prey.count > this.most;
    this.#before = sampled ? null : copyOf(scene, arena);
    this.gap = sampled ? "sampled" : scene.captures.count >= MOST_CAPTURES ? "crowded" : null;
    if (this.gap !== null || before === null) return;
    const ticks = scene.time - before.time;
    if (ticks <= 0 || scene.tick - before.tick > period) return;
    // Time runs on while a round's result holds the world still.
    if (scene.captures.count === 0 && !moves(scene.prey) && !moves(scene.predators)) return;

    const due = (this.#uncounted += ticks) >= EXPOSURE_TICKS;
    if (!due && scene.captures.count === 0) return;
    const step = arena.space.maxStep * ticks * arena.stepsPerSecond / TICKS_PER_SECOND;
    this.#measurer.locate(before);
    this.#measurer.addCaptures(
      victimsIn(scene, before, step),
      due ? this.#uncounted / TICKS_PER_SECOND : 0,
    );
    if (due) this.#uncounted = 0;
  }

  exposures(): Exposures {
    return this.#measurer.exposures();
  }
}
