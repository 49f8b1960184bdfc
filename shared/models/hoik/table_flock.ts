import { AgentTable } from "../../engine/agents.ts";
import { CellGrid } from "../../engine/cell_grid.ts";
import { NeighbourSums } from "../../engine/neighbour_sums.ts";
import type { PlanePoints } from "../../engine/point_index.ts";
import { polarization, spacing } from "../../measures/model_metrics.ts";
import { move, PreyMover, steer } from "./motion.ts";
import { hoikSight, preyLimit } from "./params.ts";
import { type Flock, nearestFound, type World } from "./world.ts";

/** A flock that keeps its prey in double precision and in index order. */
export abstract class TablePrey implements Flock {
  readonly prey: AgentTable;
  sumVx = 0;
  sumVy = 0;
  abstract readonly found: Int32Array;
  /** What the prey whose turn it is sees. */
  protected readonly survey: NeighbourSums = new NeighbourSums();
  readonly #mover: PreyMover;
  readonly #threatened: Uint8Array;
  readonly #grid = new CellGrid();

  constructor(protected readonly world: World) {
    this.prey = new AgentTable(preyLimit(world.params));
    this.#threatened = new Uint8Array(this.prey.id.length);
    this.#mover = new PreyMover(world);
  }

  abstract advance(): void;
  abstract within(points: PlanePoints, from: number, radius: number): number;
  abstract settle(): void;

  /** Call at the start of `advance`. */
  protected beginTurns(): void {
    this.survey.sight = this.world.params.preyVision;
    this.survey.personalSpace = this.world.params.separationRange;
    this.#mover.prepare();
    // A prey stays where it is until its turn, so whether it is in danger can be settled now.
    this.#mover.markThreatened(this, this.#threatened.fill(0));
  }

  /** Steers and moves one prey, once `survey` holds what it sees. */
  protected takeTurn(row: number): void {
    const { prey, world: { params } } = this;
    steer(params, this.survey, prey, row);
    if (this.#threatened[row]) this.#mover.finish(prey, row);
    else move(params, prey, row, params.preySpeed);
  }

  /** Call at the end of `advance`. */
  protected endTurns(): void {
    const { count, vx, vy } = this.prey;
    let sumVx = 0;
    let sumVy = 0;
    for (let row = 0; row < count; row++) {
      sumVx += vx[row];
      sumVy += vy[row];
    }
    this.sumVx = sumVx;
    this.sumVy = sumVy;
  }

  nearestTo(hoik: number): number {
    const { hoiks, params } = this.world;
    return nearestFound(this, this.within(hoiks, hoik, hoikSight(params)), hoiks, hoik);
  }

  add(id: number, x: number, y: number, vx: number, vy: number): void {
    this.prey.add(id, x, y, vx, vy);
  }

  removeMarked(marks: Uint8Array): void {
    this.prey.removeMarked(marks);
  }

  polarization(): number {
    return polarization(this.prey);
  }

  spacing(): number {
    const { width, height } = this.world.params;
    return spacing(this.prey, { width, height, depth: 0, periodic: false }, this.#grid);
  }
}
