import { InputError } from "../engine/errors.ts";
import type { AgentKind } from "../engine/model.ts";
import { type Animal, MAX_ANIMALS, MAX_FRAMES, MAX_POSITIONS } from "./tracks.ts";

const BLOCK_BITS = 14;
const BLOCK_MASK = (1 << BLOCK_BITS) - 1;

/** A list of numbers that grows without being copied. */
export class NumberList {
  length = 0;
  readonly #blocks: Float64Array[] = [];

  push(value: number): void {
    if ((this.length & BLOCK_MASK) === 0) this.#blocks.push(new Float64Array(BLOCK_MASK + 1));
    this.#blocks[this.length >> BLOCK_BITS][this.length++ & BLOCK_MASK] = value;
  }

  at(index: number): number {
    return this.#blocks[index >> BLOCK_BITS][index & BLOCK_MASK];
  }
}

function tooMany(limit: number, what: string): InputError {
  return new InputError(
    `The tracks have more than ${limit.toLocaleString("en-US")} ${what}. Cut the file into parts.`,
    "too_large",
  );
}

/** Positions in the order in which they were read, from any number of files. */
export class Sightings {
  readonly animals: Animal[] = [];
  /** Of each frame: its number, or else its time; and its time, or NaN. */
  readonly keys: number[] = [];
  readonly times: number[] = [];
  /** Of each position: indices into those lists, and its line in its file. */
  readonly frame = new NumberList();
  readonly animal = new NumberList();
  readonly line = new NumberList();
  readonly position = [new NumberList(), new NumberList(), new NumberList()];
  /** Empty unless the file's own velocities are used. */
  readonly velocity = [new NumberList(), new NumberList(), new NumberList()];
  /** The positions that were not reached by moving there. */
  readonly jumps = new Set<number>();
  readonly #frames = new Map<number, number>();
  readonly #names = { prey: new Map<string, number>(), predator: new Map<string, number>() };

  frameOf(key: number, time: number): number {
    let index = this.#frames.get(key);
    if (index === undefined) {
      if (this.keys.length === MAX_FRAMES) throw tooMany(MAX_FRAMES, "frames");
      this.#frames.set(key, index = this.keys.push(key) - 1);
      this.times.push(time);
    } else if (Number.isNaN(this.times[index])) this.times[index] = time;
    return index;
  }

  animalOf(name: string, kind: AgentKind): number {
    let index = this.#names[kind].get(name);
    if (index === undefined) this.#names[kind].set(name, index = this.newAnimal(name, kind));
    return index;
  }

  /** An animal that is no other, whatever its name. */
  newAnimal(name: string, kind: AgentKind): number {
    if (this.animals.length === MAX_ANIMALS) throw tooMany(MAX_ANIMALS, "animals");
    // A slice of a string would keep the whole file's text in memory.
    return this.animals.push({ name: [...name.slice(0, 200)].join(""), kind }) - 1;
  }

  add(frame: number, animal: number, line: number, position: readonly number[]): void {
    if (this.frame.length === MAX_POSITIONS) throw tooMany(MAX_POSITIONS, "positions");
    this.frame.push(frame);
    this.animal.push(animal);
    this.line.push(line);
    for (let axis = 0; axis < position.length; axis++) this.position[axis].push(position[axis]);
  }
}
