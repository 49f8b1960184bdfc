import { wrap } from "../../engine/flocking/geometry.ts";
import { Vector } from "../../engine/vector.ts";
import { across, offset } from "./geometry.ts";
import type { Sightings } from "./sightings.ts";
import type { World } from "./world.ts";

/** Past this share of the width or height, the random attack is pushed back by `PUSH`. */
const FAR_SIDE = 0.95;
const PUSH = 10;

/** Chooses what each predator goes for. */
export class Hunt {
  /** Where the latest predator to decide wants to go. */
  readonly wish: Vector = new Vector();
  readonly #world: World;
  readonly #centre = new Vector();

  constructor(world: World) {
    this.#world = world;
  }

  /** Sets the wish of the predator in a row, and its target or aim, from what it sees. */
  decide(self: number, seen: Sightings): void {
    const world = this.#world;
    const { prey, predators, params, described } = world;
    const { target, aiming, fed } = predators.fields;
    this.#takeStock(self, seen);
    this.wish.x = this.wish.y = aiming[self] = 0;
    if (!described && fed[self] !== 0) return this.#push(self);

    const locked = described ? -1 : this.#lockedRow(self);
    if (locked >= 0) return void offset(this.wish, params, predators, self, prey, locked);
    target[self] = 0;
    if (seen.prey === 0) return;
    if (world.attackOf(self) === "centroid") return this.#aimAtCentre(self, seen);

    const chosen = seen.row[this.#choose(self, seen)];
    target[self] = prey.id[chosen] + 1;
    offset(this.wish, params, predators, self, prey, chosen);
    if (!described) this.#push(self);
  }

  /** Counts the crowd that will confuse its next strike, and marks the prey hidden from it. */
  #takeStock(self: number, seen: Sightings): void {
    const { prey, predators, params, described } = this.#world;
    let crowd = 0;
    for (let at = 0; at < seen.prey; at++) crowd += +(seen.distance[at] <= params.confusionRadius);
    predators.fields.crowd[self] = described ? 0 : crowd;
    for (let at = 0; at < seen.hiddenCount; at++) prey.fields.hidden[seen.hiddenRows[at]] = 1;
  }

  /** The row of its target, or -1 if it has none or another predator has caught it. */
  #lockedRow(self: number): number {
    const { prey, predators } = this.#world;
    const id = predators.fields.target[self] - 1;
    // Prey only ever move up the list, so the search starts where this one did.
    let row = Math.min(id, prey.count - 1);
    while (row >= 0 && prey.id[row] !== id) row--;
    return row;
  }

  #aimAtCentre(self: number, seen: Sightings): void {
    const { predators, params } = this.#world;
    const centre = this.#centreOf(self, seen);
    this.wish.x = across(centre.x - predators.x[self], params.width);
    this.wish.y = across(centre.y - predators.y[self], params.height);
    predators.fields.aiming[self] = 1;
    predators.fields.aimX[self] = centre.x;
    predators.fields.aimY[self] = centre.y;
  }

  /** The place among the sightings of the prey that its attack picks. The first wins a tie. */
  #choose(self: number, seen: Sightings): number {
    const world = this.#world;
    const { prey, params, random } = world;
    const attack = world.attackOf(self);
    if (attack === "random") return Math.floor(random.next() * seen.prey);
    let chosen = 0;
    if (attack === "nearest") {
      for (let at = 1; at < seen.prey; at++) {
        if (seen.distance[at] < seen.distance[chosen]) chosen = at;
      }
      return chosen;
    }
    const centre = this.#centreOf(self, seen);
    let farthest = -1;
    for (let at = 0; at < seen.prey; at++) {
      const dx = across(prey.x[seen.row[at]] - centre.x, params.width);
      const dy = across(prey.y[seen.row[at]] - centre.y, params.height);
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance <= farthest) continue;
      farthest = distance;
      chosen = at;
    }
    return chosen;
  }

  /** The middle of the prey that it sees. The program averages coordinates as if nothing wrapped. */
  #centreOf(self: number, seen: Sightings): Vector {
    const { prey, predators, box, described } = this.#world;
    const centre = this.#centre;
    centre.x = centre.y = 0;
    for (let at = 0; at < seen.prey; at++) {
      centre.x += described ? seen.x[at] : prey.x[seen.row[at]];
      centre.y += described ? seen.y[at] : prey.y[seen.row[at]];
    }
    centre.x = centre.x / seen.prey + (described ? predators.x[self] : 0);
    centre.y = centre.y / seen.prey + (described ? predators.y[self] : 0);
    wrap(centre, box);
    return centre;
  }

  #push(self: number): void {
    const world = this.#world;
    const { predators, params } = world;
    if (world.attackOf(self) !== "random") return;
    if (predators.x[self] >= FAR_SIDE * params.width) this.wish.x -= PUSH;
    if (predators.y[self] >= FAR_SIDE * params.height) this.wish.y -= PUSH;
  }
}
