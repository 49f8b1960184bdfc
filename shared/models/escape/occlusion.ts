import type { Agents } from "../../engine/agents.ts";
import { cos, sin } from "../../engine/math.ts";
import { RADIANS_PER_DEGREE } from "./geometry.ts";
import type { Sightings } from "./sightings.ts";

const MOST_SECTORS = 256;

/** Marks the sightings that others hide, by either variant's rule. */
export class Occlusion {
  #tangent = 0;
  #sectors = 1;
  /** Each sighting's direction, as the rule in use compares them. */
  #x = new Float64Array(0);
  #y = new Float64Array(0);
  #sector = new Int32Array(0);
  /** Lists of sightings: `#heads` has the first of each sector, and `#links` each one's next. */
  readonly #heads = new Int32Array(MOST_SECTORS);
  #links = new Int32Array(0);

  /** Sets the angle, in degrees and below 45, within which two agents are in line. */
  tune(degrees: number): void {
    const angle = degrees * RADIANS_PER_DEGREE;
    this.#tangent = sin(angle) / cos(angle);
    this.#sectors = Math.min(MOST_SECTORS, Math.floor(4 / angle));
  }

  /**
   * The released program's rule, for a predator's prey. It takes them in index order, and compares
   * unsigned angles from the heading, so that a prey on the left can hide one on the right.
   */
  markInOrder(seen: Sightings, { vx, vy }: Agents, viewer: number): void {
    const { prey, x, y, distance, hidden } = seen;
    this.#reserve(x.length);
    for (let at = 0; at < prey; at++) {
      this.#x[at] = vx[viewer] * x[at] + vy[viewer] * y[at];
      this.#y[at] = Math.abs(vx[viewer] * y[at] - vy[viewer] * x[at]);
      let displaces = false;
      let covered = false;
      for (let kept = 0; kept < at; kept++) {
        if (hidden[kept] !== 0 || !this.#inLine(at, kept)) continue;
        if (distance[kept] < distance[at]) covered = true;
        else if (distance[kept] > distance[at]) {
          hidden[kept] = 1;
          displaces = true;
        }
      }
      if (covered && !displaces) hidden[at] = 1;
    }
  }

  /**
   * The text's rule: any nearer agent in line hides one. Agents are filed in sectors no narrower
   * than the angle, so each is compared with three sectors and not with everyone.
   */
  markBehind(seen: Sightings): void {
    const { count, x, y, distance, hidden } = seen;
    this.#reserve(x.length);
    const sectors = this.#sectors;
    const heads = this.#heads.fill(-1, 0, sectors);
    const links = this.#links;
    for (let at = 0; at < count; at++) {
      this.#x[at] = x[at];
      this.#y[at] = y[at];
      // The way round a diamond, from 0 to 4. It never grows faster than the angle in radians.
      const lean = distance[at] === 0 ? 0 : x[at] / (Math.abs(x[at]) + Math.abs(y[at]));
      const around = y[at] < 0 ? 3 + lean : 1 - lean;
      const sector = this.#sector[at] = Math.floor((around * sectors) / 4) % sectors;
      links[at] = heads[sector];
      heads[sector] = at;
    }
    for (let at = 0; at < count; at++) {
      for (let side = -1; side <= 1 && hidden[at] === 0; side++) {
        let other = heads[(this.#sector[at] + side + sectors) % sectors];
        while (other >= 0 && !(distance[other] < distance[at] && this.#inLine(at, other))) {
          other = links[other];
        }
        if (other >= 0) hidden[at] = 1;
      }
    }
  }

  #inLine(one: number, other: number): boolean {
    const x = this.#x;
    const y = this.#y;
    return Math.abs(x[one] * y[other] - y[one] * x[other]) <
      this.#tangent * (x[one] * x[other] + y[one] * y[other]);
  }

  #reserve(length: number): void {
    if (length <= this.#x.length) return;
    this.#x = new Float64Array(length);
    this.#y = new Float64Array(length);
    this.#sector = new Int32Array(length);
    this.#links = new Int32Array(length);
  }
}
