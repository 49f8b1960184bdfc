import type { Layer } from "./machine.ts";

/** Single precision holds a prey's id plus one, as a predator's `target`. */
export const PREY_IDS = 2 ** 24 - 1;
/** Predators breed no more from this id, which leaves as many again for placing. */
export const LAST_BORN_ID = 2 ** 29;

/** Gives out ids, none of which is in use. */
export class Ids {
  nextPiece = 1;
  /** How many prey ids have been passed. They start again from 0 after the last. */
  preyCursor = 0;

  /** Gives ids to the prey that are about to be added to a draft. */
  forPrey(prey: Layer): () => number {
    let living: Set<number> | undefined;
    return () => {
      for (;;) {
        const id = this.preyCursor++ % PREY_IDS;
        if (this.preyCursor <= PREY_IDS) return id;
        living ??= new Set(prey.draft("id").subarray(0, prey.rows));
        if (!living.has(id)) return id;
      }
    };
  }
}
