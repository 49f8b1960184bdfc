import { BIRTH, DEATH } from "../../engine/events.ts";
import type { Flock, World } from "./world.ts";

/** The third stage of a step: births and deaths. */
export class Population {
  #dead = new Uint8Array(0);

  /** Hoiks breed and die in list order. A child first acts in the next step. */
  renewHoiks(world: World): void {
    const { params, hoiks, random, events } = world;
    const parents = hoiks.count;
    if (2 * parents > this.#dead.length) this.#dead = new Uint8Array(4 * parents);
    let alive = parents;
    for (let row = 0; row < parents; row++) {
      const size = hoiks.fields.size[row];
      const id = hoiks.id[row];
      const x = hoiks.x[row];
      const y = hoiks.y[row];
      if (
        alive < params.maxPredators && size > params.slowSize && random.next() < params.birthChance
      ) {
        const child = world.nextPieceId++;
        world.addHoik(child, x + random.between(-1, 1), y + random.between(-1, 1));
        events.add(BIRTH, id, child, x, y);
        alive++;
      }
      if (alive <= params.minPredators) continue;
      const starves = size < params.starveSize && random.next() < params.starveChance;
      if (starves || random.next() < params.deathChance) {
        this.#dead[row] = 1;
        events.add(DEATH, id, id, x, y);
        alive--;
      }
    }
    if (alive < hoiks.count) hoiks.removeMarked(this.#dead);
  }

  /** Under atomic predation, prey breed at the logistic rate. */
  breedPrey(world: World, flock: Flock): void {
    const { params, random } = world;
    const { prey } = flock;
    const parents = prey.count;
    const chance = params.preyBirthChance * (1 - parents / params.preyCapacity);
    for (let row = 0; row < parents && prey.count < params.preyCapacity; row++) {
      if (random.next() >= chance) continue;
      flock.add(
        world.nextPreyId++,
        prey.x[row] + random.between(-1, 1),
        prey.y[row] + random.between(-1, 1),
        random.between(-1, 1),
        random.between(-1, 1),
      );
    }
  }
}
