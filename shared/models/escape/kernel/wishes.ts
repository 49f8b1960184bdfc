import type { Agents } from "../../../engine/agents.ts";
import { compile, PAGE_BYTES } from "../../../engine/kernel/kernel.ts";
import { requireSimd } from "../../../engine/kernel/support.ts";
import { TAU } from "../../../engine/math.ts";
import { type ChunkWork, instantiate } from "../../../engine/thread_pool.ts";
import { Vector } from "../../../engine/vector.ts";
import { viewEdge } from "../geometry.ts";
import { DT, GENES } from "../params.ts";
import type { World } from "../world.ts";
import { CODE } from "./code.gen.ts";
import * as at from "./layout.ts";

/** A position's units in one period. */
const UNITS = 0x1_0000_0000;
/** Takes exactly half a period just past the half, where it turns into its opposite, as in `across`. */
const STRETCHED = UNITS + 16;

interface Instance {
  readonly words: Int32Array;
  readonly reals: Float32Array;
  readonly work: ChunkWork;
}

/** The kernel keeps nothing between calls, so all worlds share one, and a new world costs little. */
let instance: Instance | undefined;

function start(): Instance {
  requireSimd();
  const pages = Math.ceil((4 * at.WORDS) / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const work = instantiate(compile(CODE.unshared), memory);
  return { words: new Int32Array(memory.buffer), reals: new Float32Array(memory.buffer), work };
}

/** The greatest size of any coordinate. */
function farthest({ count, x, y }: Agents): number {
  let most = 0;
  for (let row = 0; row < count; row++) most = Math.max(most, Math.abs(x[row]), Math.abs(y[row]));
  return most;
}

/** The wishes of all prey in the published variant, from a SIMD kernel in single precision. */
export class KernelWishes {
  readonly #world: World;
  readonly #kernel = instance ??= start();
  /** The words before the first field. */
  readonly #header = new Float32Array(at.X);
  readonly #period = new Vector();

  constructor(world: World) {
    this.#world = world;
    this.tune();
  }

  /** Whether it can do the world's next step. */
  get fits(): boolean {
    const { prey, predators, described } = this.#world;
    return !described && prey.count + predators.count <= at.CAPACITY;
  }

  /** Takes up the world's parameters. */
  tune(): void {
    const { params } = this.#world;
    const header = this.#header;
    header[at.RANGE] = params.preyPerception;
    header[at.EDGE] = viewEdge(params.preyFov);
    header[at.SEPARATION_RADIUS] = params.separationRadius;
    header[at.SWING] = params.wiggleAngle / 360;
    header.set(GENES.map((name) => params[name]), at.WEIGHTS);
  }

  /** Writes x and y of each prey's wish into `wishes`, and moves its phase on. */
  decide(wishes: Float64Array): void {
    const { prey, predators, params } = this.#world;
    const { words, reals, work } = this.#kernel;
    const { count, fields: { phase } } = prey;
    const advance = params.wiggleFrequency * DT;
    this.#choosePeriod();
    reals.set(this.#header);
    reals[at.UNIT_X] = this.#period.x / UNITS;
    reals[at.UNIT_Y] = this.#period.y / UNITS;
    words[at.PREY] = count;
    words[at.AGENTS] = count + predators.count;
    this.#write(prey, 0);
    this.#write(predators, count);
    for (let row = 0; row < count; row++) {
      const turns = (phase[row] += advance) * (1 / TAU);
      reals[at.PHASE + row] = turns - Math.floor(turns);
    }
    work(0, 0);
    for (let row = 0; row < count; row++) {
      wishes[2 * row] = reals[at.WISH_X + row];
      wishes[2 * row + 1] = reals[at.WISH_Y + row];
      if (words[at.ALARMED + row] === 0) phase[row] = 0;
    }
  }

  /** An open world gets a period so long that no offset reaches half of it. */
  #choosePeriod(): void {
    const { prey, predators, box } = this.#world;
    if (box.periodic) return void this.#period.set(box.width, box.height);
    const period = 5 * Math.max(1, farthest(prey), farthest(predators));
    this.#period.set(period, period);
  }

  #write({ count, x, y, vx, vy }: Agents, first: number): void {
    const { words, reals } = this.#kernel;
    const scaleX = STRETCHED / this.#period.x;
    const scaleY = STRETCHED / this.#period.y;
    for (let row = 0; row < count; row++) {
      words[at.X + first + row] = x[row] * scaleX;
      words[at.Y + first + row] = y[row] * scaleY;
      reals[at.VX + first + row] = vx[row];
      reals[at.VY + first + row] = vy[row];
    }
  }
}
