import { Body } from "../body.ts";
import { offsetTo } from "../flocking/geometry.ts";
import type { ThreadPool } from "../thread_pool.ts";
import { Vector } from "../vector.ts";
import { confine, type Flock, ROUNDING, type World } from "./flock.ts";
import { Kernel, type KernelCode, type KernelPlan } from "./kernel.ts";
import * as at from "./layout.ts";
import { SortedAgents } from "./sorted_agents.ts";

/** Enough chunks that threads finish together, and each of whole cache lines. */
const MOST_CHUNKS = 128;
const CHUNK_UNIT = 64;
const PUSHES = ["pushX", "pushY", "pushZ"] as const;

type Common = typeof PUSHES[number] | "packings" | "scratch";
type Triple = readonly [number, number, number];

export interface FlockPlan<Region extends string> extends Omit<KernelPlan<Region>, "fields"> {
  /** The number of each of the model's own fields, by name. */
  readonly further: Readonly<Record<string, number>>;
}

/** How many cells lie along x, y and z, and how many of them make one unit of length. */
export interface Division {
  readonly cells: Triple;
  readonly scale: Triple;
}

/**
 * Prey in single precision, sorted by cell and stepped by a SIMD kernel on any number of threads.
 * The kernel knows nothing of predators and obstacles: the few prey near one get their push before
 * it runs, and are confined after it, by the same code as in a plain flock.
 */
export abstract class SortedFlock<Region extends string = never> implements Flock {
  readonly prey: SortedAgents;
  readonly found: Int32Array;
  protected readonly kernel: Kernel<Region | Common>;
  readonly #world: World;
  readonly #draft: SortedAgents;
  /** The rows near a predator or an obstacle in this step, as a list and as marks. */
  readonly #disturbed: Int32Array;
  readonly #marks: Uint8Array;
  #disturbedCount = 0;
  /** For x, y and z, the first cell that a search covers, and then how many. */
  readonly #cover = new Int32Array(6);
  readonly #body = new Body();
  readonly #vector = new Vector();

  constructor(world: World, code: KernelCode, plan: FlockPlan<Region>, pool?: ThreadPool) {
    const { capacity, further } = plan;
    const { width, height, depth, periodic } = world.box;
    const fields = 1 + Math.max(depth > 0 ? at.VZ : at.REACH, ...Object.values(further));
    const regions = {
      ...plan.regions,
      pushX: capacity,
      pushY: capacity,
      pushZ: capacity,
      packings: 64,
      scratch: MOST_CHUNKS * at.SCRATCH_WORDS,
    };
    const kernel = new Kernel<Region | Common>(code, { ...plan, fields, regions }, pool);
    PUSHES.forEach((region, axis) => kernel.point(at.PUSH + axis, region));
    kernel.point(at.PACKINGS, "packings");
    kernel.point(at.SCRATCH, "scratch");
    kernel.reals.set([width, height, depth], at.EXTENT);
    kernel.reals[at.SLACK] = slackOf(world.box);
    kernel.words[at.PERIODIC] = +periodic;
    for (let chosen = 0; chosen < 16; chosen++) {
      const lanes = [0, 1, 2, 3].filter((lane) => chosen & (1 << lane));
      const shuffle = lanes.map((lane) => 0x03020100 + 0x04040404 * lane);
      kernel.words.set(shuffle, kernel.regions.packings + 4 * chosen);
    }
    this.kernel = kernel;
    this.prey = new SortedAgents(kernel, "current", further, depth > 0 ? 3 : 2);
    this.#draft = new SortedAgents(kernel, "draft", further, depth > 0 ? 3 : 2);
    this.found = new Int32Array(capacity);
    this.#disturbed = new Int32Array(capacity);
    this.#marks = new Uint8Array(capacity);
    this.#world = world;
  }

  /** Writes the parameters into the header, and chooses the grid from them alone. */
  protected abstract loadParams(): Division;
  /** Sets `out` to what the predators and obstacles add to the steering of a prey at `position`. */
  protected abstract push(out: Vector, position: Vector): Vector;
  /** The farthest that a prey travels in a step. */
  protected abstract travel(): number;

  advance(key: number): void {
    const { words, reals, regions } = this.kernel;
    const body = this.#body;
    this.#findDisturbed();
    for (let i = 0; i < this.#disturbedCount; i++) {
      const row = this.#disturbed[i];
      const push = this.push(this.#vector, body.load(this.prey, row).position);
      reals[regions.pushX + row] = push.x;
      reals[regions.pushY + row] = push.y;
      reals[regions.pushZ + row] = push.z;
    }
    words[at.KEY] = key;
    this.runByRows(at.ADVANCE);
    for (let i = 0; i < this.#disturbedCount; i++) {
      const row = this.#disturbed[i];
      reals[regions.pushX + row] = reals[regions.pushY + row] = reals[regions.pushZ + row] = 0;
      this.#marks[row] = 0;
      confine(this.#world, body.load(this.#draft, row));
      body.store(this.#draft, row);
    }
    this.#sort();
  }

  settle(): void {
    const { words, reals } = this.kernel;
    const { count } = this.prey;
    const { cells, scale } = this.loadParams();
    words.set(cells, at.CELLS);
    reals.set(scale, at.SCALE);
    words[at.COUNT] = count;
    words[at.CHUNK_ROWS] = CHUNK_UNIT * Math.max(1, Math.ceil(count / MOST_CHUNKS / CHUNK_UNIT));
    for (let field = 0; field < words[at.FIELDS]; field++) {
      const from = (words[at.CURRENT] + field * words[at.STRIDE]) / 4;
      words.copyWithin(from + (words[at.DRAFT] - words[at.CURRENT]) / 4, from, from + count);
    }
    this.#sort();
  }

  nearest(from: Vector, k: number, skip: number): number {
    const { words, reals, regions } = this.kernel;
    reals[at.PROBE_AT] = from.x;
    reals[at.PROBE_AT + 1] = from.y;
    reals[at.PROBE_AT + 2] = from.z;
    words[at.PROBE_COUNT] = k;
    words[at.PROBE_SKIP] = skip;
    this.kernel.run(at.PROBE, 1);
    const count = words[at.PROBE_COUNT];
    for (let i = 0; i < count; i++) this.found[i] = words[regions.scratch + i] >> 2;
    return count;
  }

  /** @param level Whether only the level distance counts, as for a column. */
  within(from: Vector, radius: number, level = false): number {
    const { words, starts } = this.kernel;
    const cover = this.#cover;
    const columns = words[at.CELLS];
    const strips = words[at.CELLS + 1];
    const sheets = words[at.CELLS + 2];
    this.#coverAxis(0, from.x, radius);
    this.#coverAxis(1, from.y, radius);
    this.#coverAxis(2, from.z, level ? this.#world.box.depth : radius);
    let count = 0;
    for (let first = cover[0], last = first + cover[3]; last > 0; first = 0, last -= columns) {
      for (let sheet = cover[2]; sheet < cover[2] + cover[5]; sheet++) {
        for (let strip = cover[1]; strip < cover[1] + cover[4]; strip++) {
          const line = ((sheet % sheets) * strips + strip % strips) * columns;
          const end = starts[line + Math.min(last, columns)];
          for (let row = starts[line + first]; row < end; row++) {
            const offset = offsetTo(this.#vector, this.#world.box, from, this.prey, row);
            if (level) offset.z = 0;
            if (offset.dot(offset) < radius * radius) this.found[count++] = row;
          }
        }
      }
    }
    return count;
  }

  protected runByRows(task: number): void {
    const { words } = this.kernel;
    this.kernel.run(task, Math.ceil(words[at.COUNT] / words[at.CHUNK_ROWS]));
  }

  #sort(): void {
    const { words } = this.kernel;
    this.runByRows(at.FILE);
    this.kernel.sort(words[at.CELLS] * words[at.CELLS + 1] * words[at.CELLS + 2]);
  }

  #coverAxis(axis: number, position: number, radius: number): void {
    const { words, reals } = this.kernel;
    const cells = words[at.CELLS + axis];
    const low = Math.floor((position - radius - reals[at.SLACK]) * reals[at.SCALE + axis]);
    const high = Math.floor((position + radius + reals[at.SLACK]) * reals[at.SCALE + axis]);
    this.#cover[axis] = ((low % cells) + cells) % cells;
    this.#cover[3 + axis] = Math.min(cells, high - low + 1);
  }

  #findDisturbed(): void {
    const { hazards: { predators, obstacles }, params, box } = this.#world;
    const { position } = this.#body;
    this.#disturbedCount = 0;
    for (let row = 0; row < predators.count; row++) {
      this.#body.load(predators, row);
      this.#disturb(this.within(position, params.fearRadius));
    }
    for (let row = 0; row < obstacles.count; row++) {
      const size = obstacles.fields.size[row];
      this.#body.load(obstacles, row);
      this.#disturb(
        this.within(position, size + Math.max(size, this.travel()) + slackOf(box), true),
      );
    }
  }

  #disturb(count: number): void {
    for (let i = 0; i < count; i++) {
      const row = this.found[i];
      if (this.#marks[row] === 0) this.#disturbed[this.#disturbedCount++] = row;
      this.#marks[row] = 1;
    }
  }
}

/** A length that covers the rounding of any position in a box, and of its cell. */
export function slackOf({ width, height, depth }: World["box"]): number {
  return 8 * ROUNDING * Math.max(width, height, depth);
}
