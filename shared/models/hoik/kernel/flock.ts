import { AgentTable } from "../../../engine/agents.ts";
import { Kernel } from "../../../engine/kernel/kernel.ts";
import { COUNT } from "../../../engine/kernel/layout.ts";
import { clampCell, type PlanePoints, sortRows } from "../../../engine/point_index.ts";
import type { ThreadPool } from "../../../engine/thread_pool.ts";
import { ALIGNMENT_DIVISOR, COHESION_DIVISOR, PreyMover } from "../motion.ts";
import { type HoikParams, hoikSight, MAX_PIECES, preyLimit } from "../params.ts";
import type { Flock, World } from "../world.ts";
import { CODE } from "./code.gen.ts";
import * as at from "./layout.ts";
import { SortedPrey } from "./sorted_prey.ts";

/** The model's own hoiks and obstacles at their limits, and half as many again that are placed. */
const MAX_THREATS = 3 * MAX_PIECES;
/** Cells grow until there are no more than this many per prey, which bounds memory. */
const CELLS_PER_PREY = 2;
const FEWEST_CELLS = 256;
/** Enough chunks that threads finish together, and few enough that claiming one costs nothing. */
const CHUNKS_PER_THREAD = 24;

type Region = "x" | "y" | "size" | "filed" | "filedStarts" | "nearest" | "results";

/**
 * The synchronous update as it really runs: prey in single precision, sorted by cell, stepped by a
 * SIMD kernel on any number of threads. `PlainFlock` is its definition.
 */
export class KernelFlock implements Flock {
  readonly prey: SortedPrey;
  readonly found: Int32Array;
  sumVx = 0;
  sumVy = 0;
  readonly #world: World;
  readonly #kernel: Kernel<Region>;
  readonly #draft: SortedPrey;
  readonly #mover: PreyMover;
  /** Holds one caught prey while it is moved in double precision. */
  readonly #caught = new AgentTable(1);
  readonly #cells: number;
  #columns = 1;
  #strips = 1;
  #scale = 0;

  constructor(world: World, pool?: ThreadPool) {
    const capacity = preyLimit(world.params);
    const cells = this.#cells = CELLS_PER_PREY * capacity + FEWEST_CELLS;
    const regions = {
      x: MAX_THREATS,
      y: MAX_THREATS,
      size: MAX_THREATS,
      filed: 3 * MAX_THREATS,
      filedStarts: 3 * cells + 4,
      nearest: MAX_THREATS,
      results: at.RESULT_WORDS * cells,
    };
    const plan = { capacity, fields: at.PREY_FIELDS, cells, regions };
    const kernel = this.#kernel = new Kernel(CODE, plan, pool);
    kernel.point(at.THREAT_X, "x");
    kernel.point(at.THREAT_Y, "y");
    kernel.point(at.THREAT_SIZE, "size");
    kernel.point(at.FILED, "filed");
    kernel.point(at.FILED_STARTS, "filedStarts");
    kernel.point(at.NEAREST, "nearest");
    kernel.point(at.RESULTS, "results");
    this.prey = new SortedPrey(kernel, "current");
    this.found = new Int32Array(capacity + 1);
    this.#draft = new SortedPrey(kernel, "draft");
    this.#world = world;
    this.#mover = new PreyMover(world);
  }

  advance(): void {
    const kernel = this.#kernel;
    this.#loadThreats();
    kernel.run(at.FILE_THREATS, 1);
    this.#runByStrips(at.STEER);
    this.sumVx = this.#total(0);
    this.sumVy = this.#total(1);
    if (this.#total(2) > 0) this.#moveCaught();
    kernel.sort(this.#columns * this.#strips);
    kernel.run(at.SEEK, Math.ceil(this.#world.hoiks.count / at.CHUNK_HOIKS));
  }

  nearestTo(hoik: number): number {
    return this.#kernel.words[this.#kernel.regions.nearest + hoik];
  }

  within(points: PlanePoints, from: number, radius: number): number {
    const x = points.x[from];
    const y = points.y[from];
    const { prey, found } = this;
    const { starts } = this.#kernel;
    const last = this.#cellAt(x + radius, y + radius);
    const first = this.#cellAt(x - radius, y - radius);
    const across = (last - first) % this.#columns + 1;
    let count = 0;
    for (let cell = first; cell <= last; cell += this.#columns) {
      for (let row = starts[cell]; row < starts[cell + across]; row++) {
        const dx = prey.x[row] - x;
        const dy = prey.y[row] - y;
        if (dx * dx + dy * dy < radius * radius) found[count++] = row;
      }
    }
    sortRows(found, count, prey.id);
    return count;
  }

  add(id: number, x: number, y: number, vx: number, vy: number): void {
    this.prey.put(this.prey.count++, id, x, y, vx, vy);
  }

  removeMarked(marks: Uint8Array): void {
    const { prey } = this;
    let kept = 0;
    for (let row = 0; row < prey.count; row++) {
      if (marks[row] !== 0) marks[row] = 0;
      else prey.copy(kept++, prey, row);
    }
    prey.count = kept;
  }

  settle(): void {
    const { prey } = this;
    const kernel = this.#kernel;
    this.#loadParams(this.#world.params);
    kernel.words[COUNT] = prey.count;
    for (let row = 0; row < prey.count; row++) {
      this.#draft.copy(row, prey, row);
      kernel.cellOf[row] = this.#cellAt(prey.x[row], prey.y[row]);
    }
    kernel.sort(this.#columns * this.#strips);
  }

  polarization(): number {
    this.#runByStrips(at.HEADING);
    const x = this.#total(0);
    const y = this.#total(1);
    return Math.min(1, Math.sqrt(x * x + y * y) / this.prey.count);
  }

  spacing(): number {
    this.#runByStrips(at.SPACING);
    return this.#total(0) / this.prey.count;
  }

  /** Rounds as the kernel does, so that both put a prey in the same cell. */
  #cellAt(x: number, y: number): number {
    return clampCell(Math.fround(y * this.#scale), this.#strips) * this.#columns +
      clampCell(Math.fround(x * this.#scale), this.#columns);
  }

  #loadParams(params: HoikParams): void {
    const { words, reals } = this.#kernel;
    const { width, height, margin } = params;
    const cells = this.#cells;
    const reach = Math.max(
      params.preyVision,
      params.separationRange,
      params.maxSize,
      params.obstacleRadius,
    );
    // The excess covers single-precision rounding at the far side of the largest arena.
    const side = Math.max(reach + 0.125, Math.sqrt((width * height) / cells));
    const fit = (length: number, most: number) =>
      Math.max(1, Math.floor(Math.min(most, length / side + 1)));
    words[at.COLUMNS] = this.#columns = fit(width, cells);
    words[at.STRIPS] = this.#strips = fit(height, cells / this.#columns);
    reals[at.SCALE] = this.#scale = Math.fround(1 / side);
    reals[at.VISION] = params.preyVision;
    reals[at.SEPARATION_RANGE] = params.separationRange;
    reals[at.COHESION] = params.cohesion / COHESION_DIVISOR;
    reals[at.SEPARATION] = params.separation;
    reals[at.ALIGNMENT] = params.alignment / ALIGNMENT_DIVISOR;
    reals[at.AVOIDANCE] = params.avoidance;
    reals[at.SPEED] = params.preySpeed;
    reals[at.MARGIN] = margin;
    reals[at.FAR_X] = width - margin;
    reals[at.FAR_Y] = height - margin;
    reals[at.EDGE_TURN] = params.edgeTurn;
    reals[at.SIGHT] = hoikSight(params);
  }

  #loadThreats(): void {
    const { hoiks, obstacles, params } = this.#world;
    const { words } = this.#kernel;
    const count = hoiks.count + obstacles.count;
    if (count > MAX_THREATS) {
      throw new RangeError(
        `Cannot step ${count} hoiks and obstacles: the limit is ${MAX_THREATS}.`,
      );
    }
    words[at.HOIKS] = hoiks.count;
    words[at.THREATS] = count;
    this.#copyThreats(hoiks, 0, params.predation === "respawn" ? 1 : 0);
    this.#copyThreats(obstacles, hoiks.count, 1);
  }

  /** @param teleports 1, or 0 for threats that only frighten. */
  #copyThreats(
    { count, x, y, fields }: AgentTable<"size">,
    first: number,
    teleports: number,
  ): void {
    const { reals, regions } = this.#kernel;
    for (let row = 0; row < count; row++) {
      reals[regions.x + first + row] = x[row];
      reals[regions.y + first + row] = y[row];
      reals[regions.size + first + row] = fields.size[row] * teleports;
    }
  }

  /** Finishes the few prey that the kernel found inside a threat. */
  #moveCaught(): void {
    const { reals, regions, starts, cellOf } = this.#kernel;
    const draft = this.#draft;
    const one = this.#caught;
    this.#mover.prepare();
    for (let strip = 0; strip < this.#strips; strip++) {
      let row = starts[strip * this.#columns];
      for (let left = reals[regions.results + strip * at.RESULT_WORDS + 2]; left > 0; left--) {
        row = cellOf.indexOf(at.CAUGHT, row);
        one.count = 0;
        one.add(draft.id[row], draft.x[row], draft.y[row], draft.vx[row], draft.vy[row]);
        this.#mover.finish(one, 0);
        draft.copy(row, one, 0);
        cellOf[row] = this.#cellAt(draft.x[row], draft.y[row]);
        this.sumVx += draft.vx[row];
        this.sumVy += draft.vy[row];
      }
    }
  }

  #runByStrips(task: number): void {
    const kernel = this.#kernel;
    const chunks = kernel.threads > 1 ? kernel.threads * CHUNKS_PER_THREAD : 1;
    const size = kernel.words[at.CHUNK_STRIPS] = Math.ceil(this.#strips / chunks);
    kernel.run(task, Math.ceil(this.#strips / size));
  }

  /** Adds up one result over the strips, always in the same order. */
  #total(slot: number): number {
    const { reals, regions } = this.#kernel;
    let total = 0;
    for (let strip = 0; strip < this.#strips; strip++) {
      total += reals[regions.results + strip * at.RESULT_WORDS + slot];
    }
    return total;
  }
}
