import { CAPTURE, MISS } from "../../engine/events.ts";
import { powerOfTwo } from "../../engine/math.ts";
import { across } from "./geometry.ts";
import type { World } from "./world.ts";

/** The chance that a strike succeeds when the predator sees this many prey close by. */
export function strikeChance(crowd: number): number {
  return powerOfTwo(Math.max(-1022, Math.min(0, 1 - crowd)));
}

/** Lets every predator strike at the prey in its reach, and removes those that are caught. */
export class Capture {
  readonly #world: World;
  #caught = new Uint8Array(0);

  constructor(world: World) {
    this.#world = world;
  }

  run(): void {
    const world = this.#world;
    const { prey, predators, events } = world;
    if (prey.count > this.#caught.length) this.#caught = new Uint8Array(prey.count);
    for (let row = 0; row < predators.count; row++) this.#strike(row);
    if (events.count === 0) return;
    world.caught += events.count;
    prey.removeMarked(this.#caught);
  }

  #strike(self: number): void {
    const world = this.#world;
    const { prey, predators, events, random, described } = world;
    const { width, height } = world.period;
    const { captureRadius } = world.params;
    const { crowd, fed, misses, target } = predators.fields;
    fed[self] = 0;
    for (let row = 0; row < prey.count; row++) {
      const dx = across(prey.x[row] - predators.x[self], width);
      if (Math.abs(dx) > captureRadius) continue;
      const dy = across(prey.y[row] - predators.y[self], height);
      if (Math.sqrt(dx * dx + dy * dy) > captureRadius) continue;
      if (!described && random.next() > strikeChance(crowd[self])) {
        misses[self]++;
        world.misses++;
        events.misses?.add(MISS, predators.id[self], prey.id[row], prey.x[row], prey.y[row]);
      } else if (this.#caught[row] === 0) {
        this.#caught[row] = fed[self] = 1;
        target[self] = 0;
        events.add(CAPTURE, predators.id[self], prey.id[row], prey.x[row], prey.y[row]);
      }
    }
  }
}
