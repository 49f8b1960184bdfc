import { type Division, SortedFlock } from "../../../engine/kernel/sorted_flock.ts";
import { cbrt } from "../../../engine/math.ts";
import type { ThreadPool } from "../../../engine/thread_pool.ts";
import { Vector } from "../../../engine/vector.ts";
import { type Birds, findCentroids, type Sky } from "../birds.ts";
import * as rule from "../constants.ts";
import { avoidance, flight } from "../steering.ts";
import { CODE } from "./code.gen.ts";
import * as at from "./layout.ts";

/** The side of a line of cells. A line is searched as one run, so its cells are cut shorter. */
const SIDE = 4;
const CELLS_PER_SIDE = 2;
/** How many times wider than tall the grid is, since a flock is flat. */
const FLATNESS = 4;
const CELLS_PER_BIRD = 12;

/** A grid for this many birds, which repeats across the sky. */
function divide(birds: number): Division {
  const sheets = Math.ceil(
    cbrt(CELLS_PER_BIRD * (birds + 1) / CELLS_PER_SIDE / FLATNESS / FLATNESS),
  );
  return {
    cells: [CELLS_PER_SIDE * FLATNESS * sheets, FLATNESS * sheets, sheets],
    scale: [CELLS_PER_SIDE / SIDE, 1 / SIDE, 1 / SIDE],
  };
}

/** The birds as they really run. `plain.ts` is their definition. */
export class KernelBirds extends SortedFlock<"centroids" | "linked"> implements Birds {
  readonly #sky: Sky;
  readonly #centroids: Float64Array;
  readonly #avoidance = new Vector();

  constructor(sky: Sky, pool?: ThreadPool) {
    const { prey: capacity, groups } = sky.params;
    super(sky, CODE, {
      capacity,
      cells: divide(capacity).cells.reduce((product, cells) => product * cells),
      further: { alarm: at.ALARM, group: at.GROUP, busy: at.BUSY },
      regions: { centroids: 3 * (groups + 1), linked: rule.LINKS * capacity },
    }, pool);
    this.kernel.point(at.CENTROIDS, "centroids");
    this.kernel.point(at.LINKED, "linked");
    this.#sky = sky;
    this.#centroids = new Float64Array(3 * (groups + 1));
  }

  override advance(key: number): void {
    const { reals, regions } = this.kernel;
    reals.set(
      findCentroids(this.#centroids, this.prey, this.#sky.params.groups),
      regions.centroids,
    );
    super.advance(key);
  }

  links(): Int32Array {
    this.runByRows(at.LINK);
    return this.kernel.words.subarray(this.kernel.regions.linked);
  }

  protected loadParams(): Division {
    const { words, reals } = this.kernel;
    const { params } = this.#sky;
    words[at.NEAR] = params.nearNeighbours;
    words[at.FAR] = params.farNeighbours;
    reals[at.SPEED] = params.speed;
    reals[at.ALIGNMENT] = params.alignment;
    reals[at.COHESION] = params.cohesion;
    reals[at.SEPARATION] = params.separation;
    reals[at.SEPARATION_RADIUS] = params.separationRadius;
    reals[at.FLOCK_PULL] = params.flockPull;
    reals[at.GROUP_PULL] = params.groupPull;
    reals[at.VERTICAL_DAMPING] = params.verticalDamping;
    reals[at.NOISE] = params.noise;
    reals[at.ROOST_RADIUS] = params.roostRadius;
    return divide(params.prey);
  }

  protected push(out: Vector, position: Vector): Vector {
    return flight(out, this.#sky, position).add(avoidance(this.#avoidance, this.#sky, position));
  }

  protected travel(): number {
    return (1 + rule.HASTE) * this.#sky.params.speed;
  }
}
