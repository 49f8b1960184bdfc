import type { World } from "../../../engine/kernel/flock.ts";
import { type Division, slackOf, SortedFlock } from "../../../engine/kernel/sorted_flock.ts";
import { clamp, TAU } from "../../../engine/math.ts";
import type { ThreadPool } from "../../../engine/thread_pool.ts";
import { Vector } from "../../../engine/vector.ts";
import { usualReach, type VicsekParams } from "../params.ts";
import { CODE } from "./code.gen.ts";
import * as at from "./layout.ts";

/** Cells grow until there are no more than this many, which bounds memory and the sort's work. */
function mostCells(prey: number): number {
  return 3 * prey + 256;
}

/** The particles as they really run. `plain.ts` is their definition. */
export class KernelParticles extends SortedFlock {
  readonly #world: World<VicsekParams>;
  readonly #avoidance = new Vector();

  constructor(world: World<VicsekParams>, pool?: ThreadPool) {
    const capacity = world.params.prey;
    super(world, CODE, { capacity, cells: mostCells(capacity), further: {}, regions: {} }, pool);
    this.#world = world;
  }

  protected loadParams(): Division {
    const { words, reals } = this.kernel;
    const { params, box } = this.#world;
    const { width, height, noiseKind } = params;
    words[at.NEAREST] = params.neighbours === "topological" ? params.k : 0;
    reals[at.RADIUS] = params.radius;
    reals[at.SPEED] = params.speed;
    reals[at.ANGULAR_NOISE] = noiseKind === "angular" ? params.noise / TAU : 0;
    reals[at.VECTORIAL_NOISE] = noiseKind === "vectorial" ? params.noise / TAU : 0;

    const most = mostCells(params.prey);
    const least = Math.sqrt((at.CELLS_PER_RADIUS * width * height) / most);
    const side = Math.max(usualReach(params) + slackOf(box), least);
    const strips = Math.floor(clamp(height / side, 1, most));
    const columns = Math.floor(clamp((at.CELLS_PER_RADIUS * width) / side, 1, most / strips));
    return { cells: [columns, strips, 1], scale: [columns / width, strips / height, 0] };
  }

  protected push(out: Vector, position: Vector): Vector {
    const { hazards, params } = this.#world;
    hazards.fear(out, position, 1).scale(params.fear);
    return out.add(hazards.avoid(this.#avoidance, position));
  }

  protected travel(): number {
    return this.#world.params.speed;
  }
}
