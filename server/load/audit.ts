import { LAYERS } from "../../shared/engine/model.ts";
import type { Scene, SceneLayer } from "../../shared/protocol/scene.ts";
import type { Level } from "../../shared/protocol/tiling.ts";
import type { ProbedState } from "./probe.ts";

/** Frames are kept this long, for slower readers and for a state that the server had cached. */
export const KEPT_TICKS = 600;

/** What every reader of one view must decode at one level and tick. */
interface ExpectedView {
  readonly digest: number;
  /** Id, x and y of each agent, for each layer. */
  readonly layers: readonly Float64Array[];
  readonly tolerance: number;
  /** Whether it has to hold every prey. */
  readonly complete: boolean;
}

/** A fingerprint of some columns of every layer. It does not depend on the order of the rows. */
export function digestOf(
  scene: Scene,
  columns: readonly ("x" | "y" | "z" | "vx" | "vy" | "vz")[],
): number {
  let sum = 0;
  for (const name of LAYERS) {
    const layer = scene[name];
    const values = [...columns.map((column) => layer[column]), ...Object.values(layer.fields)];
    const words = values.map((floats) =>
      new Int32Array(floats.buffer, floats.byteOffset, layer.count)
    );
    for (let row = 0; row < layer.count; row++) {
      let hash = layer.id[row] + 1;
      for (const column of words) {
        hash = Math.imul(hash ^ column[row], 0x9e3779b1);
        hash ^= hash >>> 15;
      }
      sum = (sum + hash) | 0;
    }
  }
  return sum;
}

function copyOf({ count, id, x, y }: SceneLayer): Float64Array {
  const copy = new Float64Array(3 * count);
  for (let row = 0; row < count; row++) {
    copy[3 * row] = id[row];
    copy[3 * row + 1] = x[row];
    copy[3 * row + 2] = y[row];
  }
  return copy;
}

/** Compares decoded frames with each other, and with the server's own account of the same tick. */
export class Audit {
  /** Frames that were compared with the server's state, and those of them that differed. */
  compared = 0;
  differed = 0;
  readonly #ticks = new Map<number, Map<string, ExpectedView>>();

  /**
   * Records a frame, and returns whether it agrees with the first of its view, level and tick.
   *
   * @param view A view's number, or null for the whole arena.
   */
  witness(view: number | null, scene: Scene, level: Level): boolean {
    const digest = digestOf(scene, ["x", "y", "z"]);
    const sightings = this.#ticks.get(scene.tick) ?? new Map<string, ExpectedView>();
    this.#ticks.set(scene.tick, sightings);
    const name = `${view} ${scene.level}`;
    const first = sightings.get(name);
    if (first !== undefined) return first.digest === digest;
    sightings.set(name, {
      digest,
      layers: LAYERS.map((layer) => copyOf(scene[layer])),
      tolerance: level.grid,
      complete: view === null && level.stride === 1,
    });
    return true;
  }

  /** Checks every frame seen of the state's tick, and forgets those long before it. */
  compare(state: ProbedState): void {
    const byId = (bodies: ProbedState["predators"]) =>
      new Map(bodies.map(({ id, x, y }) => [id, [x, y]]));
    const [predators, obstacles] = [byId(state.predators), byId(state.obstacles)];
    for (const { layers, tolerance, complete } of this.#ticks.get(state.tick)?.values() ?? []) {
      const near = (seen: Float64Array, at: number, truth?: readonly number[]): boolean =>
        truth !== undefined &&
        Math.hypot(seen[at + 1] - truth[0], seen[at + 2] - truth[1]) <= tolerance;
      const rules: ((seen: Float64Array, at: number) => boolean)[] = [
        // The state lists prey without ids. A prey's id is its place until one has been eaten.
        (seen, at) =>
          near(seen, at, state.prey[seen[at]]) || state.prey.some((truth) => near(seen, at, truth)),
        (seen, at) => near(seen, at, predators.get(seen[at])),
        (seen, at) => near(seen, at, obstacles.get(seen[at])),
      ];
      const right = (!complete || layers[0].length === 3 * state.prey.length) &&
        layers.every((seen, layer) => seen.every((_, at) => at % 3 > 0 || rules[layer](seen, at)));
      this.compared++;
      if (!right) this.differed++;
    }
    for (const tick of this.#ticks.keys()) {
      if (tick < state.tick - KEPT_TICKS) this.#ticks.delete(tick);
    }
  }
}
