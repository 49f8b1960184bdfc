import { SHAPE, type Shape } from "../theme/shape_ids.ts";

/**
 * The 32-bit words of a sprite: x, y, direction x and y, half length, half width, shape, 0xAARRGGBB.
 * In a triangle the first six are its corners.
 */
export const SPRITE_WORDS = 8;
/** The arrays always hold a whole number of batches of this many sprites. */
export const SPRITE_BATCH = 512;

/** Everything in one picture, back to front, in screen pixels. Either painter can draw it. */
export class Sprites {
  count = 0;
  floats: Float32Array = new Float32Array(SPRITE_BATCH * SPRITE_WORDS);
  /** The same memory, for the colours. */
  words: Uint32Array = new Uint32Array(this.floats.buffer);

  /** Adds a shape that faces along the unit vector (`dx`, `dy`). */
  add(
    shape: Shape,
    x: number,
    y: number,
    dx: number,
    dy: number,
    halfLength: number,
    halfWidth: number,
    colour: number,
    alpha: number,
  ): void {
    const at = this.count++ * SPRITE_WORDS;
    if (at === this.floats.length) this.#grow();
    const { floats } = this;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = dx;
    floats[at + 3] = dy;
    floats[at + 4] = halfLength;
    floats[at + 5] = halfWidth;
    floats[at + 6] = shape;
    this.words[at + 7] = ((alpha * 255) << 24) | colour;
  }

  /** Adds a shape that has no direction. */
  spot(shape: Shape, x: number, y: number, radius: number, colour: number, alpha: number): void {
    this.add(shape, x, y, 1, 0, radius, radius, colour, alpha);
  }

  line(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    width: number,
    colour: number,
    alpha: number,
  ): void {
    const dx = x1 - x0;
    const dy = y1 - y0;
    const length = Math.sqrt(dx * dx + dy * dy);
    if (!(length >= 0.01)) return;
    const x = x0 + dx / 2;
    const y = y0 + dy / 2;
    this.add(SHAPE.bar, x, y, dx / length, dy / length, length / 2, width / 2, colour, alpha);
  }

  /** Adds a triangle, unless it has no area. */
  triangle(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    colour: number,
    alpha: number,
  ): void {
    if (Math.abs((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)) < 0.01) return;
    this.add(SHAPE.triangle, x0, y0, x1, y1, x2, y2, colour, alpha);
  }

  /** Adds a copy of a sprite, moved by so many pixels. */
  repeat(index: number, dx: number, dy: number): void {
    const at = this.count++ * SPRITE_WORDS;
    if (at === this.floats.length) this.#grow();
    const { floats, words } = this;
    words.copyWithin(at, index * SPRITE_WORDS, (index + 1) * SPRITE_WORDS);
    const end = at + (floats[at + 6] === SHAPE.triangle ? 6 : 2);
    for (let corner = at; corner < end; corner += 2) {
      floats[corner] += dx;
      floats[corner + 1] += dy;
    }
  }

  #grow(): void {
    const words = new Uint32Array(2 * this.words.length);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
  }
}
