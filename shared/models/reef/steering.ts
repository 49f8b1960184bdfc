import type { AgentTable } from "../../engine/agents.ts";
import { type Box, CellGrid } from "../../engine/cell_grid.ts";
import type { Body } from "../../engine/body.ts";
import type { Hazards } from "../../engine/flocking/hazards.ts";
import { Vector } from "../../engine/vector.ts";
import type { ReefParams } from "./params.ts";

/** The distance within which schoolmates repel. */
export const PERSONAL_SPACE = Math.sqrt(6);
/** The squared distance up to which they do not, being too close to tell apart. */
const COINCIDENT = 1e-4;

type Rule = "target" | "separation" | "alignment" | "fear" | "avoidance";

/** Works out what steers one fish, for the step and the inspector alike. */
export class Steering {
  /** The weighted accelerations of the fish last weighed. */
  readonly terms: Readonly<Record<Rule, Vector>> = {
    target: new Vector(),
    separation: new Vector(),
    alignment: new Vector(),
    fear: new Vector(),
    avoidance: new Vector(),
  };
  /** The school in hand. */
  readonly grid: CellGrid = new CellGrid();
  readonly #target = new Vector();
  readonly #schoolVelocity = new Vector();

  constructor(
    private readonly prey: AgentTable<string>,
    private readonly params: ReefParams,
    private readonly box: Box,
    private readonly hazards: Hazards,
  ) {}

  /** How far a fish heeds its schoolmates one by one. */
  get sight(): number {
    return Math.max(PERSONAL_SPACE, this.params.radius);
  }

  /** Takes in a school that has members, for them to be weighed. */
  attend(school: number, target: Vector): void {
    const { prey, grid, params: { schools } } = this;
    grid.rebuild(prey, this.box, this.sight, school, schools);
    this.#target.copy(target);
    const sum = this.#schoolVelocity.set(0, 0);
    for (let row = school; row < prey.count; row += schools) {
      sum.x += prey.vx[row];
      sum.y += prey.vy[row];
      sum.z += prey.vz![row];
    }
    sum.scale(1 / grid.count);
  }

  /** Fills `terms` for a fish, and returns the number in sight, itself among them. */
  weigh({ position, velocity }: Body): number {
    const { params, hazards } = this;
    const { target, separation, alignment, fear, avoidance } = this.terms;
    const count = this.grid.around(position);
    this.#sumRepulsion(count);
    if (params.radius > 0) this.#averageNearby(count);
    else alignment.copy(this.#schoolVelocity);
    target.copy(this.#target).add(position, -1).scale(params.targetPull);
    separation.scale(params.separation);
    alignment.add(velocity, -1).scale(params.alignment);
    hazards.fear(fear, position, 1).scale(params.fear);
    hazards.avoid(avoidance, position).scale(params.fear);
    return count;
  }

  #sumRepulsion(count: number): void {
    const { squares, dx, dy, dz } = this.grid;
    let awayX = 0, awayY = 0, awayZ = 0;
    for (let i = 0; i < count; i++) {
      if (squares[i] <= COINCIDENT || squares[i] >= PERSONAL_SPACE * PERSONAL_SPACE) continue;
      const inverse = 1 / squares[i];
      awayX -= dx[i] * inverse;
      awayY -= dy[i] * inverse;
      awayZ -= dz[i] * inverse;
    }
    this.terms.separation.set(awayX, awayY, awayZ);
  }

  #averageNearby(count: number): void {
    const { grid: { found, squares }, prey, params: { radius } } = this;
    const sum = this.terms.alignment.set(0, 0);
    let near = 0;
    for (let i = 0; i < count; i++) {
      // The fish itself counts, even at a radius whose square rounds to 0.
      if (squares[i] >= radius * radius && squares[i] > 0) continue;
      near++;
      sum.x += prey.vx[found[i]];
      sum.y += prey.vy[found[i]];
      sum.z += prey.vz![found[i]];
    }
    sum.scale(1 / near);
  }
}
