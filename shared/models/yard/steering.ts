import type { AgentTable } from "../../engine/agents.ts";
import { type Box, CellGrid } from "../../engine/cell_grid.ts";
import { homeOf, offsetTo } from "../../engine/flocking/geometry.ts";
import type { Hazards } from "../../engine/flocking/hazards.ts";
import { clamp } from "../../engine/math.ts";
import { Vector } from "../../engine/vector.ts";
import type { YardParams } from "./params.ts";

/** The distance beyond `homeRange` over which the pull home grows to its full strength. */
const HOME_RAMP = 4;
/** The lean towards a peer, beside a weight of 1 for its heading. */
const PEER_LEAN = 0.5;

/** The rows of one flock: every `stride`th from `first`, below `end`. */
export interface FlockRows {
  readonly first: number;
  readonly stride: number;
  readonly end: number;
}

/** Works out what steers one chicken, for the step and the inspector alike. */
export class Steering {
  /** The weighted terms of the chicken last weighed. Its new heading is that of their sum. */
  readonly terms: Readonly<Record<"alignment" | "peer" | "home" | "fear", Vector>> = {
    alignment: new Vector(),
    peer: new Vector(),
    home: new Vector(),
    fear: new Vector(),
  };
  /** The flock in hand. After `weigh`, it has found the chicken's neighbours. */
  readonly grid: CellGrid = new CellGrid();
  readonly #home = new Vector();
  readonly #headingX: Float64Array;
  readonly #headingY: Float64Array;

  constructor(
    private readonly prey: AgentTable<string>,
    private readonly params: YardParams,
    private readonly box: Box,
    private readonly hazards: Hazards,
  ) {
    this.#headingX = new Float64Array(params.prey);
    this.#headingY = new Float64Array(params.prey);
  }

  /** Takes in where all the chickens head now. None is ever at rest. */
  prepare(): void {
    const { count, vx, vy } = this.prey;
    for (let row = 0; row < count; row++) {
      const speed = Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row]);
      this.#headingX[row] = vx[row] / speed;
      this.#headingY[row] = vy[row] / speed;
    }
  }

  /** Takes in where the members of one flock are, for them to be weighed. */
  attend(flock: number, { first, stride, end }: FlockRows): void {
    const { neighbours, radius, flocks } = this.params;
    const points = { count: end, x: this.prey.x, y: this.prey.y };
    this.grid.rebuild(points, this.box, neighbours === "metric" ? radius : 0, first, stride);
    homeOf(this.#home, this.box, flock, flocks);
  }

  /** Fills `terms` for a chicken, and returns the number of headings that it adds up, with its own. */
  weigh(position: Vector, row: number): number {
    this.#followPeer(position, row);
    this.#headHome(position);
    this.hazards.fear(this.terms.fear, position, 1).scale(this.params.fear);
    return this.#align(position, row);
  }

  /** The row of a chicken's peer, or -1. Those of a feed have none. */
  peerOf(row: number): number {
    if (this.params.input === "feed") return -1;
    return row < 2 * this.params.peerPairs && (row ^ 1) < this.prey.count ? row ^ 1 : -1;
  }

  #align(position: Vector, row: number): number {
    const { grid, params } = this;
    let count;
    if (params.neighbours === "metric") count = grid.around(position);
    else {
      count = grid.nearest(position.x, position.y, 0, params.k, row);
      grid.found[count++] = row;
    }
    let sumX = 0, sumY = 0;
    for (let i = 0; i < count; i++) {
      sumX += this.#headingX[grid.found[i]];
      sumY += this.#headingY[grid.found[i]];
    }
    this.terms.alignment.set(sumX, sumY);
    return count;
  }

  #followPeer(position: Vector, row: number): void {
    const pull = this.terms.peer.set(0, 0);
    const peer = this.peerOf(row);
    if (peer < 0) return;
    offsetTo(pull, this.box, position, this.prey, peer).normalise();
    pull.x = this.params.peerWeight * (this.#headingX[peer] + PEER_LEAN * pull.x);
    pull.y = this.params.peerWeight * (this.#headingY[peer] + PEER_LEAN * pull.y);
  }

  #headHome(position: Vector): void {
    const { homeRange, homePull } = this.params;
    const pull = this.terms.home.copy(this.#home).add(position, -1);
    const strayed = clamp((pull.length - homeRange) / HOME_RAMP, 0, 1);
    pull.normalise();
    pull.scale(homePull * strayed);
  }
}
