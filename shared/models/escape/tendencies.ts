import { cos, sin } from "../../engine/math.ts";
import { Vector } from "../../engine/vector.ts";
import { RADIANS_PER_DEGREE } from "./geometry.ts";
import { DT, GENES } from "./params.ts";
import type { Sightings } from "./sightings.ts";
import type { World } from "./world.ts";

/** What one prey wants to do. It reads the world and changes nothing in it. */
export class Tendencies {
  /** Each tendency times its gene, in the order of `GENES`. */
  readonly terms: readonly Vector[] = GENES.map(() => new Vector());
  /** Their sum. */
  readonly wish: Vector = new Vector();
  /** The phase that the prey's wiggle moves on to. */
  phase = 0;
  readonly #world: World;
  readonly #genes = new Float64Array(GENES.length);

  constructor(world: World) {
    this.#world = world;
    this.tune();
  }

  /** Takes up the world's parameters. */
  tune(): void {
    this.#genes.set(GENES.map((name) => this.#world.params[name]));
  }

  /** Works out everything for the prey in a row, from what it sees. */
  weigh(row: number, seen: Sightings): void {
    const { terms, wish } = this;
    const { described } = this.#world;
    this.#flock(row, seen);
    this.#evade(row, seen);
    this.#wiggle(row, seen);
    wish.x = wish.y = 0;
    for (let gene = 0; gene < terms.length; gene++) {
      const term = terms[gene];
      if (described) term.normalise();
      wish.x += term.x *= this.#genes[gene];
      wish.y += term.y *= this.#genes[gene];
    }
  }

  #flock(self: number, { prey: count, row, x, y, distance }: Sightings): void {
    const { prey: { vx, vy }, params: { separationRadius }, described } = this.#world;
    let sumVx = 0, sumVy = 0, towardsX = 0, towardsY = 0, awayX = 0, awayY = 0;
    for (let at = 0; at < count; at++) {
      sumVx += vx[row[at]];
      sumVy += vy[row[at]];
      const weight = described || distance[at] === 0 ? 1 : 1 / distance[at];
      towardsX += x[at] * weight;
      towardsY += y[at] * weight;
      if (distance[at] < separationRadius) {
        awayX -= x[at];
        awayY -= y[at];
      }
    }
    const { 0: alignment, 1: cohesion, 2: separation } = this.terms;
    const divisor = Math.max(1, count);
    const idle = described && count === 0;
    alignment.x = idle ? 0 : sumVx / divisor - vx[self];
    alignment.y = idle ? 0 : sumVy / divisor - vy[self];
    cohesion.x = towardsX / divisor;
    cohesion.y = towardsY / divisor;
    separation.x = awayX;
    separation.y = awayY;
  }

  #evade(self: number, seen: Sightings): void {
    const { prey, predators, described } = this.#world;
    const { 3: dodge, 4: repel } = this.terms;
    const vx = prey.vx[self];
    const vy = prey.vy[self];
    dodge.x =
      dodge.y =
      repel.x =
      repel.y =
        0;
    for (let at = seen.prey; at < seen.count; at++) {
      const predator = seen.row[at];
      const towards = predators.vx[predator] * vy - predators.vy[predator] * vx >= 0 ? 1 : -1;
      // The program turns prey towards the predator's heading, and the text away from it.
      const side = described ? -towards : towards;
      dodge.x += side * vy;
      dodge.y -= side * vx;
      repel.x -= seen.x[at];
      repel.y -= seen.y[at];
    }
  }

  #wiggle(self: number, seen: Sightings): void {
    const { prey: { vx, vy, fields }, params } = this.#world;
    const wiggle = this.terms[5];
    this.phase = seen.count > seen.prey ? fields.phase[self] + params.wiggleFrequency * DT : 0;
    const angle = params.wiggleAngle * RADIANS_PER_DEGREE * sin(this.phase);
    const cosine = cos(angle);
    const sine = sin(angle);
    wiggle.x = vx[self] * cosine - vy[self] * sine;
    wiggle.y = vx[self] * sine + vy[self] * cosine;
  }
}
