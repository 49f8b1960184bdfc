import { type Agents, grown } from "./agents.ts";
import { CAPTURE } from "./events.ts";
import { IdMap } from "./id_map.ts";
import { type LayerName, LAYERS, type Simulation } from "./model.ts";
import { DASH_FACTOR } from "./steering.ts";

/** A copy of where a population is, which outlasts a step. */
export class Places {
  count = 0;
  x: Float64Array = new Float64Array(0);
  y: Float64Array = new Float64Array(0);
  z: Float64Array | undefined;
  readonly rows: IdMap = new IdMap();

  copy({ count, id, x, y, z }: Agents): void {
    if (count > this.x.length) [this.x, this.y] = [this.x, this.y].map((a) => grown(a, 2 * count));
    this.z = z && (this.z?.length === this.x.length ? this.z : new Float64Array(this.x.length));
    this.count = count;
    this.x.set(x.subarray(0, count));
    this.y.set(y.subarray(0, count));
    if (z) this.z!.set(z.subarray(0, count));
    this.rows.reset(count);
    for (let row = 0; row < count; row++) this.rows.set(id[row], row);
  }
}

/** Follows a world step by step, and notes who teleports, wraps around, or is caught and put back. */
export class JumpTracker {
  readonly #layers = LAYERS.map((name) => ({ name, was: new Places(), ids: new Set<number>() }));

  /** The ids that have jumped since `clear`. */
  jumped(layer: LayerName): ReadonlySet<number> {
    return this.#layers[LAYERS.indexOf(layer)].ids;
  }

  clear(): void {
    for (const { ids } of this.#layers) ids.clear();
  }

  /**
   * Takes the world as it is now: at most one step after the last call.
   *
   * @param maxStep See `Space`.
   * @param stepped Whether it has taken that step, so that its events are new.
   */
  observe(simulation: Simulation, maxStep: number, stepped: boolean): void {
    const reach = DASH_FACTOR * maxStep;
    for (const { name, was, ids } of this.#layers) {
      const { count, id, x, y, z } = simulation[name];
      for (let row = 0; row < count; row++) {
        const from = was.rows.get(id[row]);
        if (from < 0) continue;
        const [dx, dy] = [x[row] - was.x[from], y[row] - was.y[from]];
        const dz = z && was.z ? z[row] - was.z[from] : 0;
        if (dx * dx + dy * dy + dz * dz > 1.001 * reach * reach) ids.add(id[row]);
      }
      was.copy(simulation[name]);
    }
    const { count, kind, subject } = simulation.events;
    const [prey] = this.#layers;
    for (let at = 0; stepped && at < count; at++) {
      if (kind[at] === CAPTURE) prey.ids.add(subject[at]);
    }
  }
}
