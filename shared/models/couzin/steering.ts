import type { AgentTable } from "../../engine/agents.ts";
import { type Box, CellGrid } from "../../engine/cell_grid.ts";
import type { Body } from "../../engine/body.ts";
import type { Hazards } from "../../engine/flocking/hazards.ts";
import { cos } from "../../engine/math.ts";
import { Vector } from "../../engine/vector.ts";
import { type CouzinParams, sightOf } from "./params.ts";

const AVOID_WEIGHT = 2;
/** Below this squared distance two fish coincide, and ignore each other. */
const COINCIDENT = 1e-18;

type Zone = "repulsion" | "orientation" | "attraction";

/** Works out where one fish wants to go, for the step and the inspector alike. */
export class Steering {
  /** The terms of the fish last weighed. Those of the zones add up to a unit vector, or to none. */
  readonly terms: Readonly<Record<Zone | "fear" | "avoidance", Vector>> = {
    repulsion: new Vector(),
    orientation: new Vector(),
    attraction: new Vector(),
    fear: new Vector(),
    avoidance: new Vector(),
  };
  /** How many fish it heeds in each zone. */
  readonly heeded: Record<Zone, number> = { repulsion: 0, orientation: 0, attraction: 0 };
  /** The unit vector that it wants to head along, before noise. */
  readonly wish: Vector = new Vector();
  /** A crowded fish heeds nobody farther off, so a short search often saves the long one. */
  readonly #near = new CellGrid();
  readonly #far = new CellGrid();
  /** The cosine of the widest angle off its heading at which a fish sees. */
  #edgeOfView = 0;

  constructor(
    private readonly prey: AgentTable,
    private readonly params: CouzinParams,
    private readonly box: Box,
    private readonly hazards: Hazards,
  ) {}

  /** Takes in where the fish are now. */
  prepare(): void {
    const { prey, box, params } = this;
    this.#near.rebuild(prey, box, params.repulsionRadius);
    this.#far.rebuild(prey, box, sightOf(params));
    // With no blind cone, rounding must not hide a fish that is straight behind.
    this.#edgeOfView = params.fieldOfView < 360 ? cos((params.fieldOfView * Math.PI) / 360) : -2;
  }

  /** @param rows If given, receives the rows of the fish that it heeds. */
  weigh(body: Body, rows?: number[]): void {
    const { wish, hazards, heeded } = this;
    const { repulsion, orientation, attraction, fear, avoidance } = this.terms;
    heeded.orientation = heeded.attraction = 0;
    orientation.set(0, 0);
    attraction.set(0, 0);
    this.#surveyNear(body, rows);
    if (heeded.repulsion === 0) this.#surveyFar(body, rows);
    if (!wish.copy(repulsion).add(orientation).add(attraction).normalise()) {
      wish.copy(body.velocity);
    }
    hazards.fear(fear, body.position, 1).scale(this.params.fear);
    hazards.avoid(avoidance, body.position).scale(AVOID_WEIGHT);
    if (!wish.add(fear).add(avoidance).normalise()) wish.copy(body.velocity);
  }

  #surveyNear({ position }: Body, rows?: number[]): void {
    const count = this.#near.around(position);
    const { found, squares, dx, dy, dz } = this.#near;
    const away = this.terms.repulsion.set(0, 0);
    this.heeded.repulsion = 0;
    for (let i = 0; i < count; i++) {
      if (squares[i] < COINCIDENT) continue;
      const distance = Math.sqrt(squares[i]);
      away.x -= dx[i] / distance;
      away.y -= dy[i] / distance;
      away.z -= dz[i] / distance;
      this.heeded.repulsion++;
      rows?.push(found[i]);
    }
    away.normalise();
  }

  #surveyFar({ position, velocity: heading }: Body, rows?: number[]): void {
    const count = this.#far.around(position);
    const { found, squares, dx, dy, dz } = this.#far;
    const { vx, vy } = this.prey;
    const vz = this.prey.vz!;
    const { x: aheadX, y: aheadY, z: aheadZ } = heading;
    const edgeOfView = this.#edgeOfView;
    const alignWithin = this.params.repulsionRadius + this.params.orientationWidth;
    const { orientation, attraction } = this.terms;
    let aligning = 0, attracting = 0, toX = 0, toY = 0, toZ = 0;
    for (let i = 0; i < count; i++) {
      if (squares[i] < COINCIDENT) continue;
      const distance = Math.sqrt(squares[i]);
      if (dx[i] * aheadX + dy[i] * aheadY + dz[i] * aheadZ < edgeOfView * distance) continue;
      if (distance < alignWithin) {
        aligning++;
        orientation.x += vx[found[i]];
        orientation.y += vy[found[i]];
        orientation.z += vz[found[i]];
      } else {
        const inverse = 1 / distance;
        attracting++;
        toX += dx[i] * inverse;
        toY += dy[i] * inverse;
        toZ += dz[i] * inverse;
      }
      rows?.push(found[i]);
    }
    this.heeded.orientation = aligning;
    this.heeded.attraction = attracting;
    attraction.set(toX, toY, toZ);
    if (aligning > 0) orientation.add(heading);
    this.#balance();
  }

  /** Gives the two outer zones equal weight, such that together they make a unit vector. */
  #balance(): void {
    const { orientation, attraction } = this.terms;
    orientation.normalise();
    attraction.normalise();
    const sum = this.wish.copy(orientation).add(attraction);
    const { length } = sum;
    const share = sum.normalise() ? 1 / length : 0;
    orientation.scale(share);
    attraction.scale(share);
  }
}
